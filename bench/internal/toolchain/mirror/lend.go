package mirror

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// An Inventory tells the files of the user's tree apart, by their paths from its root.
type Inventory struct {
	Tracked Set      // git has them
	Built   Set      // they go into a test binary
	Ignored []string // git is told to ignore them, or all that they hold
	Names   []string // the names of files and folders, or patterns of them, that the benchmarks' source mentions
	Skip    []string // absolute folders of hotpath's own, which may lie in the tree
}

// mentioned reports whether the benchmarks may read a path. Lending everything
// else too would copy gigabytes of node_modules and the like.
func (inv *Inventory) mentioned(path string) bool {
	return slices.ContainsFunc(strings.Split(path, string(filepath.Separator)), func(element string) bool {
		return element == "testdata" || slices.ContainsFunc(inv.Names, func(name string) bool {
			matched, _ := filepath.Match(name, element)
			return matched
		})
	})
}

// Code reports whether a file is tracked or built.
func (inv *Inventory) Code(path string) bool { return inv.Tracked[path] || inv.Built[path] }

// Data reports whether a file is readable and untracked.
func (inv *Inventory) Data(path string) bool { return !inv.Tracked[path] && inv.Readable(path) }

// Readable reports whether a file is not built, and a benchmark may read it.
func (inv *Inventory) Readable(path string) bool {
	// Outside testdata, these would change what the copy builds.
	steers := filepath.Ext(path) == ".go" || slices.Contains([]string{"go.mod", "go.work", "go.work.sum"}, filepath.Base(path))
	return !inv.Built[path] && inv.mentioned(path) && (!steers || InTestdata(path))
}

// Generated reports whether a file is built though git ignores it, so that no revision has it.
func (inv *Inventory) Generated(path string) bool {
	// An ignored vendor folder fits the go.mod of today, and a revision builds without one.
	// Without its go.mod, an ignored module is used whole, where it is: see redirect.
	return inv.Built[path] && !inv.Tracked[path] && Under(path, inv.Ignored) && !hasElement(path, "vendor") && filepath.Base(path) != "go.mod"
}

// InTestdata reports whether a path lies in a folder that the go command keeps for data.
func InTestdata(path string) bool { return hasElement(path, "testdata") }

func hasElement(path, name string) bool {
	return slices.Contains(strings.Split(path, string(filepath.Separator)), name)
}

// Lend gives the copy the wanted files of the user's tree that it lacks, and returns their paths.
func (c Copy) Lend(ctx context.Context, inv *Inventory, wanted func(path string) bool) (lent []string, err error) {
	err = filepath.WalkDir(c.From, func(from string, d fs.DirEntry, err error) error {
		if err != nil || ctx.Err() != nil || from == c.From {
			return ctx.Err() // what cannot be read here, no benchmark reads either
		}
		path, _ := filepath.Rel(c.From, from)
		there, lacking := os.Lstat(filepath.Join(c.To, path))
		if d.IsDir() {
			// Where the copy has a link, we would write through it.
			enter := (lacking != nil || there.IsDir()) && (inv.Code(path) || inv.mentioned(path))
			if !enter || d.Name() == ".git" || slices.Contains(inv.Skip, from) {
				return fs.SkipDir
			}
			return nil
		}
		if lacking == nil || !wanted(path) {
			return nil
		}
		lent = append(lent, path)
		return c.lend(inv, path, d)
	})
	return lent, err
}

// largestData is the size above which data is lent by a link. Anything smaller
// is copied, so that a benchmark that writes to it spoils only the copy.
const largestData = 16 << 20

func (c Copy) lend(inv *Inventory, path string, d fs.DirEntry) error {
	from, to := filepath.Join(c.From, path), filepath.Join(c.To, path)
	info, err := d.Info()
	if err == nil {
		err = os.MkdirAll(filepath.Dir(to), 0o755)
	}
	switch {
	case errors.Is(err, fs.ErrNotExist): // it has just gone
		return nil
	case err != nil:
		return err
	case d.Type() == fs.ModeSymlink && inv.Tracked[path]:
		target, err := os.Readlink(from)
		return errors.Join(err, os.Symlink(target, to))
	case !d.Type().IsRegular():
		return os.Symlink(from, to)
	case !inv.Code(path) && info.Size() > largestData && os.Symlink(from, to) == nil:
		return nil
	}
	return copyFile(from, to, info.Mode().Perm())
}

func copyFile(from, to string, mode fs.FileMode) error {
	source, err := os.Open(from)
	if errors.Is(err, fs.ErrPermission) {
		return nil // a benchmark could not read it either
	}
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode|0o200)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close())
}
