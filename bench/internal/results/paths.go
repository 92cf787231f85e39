package results

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
)

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func same(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// inside reports whether a path is the folder or lies in it, links followed.
func inside(path, folder string) bool {
	path, err := filepath.EvalSymlinks(path)
	if err == nil {
		path, err = filepath.Abs(path)
	}
	for ; err == nil && path != filepath.Dir(path); path = filepath.Dir(path) {
		if same(path, folder) {
			return true
		}
	}
	return false
}

// obstacle returns what takes the place of a file of dir: that name itself, or
// a parent that is not a folder. It is empty if the place is free.
func obstacle(dir, name string) string {
	found := ""
	for at := name; at != "."; at = path.Dir(at) {
		if info, err := os.Lstat(filepath.Join(dir, at)); err == nil && (at == name || !info.IsDir()) {
			found = at
		}
	}
	return found
}

// isPlainFile reports whether name leads from dir to a regular file through no
// link. hotpath makes no links, so what lies behind one is the user's.
func isPlainFile(dir, name string) bool {
	info, err := os.Lstat(filepath.Join(dir, name))
	return err == nil && info.Mode().IsRegular() && obstacle(dir, name) == name
}

// filesIn returns the regular files under dir, which need not exist, by their
// paths with slashes.
func filesIn(dir string) (names []string, err error) {
	err = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			names = append(names, name)
		}
		return err
	})
	if errors.Is(err, fs.ErrNotExist) && !exists(dir) {
		return nil, nil
	}
	return names, err
}

// plainFilesIn returns the files in a subfolder of dir that no link leads to, by their paths from dir.
func plainFilesIn(dir, subfolder string) ([]string, error) {
	names, err := filesIn(filepath.Join(dir, subfolder))
	for i, name := range names {
		names[i] = path.Join(subfolder, name)
	}
	return slices.DeleteFunc(names, func(name string) bool { return !isPlainFile(dir, name) }), err
}

// firstLink returns a link at or under a path, if there is one.
func firstLink(top string) (link string) {
	_ = filepath.WalkDir(top, func(path string, entry fs.DirEntry, err error) error { // it returns only what this does
		if err == nil && !entry.IsDir() && !entry.Type().IsRegular() {
			link = path
			return fs.SkipAll
		}
		return nil
	})
	return link
}

// writeFile writes a file below dir, and follows no link out of that.
func writeFile(dir, name string, content []byte) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	if err := root.MkdirAll(path.Dir(name), 0o755); err != nil {
		return err
	}
	return root.WriteFile(name, content, 0o644)
}

func copyFile(from, dir, name string) error {
	content, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return writeFile(dir, name, content)
}
