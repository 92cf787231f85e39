package gitrev

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// Export checks a commit out into an absolute folder, through an index of its
// own. An archive would lack the files marked export-ignore, and a worktree is
// recorded in the repository. What a partial clone lacks is fetched into
// scratch, an absolute folder that later exports may share.
func (r *Repository) Export(ctx context.Context, commit, to, scratch string) error {
	objects := filepath.Join(scratch, "objects")
	if err := errors.Join(os.MkdirAll(to, 0o755), os.MkdirAll(objects, 0o755)); err != nil {
		return err
	}
	folder, err := os.MkdirTemp(scratch, "index")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	env := []string{"GIT_INDEX_FILE=" + filepath.Join(folder, "index")}
	options := []string{"--git-dir=" + r.gitDir, "--work-tree=" + to, "-c", "index.sparse=false"}
	run := func(args ...string) (string, error) { return git(ctx, to, env, slices.Concat(options, args)...) }

	if _, err := run("config", "--get-regexp", `^(remote\..*\.promisor|extensions\.partialclone)$`); err != nil {
		// Every file is at hand, and the revision may need some that the user's code does not.
		options = append(options, "-c", "core.sparseCheckout=false")
	} else {
		theirs, err := run("rev-parse", "--git-path", "objects")
		if err != nil {
			return err
		}
		env = append(env, "GIT_OBJECT_DIRECTORY="+objects, "GIT_ALTERNATE_OBJECT_DIRECTORIES="+strconv.Quote(theirs))
	}
	// With -u git fetches all that is missing at once, where checkout-index would go file by file.
	if _, err := run("read-tree", "--no-recurse-submodules", "--reset", "-u", commit); err != nil {
		return err
	}
	folders, err := run("ls-tree", "-r", "-d", "-z", commit)
	if err != nil {
		return err
	}
	for _, entry := range entries(folders) {
		if rest, ok := strings.CutPrefix(entry, "160000 commit "); ok {
			pinned, path, _ := strings.Cut(rest, "\t")
			if err := r.exportSubmodule(ctx, path, pinned, filepath.Join(to, path), scratch); err != nil {
				return fmt.Errorf("submodule %s: %w", path, err)
			}
		}
	}
	return nil
}

// exportSubmodule leaves a submodule empty if it was never cloned, as it is in
// the user's own tree.
func (r *Repository) exportSubmodule(ctx context.Context, path, commit, to, scratch string) error {
	// The second place keeps a submodule that has since been removed.
	for _, gitDir := range []string{filepath.Join(r.Root, path, ".git"), filepath.Join(r.gitDir, "modules", path)} {
		if _, err := os.Stat(gitDir); err != nil {
			continue
		}
		if _, err := git(ctx, scratch, nil, "--git-dir="+gitDir, "--work-tree="+scratch, "cat-file", "-e", commit); err != nil {
			return fmt.Errorf("commit %s is not here, so run `git fetch` in the submodule, with --unshallow if need be: %w", commit, err)
		}
		sub := Repository{Root: filepath.Join(r.Root, path), gitDir: gitDir}
		return sub.Export(ctx, commit, to, scratch)
	}
	return nil
}
