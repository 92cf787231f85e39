package mirror

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// An Inventory tells the files of the user's tree apart, by their paths from its root.
type Inventory struct {
	Tracked Set      // git has them
	Built   Set      // they go into a test binary
	Ignored []string // git is told to ignore them, or all that they hold
	Skip    []string // absolute folders of hotpath's own, which may lie in the tree
}

// Code reports whether a file is tracked or built.
func (inv *Inventory) Code(path string) bool { return inv.Tracked[path] || inv.Built[path] }

// Data reports whether a file is inert and untracked.
func (inv *Inventory) Data(path string) bool { return !inv.Tracked[path] && inv.Inert(path) }

// What the go command picks up by itself, outside testdata.
var (
	sourceExtensions = strings.Fields(".go .s .S .sx .c .cc .cpp .cxx .m .f .F .for .f90 .swig .swigcxx .syso")
	moduleFiles      = strings.Fields("go.mod go.work go.work.sum default.pgo")
)

// Inert reports whether a file can be added to a copy without changing what that builds.
func (inv *Inventory) Inert(path string) bool {
	switch {
	case inv.Built[path]:
		return false
	case InTestdata(path):
		return true
	}
	holdsCode := func(folder string) bool { return folder == "." || inv.Code(folder) }
	for at := path; at != "."; at = filepath.Dir(at) {
		if filepath.Base(at) == "vendor" && holdsCode(filepath.Dir(at)) {
			return false
		}
	}
	pickedUp := slices.Contains(sourceExtensions, filepath.Ext(path)) || slices.Contains(moduleFiles, filepath.Base(path))
	// In an ignored folder of which nothing is built, source is data too, as a parser's corpus is.
	return !pickedUp || !holdsCode(filepath.Dir(path)) && Under(path, inv.Ignored)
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

// A benchmark may read any file, so a copy gets all untracked data. That is copied
// where it is cheap, so that a benchmark that writes spoils only the copy, and else linked.
const (
	largestData     = 1 << 20
	largestTestdata = 16 << 20
	mostEntries     = 20_000 // in one untracked folder, such as node_modules
)

// A filling is the state of one call of Fill.
type filling struct {
	Copy
	*Inventory
	wanted func(path string) bool
	added  []string
}

// Fill gives the copy the wanted files of the user's tree that it lacks, and returns their paths.
func (c Copy) Fill(ctx context.Context, inv *Inventory, wanted func(path string) bool) (added []string, err error) {
	f := filling{Copy: c, Inventory: inv, wanted: wanted}
	err = filepath.WalkDir(c.From, func(from string, d fs.DirEntry, err error) error {
		if err != nil || ctx.Err() != nil || from == c.From {
			return ctx.Err() // what cannot be read here, no benchmark reads either
		}
		path, _ := filepath.Rel(c.From, from)
		if d.IsDir() {
			return f.folder(path)
		}
		if _, err := os.Lstat(filepath.Join(c.To, path)); err == nil || d.Name() == ".git" || !wanted(path) {
			return nil
		}
		f.added = append(f.added, path)
		return f.file(path, d)
	})
	return f.added, err
}

// folder returns fs.SkipDir unless the files of a folder are to be looked at one by one.
func (f *filling) folder(path string) error {
	from, to := filepath.Join(f.From, path), filepath.Join(f.To, path)
	there, lacking := os.Lstat(to)
	switch {
	case filepath.Base(path) == ".git" || slices.Contains(f.Skip, from):
		return fs.SkipDir
	case lacking == nil && !there.IsDir(): // we would write through a link
		return fs.SkipDir
	case lacking == nil || f.Code(path):
		return nil
	case !f.wanted(path):
		return fs.SkipDir
	}
	if err := os.MkdirAll(filepath.Dir(to), 0o755); err != nil {
		return err
	}
	if !InTestdata(path) && isCrowded(from) && os.Symlink(from, to) == nil {
		return fs.SkipDir
	}
	return os.Mkdir(to, 0o755)
}

func isCrowded(folder string) bool {
	entries := 0
	_ = filepath.WalkDir(folder, func(string, fs.DirEntry, error) error { // it returns only what this does
		if entries++; entries > mostEntries {
			return fs.SkipAll
		}
		return nil
	})
	return entries > mostEntries
}

func (f *filling) file(path string, d fs.DirEntry) error {
	from, to := filepath.Join(f.From, path), filepath.Join(f.To, path)
	info, err := d.Info()
	if err == nil {
		err = os.MkdirAll(filepath.Dir(to), 0o755)
	}
	switch {
	case errors.Is(err, fs.ErrNotExist): // it has just gone
		return nil
	case err != nil:
		return err
	case d.Type() == fs.ModeSymlink && f.Tracked[path]:
		target, err := os.Readlink(from)
		return errors.Join(err, os.Symlink(target, to))
	case !d.Type().IsRegular():
		return os.Symlink(from, to)
	case f.Code(path) || info.Size() <= largestData || InTestdata(path) && info.Size() <= largestTestdata:
	case os.Link(from, to) == nil || os.Symlink(from, to) == nil: // a hard link passes for a regular file
		return nil
	}
	return copyFile(from, to, info.Mode().Perm())
}

func copyFile(from, to string, mode fs.FileMode) error {
	source, err := os.Open(from)
	if errors.Is(err, fs.ErrPermission) || errors.Is(err, fs.ErrNotExist) {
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

// steering matches what would change the work of go or git in the folders below it.
var steering = regexp.MustCompile(`^(go\.(mod|work).*|vendor|\..*)$`)

// LinkSiblings puts links beside the copy to the folders beside the user's tree,
// for benchmarks that read from one such as ../corpus.
func (c Copy) LinkSiblings() {
	siblings, _ := os.ReadDir(filepath.Dir(c.From)) // a benchmark could not list them either
	for _, sibling := range siblings {
		if name := sibling.Name(); !sibling.Type().IsRegular() && !steering.MatchString(name) {
			_ = os.Symlink(filepath.Join(filepath.Dir(c.From), name), filepath.Join(filepath.Dir(c.To), name)) // fails for the tree's own name
		}
	}
}
