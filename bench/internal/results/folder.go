package results

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/hotpath/bench/internal/record"
)

// stageName is the hidden subfolder in which a folder's new files wait. Being
// inside, it is on the same file system, and needs no right to write elsewhere.
const stageName = ".hotpath-draft"

// A folder is one of a run's two, while its files are replaced. The folder itself
// is never moved or deleted, as it may hold the user's files too.
type folder struct {
	path     string
	unlisted func(string, *record.Run) []string // finds hotpath's files where there is no manifest

	// The plan: files that go, and files of hotpath's that the user has changed,
	// which get another name.
	outgoing, edited []string
}

func (f *folder) stage() string    { return filepath.Join(f.path, stageName) }
func (f *folder) newFiles() string { return filepath.Join(f.stage(), "new") }
func (f *folder) oldFiles() string { return filepath.Join(f.stage(), "old") }

// incomingList outlasts the files in newFiles, so that their moves can be undone.
func (f *folder) incomingList() string { return filepath.Join(f.stage(), "incoming") }

// written returns what hotpath has written into the folder, for the run in resultsDir.
func (f *folder) written(resultsDir string) (manifest, error) {
	m, err := readManifest(filepath.Join(f.path, manifestFile))
	if m != nil || err != nil || f.isEmpty() {
		return m, err
	}
	return inferManifest(f.path, resultsDir, f.unlisted)
}

func (f *folder) isEmpty() bool {
	entries, _ := os.ReadDir(f.path) // one that cannot be read fails when it is written
	return !slices.ContainsFunc(entries, func(e os.DirEntry) bool { return e.Name() != stageName })
}

// admit fails if something that hotpath did not write has the place of a file.
func (f *folder) admit(name string, written manifest) error {
	found := obstacle(f.path, name)
	if found == "" || written[name] != "" && isPlainFile(f.path, name) {
		return nil
	}
	return fmt.Errorf("%s is in the way, and hotpath did not write it: move it, or choose another --name or --out", filepath.Join(f.path, found))
}

// plan decides what becomes of each file written earlier, and stages the new
// manifest. Files for which keep is true stay, unless a new one replaces them.
func (f *folder) plan(written manifest, keep func(name string) bool) error {
	names, err := filesIn(f.newFiles())
	if err != nil {
		return err
	}
	incoming, err := manifestOf(f.newFiles(), names)
	if err != nil {
		return err
	}
	for _, name := range names {
		if err := f.admit(name, written); err != nil {
			return err
		}
	}
	next := maps.Clone(incoming)
	for _, name := range slices.Sorted(maps.Keys(written)) {
		switch replaced := incoming[name] != ""; {
		case !isPlainFile(f.path, name):
		case !replaced && keep(name):
			next[name] = written[name]
		case written.unchanged(f.path, name):
			f.outgoing = append(f.outgoing, name)
		case replaced:
			f.edited = append(f.edited, name)
		}
	}
	if exists(filepath.Join(f.path, manifestFile)) {
		f.outgoing = append(f.outgoing, manifestFile)
	}
	if len(next) > 0 {
		staged := filepath.Join(f.newFiles(), manifestFile)
		if err := next.write(staged); err != nil {
			return err
		}
		if incoming[manifestFile], err = checksum(staged); err != nil {
			return err
		}
	}
	return incoming.write(f.incomingList())
}

// swap carries out the plan by renames alone, and says what it set aside.
func (f *folder) swap() (notes []string, err error) {
	for _, name := range f.edited {
		from, to := filepath.Join(f.path, name), filepath.Join(f.path, f.spareName(name))
		if err := os.Rename(from, to); err != nil {
			return notes, err
		}
		notes = append(notes, fmt.Sprintf("%s was changed after hotpath wrote it, and is kept as %s", from, filepath.Base(to)))
	}
	for _, name := range f.outgoing {
		if err := move(name, f.path, f.oldFiles()); err != nil {
			return notes, err
		}
	}
	names, err := filesIn(f.newFiles())
	for _, name := range names {
		if err == nil {
			err = move(name, f.newFiles(), f.path)
		}
	}
	return notes, err
}

// spareName turns report.md into report.edited.md, or the next such name that is free.
func (f *folder) spareName(name string) string {
	stem, extension, _ := strings.Cut(path.Base(name), ".")
	for n, mark := 2, "edited"; ; n, mark = n+1, fmt.Sprint("edited", n) {
		spare := path.Join(path.Dir(name), strings.TrimSuffix(stem+"."+mark+"."+extension, "."))
		if !exists(filepath.Join(f.path, spare)) {
			return spare
		}
	}
}

// undo reverses a swap, however far it got. It works from the disk alone, and may
// itself be cut short and repeated.
func (f *folder) undo() error {
	incoming, err := readManifest(f.incomingList())
	for name := range incoming {
		if !exists(filepath.Join(f.newFiles(), name)) && incoming.unchanged(f.path, name) {
			err = errors.Join(err, move(name, f.path, f.newFiles()))
		}
	}
	names, listErr := filesIn(f.oldFiles())
	for _, name := range names {
		if obstacle(f.path, name) == "" {
			err = errors.Join(err, move(name, f.oldFiles(), f.path))
		}
	}
	return errors.Join(err, listErr)
}

// clearStage leaves nothing in the stage but a lock.
func (f *folder) clearStage() error {
	return errors.Join(os.RemoveAll(f.incomingList()), os.RemoveAll(f.newFiles()), os.RemoveAll(f.oldFiles()))
}
