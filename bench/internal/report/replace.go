package report

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"example.com/hotpath/bench/internal/report/markdown"
	"example.com/hotpath/bench/internal/report/web"
)

// ownFiles matches the files whose names depend on the run.
var ownFiles = []string{web.Folder + "/*.html", web.Folder + "/*.css", markdown.Folder + "/*.svg"}

// replace puts files into dir, and removes what only an earlier report had.
// Everything is written before anything is renamed, so a full disk harms nothing.
func replace(dir string, files map[string][]byte) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	staging, err := os.MkdirTemp(dir, ".report")
	if err != nil {
		return err
	}
	defer os.RemoveAll(staging)
	for name, content := range files {
		if err := intoFolder(filepath.Join(staging, name), func(to string) error { return os.WriteFile(to, content, 0o644) }); err != nil {
			return err
		}
	}
	for name := range files {
		if err := intoFolder(filepath.Join(dir, name), func(to string) error { return os.Rename(filepath.Join(staging, name), to) }); err != nil {
			return err
		}
	}
	return removeStale(dir, func(name string) bool { return files[name] != nil })
}

func intoFolder(file string, put func(file string) error) error {
	if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
		return err
	}
	return put(file)
}

// Prune removes from dir the pages and charts that the report in fresh lacks,
// so that the second can be moved over the first.
func Prune(dir, fresh string) error {
	return removeStale(dir, func(name string) bool {
		_, err := os.Stat(filepath.Join(fresh, name))
		return !errors.Is(err, fs.ErrNotExist)
	})
}

func removeStale(dir string, current func(name string) bool) error {
	var errs []error
	for _, pattern := range ownFiles {
		names, err := fs.Glob(os.DirFS(dir), pattern)
		errs = append(errs, err)
		for _, name := range names {
			if !current(name) {
				errs = append(errs, os.Remove(filepath.Join(dir, name)))
			}
		}
		_ = os.Remove(filepath.Join(dir, path.Dir(pattern))) // succeeds only if it is empty
	}
	return errors.Join(errs...)
}
