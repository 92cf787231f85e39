// Package mirror makes a copy of a tree of sources build and run as the
// original does: it rewrites the paths in go.mod and go.work, and adds
// the files that no revision holds.
package mirror

import (
	"os"
	"path/filepath"
)

// A Copy is the root of the user's tree, with links resolved, and that of its copy.
type Copy struct{ From, To string }

// Rel returns the way from the root to a path, if that lies in the user's tree.
func (c Copy) Rel(path string) (string, bool) {
	// A file that is itself a link belongs where it lies; a folder where it leads.
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		path = resolved(path)
	} else {
		path = filepath.Join(resolved(filepath.Dir(path)), filepath.Base(path))
	}
	rel, err := filepath.Rel(c.From, path)
	return rel, err == nil && filepath.IsLocal(rel)
}

// Place returns the place in the copy of a path, if that lies in the user's tree.
func (c Copy) Place(path string) (string, bool) {
	rel, ok := c.Rel(path)
	return filepath.Join(c.To, rel), ok
}

func resolved(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// A Set holds paths from the root, and the folders on the way to them.
type Set map[string]bool

// NewSet returns the set of the paths.
func NewSet(paths []string) Set {
	set := Set{}
	for _, path := range paths {
		for ; path != "." && !set[path]; path = filepath.Dir(path) {
			set[path] = true
		}
	}
	return set
}

// Under reports whether a path is one of the others, or lies in one.
func Under(path string, others []string) bool {
	for _, other := range others {
		if path == other || len(path) > len(other) && path[:len(other)] == other && os.IsPathSeparator(path[len(other)]) {
			return true
		}
	}
	return false
}
