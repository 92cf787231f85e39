package results

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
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

func writeFile(dir, name string, content []byte) error {
	file := filepath.Join(dir, name)
	if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
		return err
	}
	return os.WriteFile(file, content, 0o644)
}

// move takes the named file from one folder to the same place in another, and
// leaves no subfolder that it has emptied.
func move(name, from, to string) error {
	if err := os.MkdirAll(filepath.Join(to, path.Dir(name)), 0o755); err != nil {
		return err
	}
	if err := os.Rename(filepath.Join(from, name), filepath.Join(to, name)); err != nil {
		return err
	}
	for parent := path.Dir(name); parent != "."; parent = path.Dir(parent) {
		_ = os.Remove(filepath.Join(from, parent)) // fails unless it is empty
	}
	return nil
}
