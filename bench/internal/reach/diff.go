package reach

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/diff"
	"golang.org/x/mod/modfile"

	"example.com/hotpath/bench/internal/record"
)

// A Diff is how the files of two trees differ. Its paths lead from their roots, with slashes.
type Diff struct {
	Lines   record.Changed    // of source files
	Modules map[string]string // the folder of each at head, by its path

	files   []string        // those that were edited, added or removed, in order
	folders map[string]bool // those below which one was added or removed
	edited  []*function     // the declarations that are new or differ, outside tests
}

// Compare compares two trees.
func Compare(base, head string) (*Diff, error) {
	before, baseErr := listFiles(base)
	after, headErr := listFiles(head)
	if err := errors.Join(baseErr, headErr); err != nil {
		return nil, err
	}
	d := &Diff{Lines: record.Changed{}, Modules: map[string]string{}, folders: map[string]bool{}}
	either := maps.Clone(before)
	maps.Copy(either, after)
	known := map[[2]string]bool{} // by folder, so that a function may move between files
	for _, name := range slices.Sorted(maps.Keys(either)) {
		if isOneFile(before[name], after[name]) {
			continue
		}
		old, baseErr := readEntry(base, name, before[name])
		now, headErr := readEntry(head, name, after[name])
		if err := errors.Join(baseErr, headErr); err != nil {
			return nil, err
		}
		if path.Base(name) == "go.mod" && !isData(path.Dir(name)+"/x.go") && after[name] != nil {
			d.Modules[modfile.ModulePath(now)] = path.Dir(name)
		}
		onBoth := before[name] != nil && after[name] != nil
		if onBoth && bytes.Equal(old, now) {
			continue
		}
		d.files = append(d.files, name)
		for folder := name; !onBoth && folder != "."; d.folders[folder] = true {
			folder = path.Dir(folder)
		}
		if slices.Contains([]string{".go", ".s", ".c", ".h", ".cc", ".cpp"}, path.Ext(name)) && after[name] != nil {
			d.Lines[name] = changedLines(old, now)
		}
		for _, f := range declarations(name, old) {
			known[[2]string{path.Dir(name), f.tokens()}] = true
		}
		d.edited = append(d.edited, declarations(name, now)...)
	}
	d.edited = slices.DeleteFunc(d.edited, func(f *function) bool { return known[[2]string{path.Dir(f.file.path), f.tokens()}] })
	return d, nil
}

func listFiles(root string) (map[string]fs.DirEntry, error) {
	files := map[string]fs.DirEntry{}
	return files, fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name] = entry
		}
		return err
	})
}

// isOneFile reports whether two entries are links to one file, as those of large data are.
func isOneFile(a, b fs.DirEntry) bool {
	if a == nil || b == nil {
		return false
	}
	aInfo, aErr := a.Info()
	bInfo, bErr := b.Info()
	return aErr == nil && bErr == nil && os.SameFile(aInfo, bInfo)
}

// readEntry returns a file's contents, a link's target, or nothing if entry is nil.
func readEntry(root, name string, entry fs.DirEntry) ([]byte, error) {
	switch {
	case entry == nil:
		return nil, nil
	case entry.Type().IsRegular():
		return os.ReadFile(filepath.Join(root, name))
	}
	target, err := os.Readlink(filepath.Join(root, name))
	return []byte(strings.TrimPrefix(target, root)), err
}

// isData reports whether a file is anything but the Go source of a package.
func isData(name string) bool {
	return path.Ext(name) != ".go" || slices.ContainsFunc(strings.Split(name, "/"), func(element string) bool {
		return element == "testdata" || strings.HasPrefix(element, "_")
	})
}

// declarations returns the functions that a file declares, if it is a source of the user's program.
func declarations(name string, text []byte) []*function {
	if isData(name) || strings.Contains("/"+name, "/vendor/") {
		return nil
	}
	file, err := parseSource(name, text)
	if err != nil || file.isTest() {
		return nil
	}
	return slices.DeleteFunc(file.functions, func(f *function) bool { return f.name == "" })
}

func changedLines(old, now []byte) (ranges []record.LineRange) {
	next := 0 // the number at head of the next line, once a hunk has begun
	for line := range strings.Lines(string(diff.Diff("", old, "", now))) {
		switch last := len(ranges) - 1; {
		case line[0] == '@':
			_, after, _ := strings.Cut(line, "+")
			_, _ = fmt.Sscanf(after, "%d", &next) // the form is fixed
		case next == 0 || line[0] != '+' && line[0] != '-':
		case last >= 0 && ranges[last].Last >= next-1:
			ranges[last].Last = next
		default:
			ranges = append(ranges, record.LineRange{First: next, Last: next})
		}
		if next > 0 && (line[0] == '+' || line[0] == ' ') {
			next++
		}
	}
	return ranges
}

// exposureOf says how near to the change a benchmark comes by asking for a file or a folder of its tree.
func (d *Diff) exposureOf(root, file string) exposure {
	switch name, own := fromRoot(root, file); {
	case !own:
	// The way to it may lead through a link that has changed.
	case d.folders[name] || slices.ContainsFunc(d.files, func(changed string) bool { return strings.HasPrefix(name+"/", changed+"/") }):
		return changed
	case d.hasDataBelow(path.Dir(name)): // a later operation may ask for its neighbour
		return direct
	}
	return unreachable
}

// hasDataBelow reports whether a file below a folder differs that is not Go source.
func (d *Diff) hasDataBelow(folder string) bool {
	return slices.ContainsFunc(d.files, func(name string) bool {
		return isData(name) && (folder == "." || strings.HasPrefix(name, folder+"/"))
	})
}
