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
// scratch, an absolute folder that later exports may share. It returns the files
// in Git LFS that it had to leave out.
func (r *Repository) Export(ctx context.Context, commit, to, scratch string) (missing []string, err error) {
	objects := filepath.Join(scratch, "objects")
	if err := errors.Join(os.MkdirAll(to, 0o755), os.MkdirAll(objects, 0o755)); err != nil {
		return nil, err
	}
	folder, err := os.MkdirTemp(scratch, "index")
	if err != nil {
		return nil, err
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
			return nil, err
		}
		env = append(env, "GIT_OBJECT_DIRECTORY="+objects, "GIT_ALTERNATE_OBJECT_DIRECTORIES="+strconv.Quote(theirs))
	}
	// With -u git fetches all that is missing at once, where checkout-index would go file by file.
	checkout := slices.Concat(options, []string{"read-tree", "--no-recurse-submodules", "--reset", "-u", commit})
	if _, err := git(ctx, to, slices.Concat(env, []string{"GIT_LFS_SKIP_SMUDGE=1"}), checkout...); err != nil {
		return nil, err
	}
	if missing, err = r.resolvePointers(to, run); err != nil {
		return nil, err
	}
	folders, err := run("ls-tree", "-r", "-d", "-z", commit)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries(folders) {
		if rest, ok := strings.CutPrefix(entry, "160000 commit "); ok {
			pinned, path, _ := strings.Cut(rest, "\t")
			inner, err := r.exportSubmodule(ctx, path, pinned, filepath.Join(to, path), scratch)
			if err != nil {
				return nil, fmt.Errorf("submodule %s: %w", path, err)
			}
			for _, file := range inner {
				missing = append(missing, path+"/"+file)
			}
		}
	}
	return missing, nil
}

// exportSubmodule leaves a submodule empty if it was never cloned, as it is in
// the user's own tree.
func (r *Repository) exportSubmodule(ctx context.Context, path, commit, to, scratch string) (missing []string, err error) {
	// The second place keeps a submodule that has since been removed.
	for _, gitDir := range []string{filepath.Join(r.Root, path, ".git"), filepath.Join(r.gitDir, "modules", path)} {
		if _, err := os.Stat(gitDir); err != nil {
			continue
		}
		if _, err := git(ctx, scratch, nil, "--git-dir="+gitDir, "--work-tree="+scratch, "cat-file", "-e", commit); err != nil {
			return nil, fmt.Errorf("commit %s is not here, so run `git fetch` in the submodule, with --unshallow if need be: %w", commit, err)
		}
		sub := Repository{Root: filepath.Join(r.Root, path), gitDir: gitDir}
		return sub.Export(ctx, commit, to, scratch)
	}
	return nil, nil
}
