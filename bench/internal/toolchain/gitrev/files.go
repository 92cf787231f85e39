package gitrev

import (
	"context"
	"path/filepath"
	"strings"
)

// Tracked returns the files in the index, those of submodules included. Like
// all paths here, theirs start from the root.
func (r *Repository) Tracked(ctx context.Context) ([]string, error) {
	return r.paths(ctx, "ls-files", "-z", "--recurse-submodules")
}

// Ignored returns the files, and the whole folders, that git is told to ignore.
func (r *Repository) Ignored(ctx context.Context) ([]string, error) {
	return r.paths(ctx, "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
}

// Changed returns the tracked files and the submodules that differ from HEAD, staged or not.
func (r *Repository) Changed(ctx context.Context) ([]string, error) {
	// Unlike `git diff`, status can be kept from writing the index.
	out, err := r.Git(ctx, "status", "--porcelain", "-z", "--no-renames", "--untracked-files=no", "--ignore-submodules=untracked")
	var paths []string
	for _, entry := range entries(out) {
		paths = append(paths, filepath.Clean(entry[len("XY "):]))
	}
	return paths, err
}

func (r *Repository) paths(ctx context.Context, args ...string) ([]string, error) {
	out, err := r.Git(ctx, args...)
	paths := entries(out)
	for i, path := range paths {
		paths[i] = filepath.Clean(path)
	}
	return paths, err
}

// entries splits what git prints under -z.
func entries(out string) []string {
	return strings.FieldsFunc(out, func(r rune) bool { return r == 0 })
}
