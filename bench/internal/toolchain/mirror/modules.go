package mirror

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/mod/modfile"
)

// RewriteModules changes the paths in the copy's go.mod and go.work files: those that led
// into the user's tree must lead into the copy, and all others to where they did.
// It returns the environment that selects the copy's workspace if dir, a folder
// of the user's, is in one.
func (c Copy) RewriteModules(dir string) ([]string, error) {
	err := filepath.WalkDir(c.To, func(path string, d fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case d.IsDir() && d.Name() == "testdata":
			return fs.SkipDir
		case d.Type().IsRegular() && d.Name() == "go.mod":
			return c.rewriteModule(path)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	work := workspace(dir)
	if work == "" {
		return nil, nil
	}
	// A workspace is often untracked, or above the repository.
	source, target := work, filepath.Join(filepath.Dir(c.To), "go.work")
	if copied, ok := c.Place(work); ok && isRegular(copied) {
		source, target = copied, copied
	}
	return []string{"GOWORK=" + target}, c.rewriteWorkspace(source, target, filepath.Dir(work))
}

// workspace returns the go.work file that the go command uses in dir, if any.
func workspace(dir string) string {
	switch chosen := os.Getenv("GOWORK"); chosen {
	case "off":
		return ""
	case "", "auto":
	default:
		return chosen
	}
	for ; !exists(filepath.Join(dir, "go.work")); dir = filepath.Dir(dir) {
		if dir == filepath.Dir(dir) {
			return ""
		}
	}
	return filepath.Join(dir, "go.work")
}

func (c Copy) rewriteModule(path string) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	file, err := modfile.Parse(path, text, nil)
	if err != nil {
		return nil //nolint:nilerr // if this module matters, the go command will object to it
	}
	folder := filepath.Dir(path)
	home := filepath.Join(c.From, strings.TrimPrefix(folder, c.To))
	changed := false
	for _, r := range file.Replace {
		if target := c.redirect(r.New.Path, home, folder); r.New.Version == "" && target != r.New.Path {
			setPath(r.Syntax, target)
			changed = true
		}
	}
	// A vendor folder holds the replacements, and its list must agree with go.mod.
	if !changed || exists(filepath.Join(folder, "vendor", "modules.txt")) {
		return nil
	}
	return os.WriteFile(path, modfile.Format(file.Syntax), 0o644)
}

// rewriteWorkspace writes source, whose paths start from home, to target.
func (c Copy) rewriteWorkspace(source, target, home string) error {
	text, err := os.ReadFile(source)
	if err != nil {
		return err
	}
	file, err := modfile.ParseWork(source, text, nil)
	if err != nil {
		return err
	}
	for _, use := range file.Use {
		setPath(use.Syntax, c.redirect(use.Path, home, filepath.Dir(target)))
	}
	for _, r := range file.Replace {
		if r.New.Version == "" {
			setPath(r.Syntax, c.redirect(r.New.Path, home, filepath.Dir(target)))
		}
	}
	if sums, readErr := os.ReadFile(source + ".sum"); readErr == nil && source != target {
		err = os.WriteFile(target+".sum", sums, 0o644)
	}
	return errors.Join(err, os.WriteFile(target, modfile.Format(file.Syntax), 0o644))
}

// setPath changes the folder at the end of a use or replace directive.
func setPath(line *modfile.Line, path string) {
	line.Token[len(line.Token)-1] = modfile.AutoQuote(path)
}

// redirect returns what the path of a module must become when the file that
// names it moves from home to folder. A module that the revision does not hold,
// such as an ignored clone, is shared with the working tree.
func (c Copy) redirect(path, home, folder string) string {
	target := path
	if !filepath.IsAbs(path) {
		target = filepath.Join(home, path)
	}
	if copied, ok := c.Place(target); ok && exists(filepath.Join(copied, "go.mod")) {
		target = copied
	}
	if target == filepath.Join(folder, path) {
		return path
	}
	return target
}

// isRegular is false of a link, through which we would write to the user's files.
func isRegular(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && info.Mode().IsRegular()
}
