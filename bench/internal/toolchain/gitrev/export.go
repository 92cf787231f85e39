package gitrev

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// A Checkout is a copy of a revision.
type Checkout struct {
	Commit  string
	Subject string
	Dir     string   // corresponds to the folder given; it holds nothing if the revision lacks that
	Env     []string // what the go command needs to build the copy rather than the original
}

// Export copies a revision of the repository around dir into the scratch
// folder, such that it builds there as it would in place.
func Export(ctx context.Context, dir, ref, scratch string) (Checkout, error) {
	repo, prefix, err := open(ctx, dir)
	if err != nil {
		return Checkout{}, err
	}
	commit, err := repo.resolve(ctx, ref)
	if err != nil {
		return Checkout{}, err
	}
	folder, err := os.MkdirTemp(scratch, "base")
	if err != nil {
		return Checkout{}, err
	}
	if folder, err = filepath.Abs(folder); err != nil {
		return Checkout{}, err
	}
	m := move{from: filepath.FromSlash(repo.root), to: filepath.Join(folder, "tree")}
	if err := repo.copy(ctx, commit, m.to, filepath.Join(folder, "index")); err != nil {
		return Checkout{}, fmt.Errorf("copying revision %s: %w", ref, err)
	}
	c := Checkout{Commit: commit, Dir: filepath.Join(m.to, prefix)}
	if c.Subject, err = git(ctx, repo.root, nil, "log", "-1", "--no-show-signature", "--format=%s", commit); err != nil {
		return Checkout{}, err
	}
	if c.Env, err = m.mend(filepath.Join(m.from, prefix)); err != nil {
		return Checkout{}, fmt.Errorf("preparing revision %s: %w", ref, err)
	}
	return c, os.MkdirAll(c.Dir, 0o755)
}

// copy checks a commit out through an index of its own. An archive would lack
// the files marked export-ignore, and a worktree is recorded in the repository.
func (r repository) copy(ctx context.Context, commit, to, index string) error {
	if err := os.MkdirAll(to, 0o755); err != nil {
		return err
	}
	run := func(args ...string) (string, error) {
		args = append([]string{"--git-dir=" + r.gitDir, "--work-tree=" + to, "-c", "core.sparseCheckout=false"}, args...)
		return git(ctx, to, []string{"GIT_INDEX_FILE=" + index}, args...)
	}
	if _, err := run("read-tree", "--no-recurse-submodules", commit); err != nil {
		return err
	}
	if _, err := run("checkout-index", "--all"); err != nil {
		return err
	}
	folders, err := run("ls-tree", "-r", "-d", "-z", commit)
	if err != nil {
		return err
	}
	for entry := range strings.SplitSeq(folders, "\x00") {
		if rest, ok := strings.CutPrefix(entry, "160000 commit "); ok {
			pinned, path, _ := strings.Cut(rest, "\t")
			if err := r.copySubmodule(ctx, path, pinned, filepath.Join(to, path), index); err != nil {
				return fmt.Errorf("submodule %s: %w", path, err)
			}
		}
	}
	return nil
}

// copySubmodule leaves a submodule empty if it was never cloned, as it is in
// the user's own tree.
func (r repository) copySubmodule(ctx context.Context, path, commit, to, index string) error {
	// The second place keeps a submodule that has since been removed.
	for _, gitDir := range []string{filepath.Join(r.root, path, ".git"), filepath.Join(r.gitDir, "modules", path)} {
		if !exists(gitDir) {
			continue
		}
		if _, err := git(ctx, to, nil, "--git-dir="+gitDir, "--work-tree="+to, "cat-file", "-e", commit); err != nil {
			return fmt.Errorf("commit %s is not here, so run `git fetch` in the submodule, with --unshallow if need be: %w", commit, err)
		}
		return repository{root: filepath.Join(r.root, path), gitDir: gitDir}.copy(ctx, commit, to, index)
	}
	return nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
