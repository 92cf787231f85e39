// Package gitrev copies a revision out of a git repository. It only reads the
// repository: its tree, index, stash and worktrees stay as they are, and none
// of its hooks run.
package gitrev

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"

	"example.com/hotpath/bench/internal/toolchain/proc"
)

// passive are the options under which git has no side effects.
var passive = []string{
	"--no-optional-locks", // status would refresh the index
	"-c", "core.hooksPath=" + os.DevNull,
	"-c", "core.fsmonitor=false",
	"-c", "core.splitIndex=false", // its shared half goes into the repository
}

// git runs git in dir and returns what it printed, without the last newline.
func git(ctx context.Context, dir string, env []string, args ...string) (string, error) {
	out, err := proc.Command{Path: "git", Args: slices.Concat(passive, args), Dir: dir, Env: env}.Run(ctx)
	if err != nil {
		return "", fmt.Errorf("git: %w%s", err, proc.Output{Stderr: out.Stderr}.Excerpt())
	}
	return strings.TrimSuffix(out.Stdout, "\n"), nil
}

// Describe returns the commit that is checked out at dir, and whether the code
// differs from it. Outside a repository the commit is empty.
func Describe(ctx context.Context, dir string) (commit string, dirty bool) {
	commit, err := git(ctx, dir, nil, "rev-parse", "--verify", "--quiet", "HEAD")
	if err != nil {
		return "", false
	}
	changed, changedErr := git(ctx, dir, nil, "status", "--porcelain", "--untracked-files=no")
	// Of untracked files only code counts, or a run's own results would.
	added, addedErr := git(ctx, dir, nil, "ls-files", "--others", "--exclude-standard", "--", ":/*.go", ":/*.s")
	return commit, changed+added != "" || changedErr != nil || addedErr != nil
}

// A repository is a working tree and its git folder.
type repository struct{ root, gitDir string }

// open finds the repository around dir, and the way from its root to dir.
func open(ctx context.Context, dir string) (repo repository, prefix string, err error) {
	out, err := git(ctx, dir, nil, "rev-parse", "--show-toplevel", "--absolute-git-dir", "--show-prefix")
	lines := strings.Split(out, "\n")
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return repo, "", errors.New("--base needs git on PATH")
	case err != nil:
		return repo, "", fmt.Errorf("--base needs a git repository around this folder: %w", err)
	case len(lines) != 3:
		return repo, "", fmt.Errorf("cannot tell where the repository is from %q", out)
	}
	return repository{root: lines[0], gitDir: lines[1]}, lines[2], nil
}

// resolve returns the commit that a revision names.
func (r repository) resolve(ctx context.Context, ref string) (string, error) {
	verify := func(name string) (string, error) {
		return git(ctx, r.root, nil, "--git-dir="+r.gitDir, "rev-parse", "--verify", "--quiet", "--end-of-options", name)
	}
	// In two steps, since a suffix would become part of a search such as :/text.
	object, err := verify(ref)
	if err == nil && !strings.HasPrefix(object, "^") {
		if object, err = verify(object + "^{commit}"); err == nil {
			return object, nil
		}
	}
	if ctx.Err() != nil {
		return "", ctx.Err()
	}
	advice := "name a branch, tag or commit, such as origin/main or HEAD~1, and fetch it if it is not here"
	if shallow, _ := git(ctx, r.root, nil, "--git-dir="+r.gitDir, "rev-parse", "--is-shallow-repository"); shallow == "true" {
		advice = "this clone is shallow, so run `git fetch --unshallow`, or set `fetch-depth: 0` for actions/checkout"
	}
	return "", fmt.Errorf("unknown revision %q: %s", ref, advice)
}
