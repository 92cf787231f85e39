// Package gitrev reads a git repository, and copies revisions out of it. The
// repository's tree, index, objects, stash and worktrees stay as they are, and
// none of its hooks run.
package gitrev

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"example.com/hotpath/bench/internal/toolchain/proc"
)

// passive are the options under which git has no side effects. The commands
// that git itself starts inherit them.
var passive = []string{
	"--no-optional-locks", // status would refresh the index
	"-c", "core.hooksPath=" + os.DevNull,
	"-c", "core.fsmonitor=false",
	"-c", "core.splitIndex=false", // its shared half goes into the repository
	// A partial clone fetches by itself. The clean-up after a fetch would see our
	// index for the user's, and prune what they have staged.
	"-c", "gc.auto=0", "-c", "maintenance.auto=false", "-c", "fetch.writeCommitGraph=false",
}

// hookVariables are what git sets for a hook. They hold only at the top of the
// tree: anywhere else, git would take that folder for the top.
var hookVariables = []string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX"}

// git runs git in dir and returns what it printed, without the last newline.
func git(ctx context.Context, dir string, env []string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "git", slices.Concat(passive, args)...)
	var stderr strings.Builder
	cmd.Dir, cmd.Stderr = dir, &stderr
	cmd.WaitDelay = time.Second // a fetch may hold the pipes open
	cmd.Env = append(slices.DeleteFunc(cmd.Environ(), isHookVariable), env...)
	out, err := cmd.Output()
	if ctx.Err() != nil {
		return "", ctx.Err()
	}
	if err != nil {
		return "", fmt.Errorf("git: %w%s", err, proc.Output{Stderr: stderr.String()}.Excerpt())
	}
	return strings.TrimSuffix(string(out), "\n"), nil
}

func isHookVariable(assignment string) bool {
	name, _, _ := strings.Cut(assignment, "=")
	return slices.Contains(hookVariables, name)
}

// A Repository is a working tree and its git folder.
type Repository struct {
	Root   string // absolute, with links resolved
	gitDir string
}

// Open finds the repository around dir.
func Open(ctx context.Context, dir string) (*Repository, error) {
	var env []string
	if os.Getenv("GIT_WORK_TREE") != "" && filepath.IsAbs(os.Getenv("GIT_DIR")) && filepath.IsAbs(os.Getenv("GIT_WORK_TREE")) {
		// Such a pair holds in every folder, and may be the only way to the repository.
		env = []string{"GIT_DIR=" + os.Getenv("GIT_DIR"), "GIT_WORK_TREE=" + os.Getenv("GIT_WORK_TREE")}
	}
	out, err := git(ctx, dir, env, "rev-parse", "--show-toplevel", "--absolute-git-dir")
	root, gitDir, _ := strings.Cut(out, "\n")
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return nil, errors.New("comparing revisions needs git on PATH")
	case err != nil:
		return nil, fmt.Errorf("comparing revisions needs a git repository around this folder: %w", err)
	}
	return &Repository{Root: filepath.FromSlash(root), gitDir: filepath.FromSlash(gitDir)}, nil
}

// Git runs a git command that only reads, at the top of the tree, and returns
// what it printed without the last newline.
func (r *Repository) Git(ctx context.Context, args ...string) (string, error) {
	return git(ctx, r.Root, nil, slices.Concat([]string{"--git-dir=" + r.gitDir, "--work-tree=" + r.Root}, args)...)
}

// Describe returns the commit that is checked out at dir, and whether the code
// differs from it. Outside a repository the commit is empty.
func Describe(ctx context.Context, dir string) (commit string, dirty bool) {
	r, err := Open(ctx, dir)
	if err == nil {
		commit, err = r.Git(ctx, "rev-parse", "--verify", "--quiet", "HEAD")
	}
	if err != nil {
		return "", false
	}
	changed, changedErr := r.Changed(ctx)
	// Of untracked files only code counts, or a run's own results would.
	added, addedErr := r.paths(ctx, "ls-files", "-z", "--others", "--exclude-standard", "--", "*.go", "*.s")
	return commit, len(changed)+len(added) > 0 || changedErr != nil || addedErr != nil
}

// Resolve returns the commit that a revision names, and its subject.
func (r *Repository) Resolve(ctx context.Context, ref string) (commit, subject string, err error) {
	verify := func(name string) (string, error) {
		return r.Git(ctx, "rev-parse", "--verify", "--quiet", "--end-of-options", name)
	}
	// In two steps, since a suffix would become part of a search such as :/text.
	object, err := verify(ref)
	if err == nil && !strings.HasPrefix(object, "^") {
		if commit, err = verify(object + "^{commit}"); err == nil {
			subject, err = r.Git(ctx, "log", "-1", "--no-show-signature", "--no-mailmap", "--format=%s", commit, "--")
			return commit, subject, err
		}
	}
	if ctx.Err() != nil {
		return "", "", ctx.Err()
	}
	advice := "name a branch, tag or commit, such as origin/main or HEAD~1, and fetch it if it is not here"
	if shallow, _ := r.Git(ctx, "rev-parse", "--is-shallow-repository"); shallow == "true" {
		advice = "this clone is shallow, so run `git fetch --unshallow`, or set `fetch-depth: 0` for actions/checkout"
	}
	return "", "", fmt.Errorf("unknown revision %q: %s", ref, advice)
}
