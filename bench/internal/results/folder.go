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

// The stage is the hidden subfolder in which a folder's new files wait. Being
// inside, it is on the same file system, and needs no right to write elsewhere.
const (
	stageName = ".hotpath-draft"
	newFiles  = stageName + "/new"
	oldFiles  = stageName + "/old"
	// incomingList outlasts the files in newFiles, so that their moves can be undone.
	incomingList = stageName + "/incoming"
	// swapMark exists in the results folder while the folders hold parts of two
	// runs. Until it is removed, the earlier run is the true one.
	swapMark = stageName + "/swapping"
)

// ignoreFile keeps a folder out of `git status`.
const (
	ignoreFile = ".gitignore"
	ignoreText = "# Written by hotpath. To commit this run, empty this file.\n*\n"
)

// A folder is one of a run's two, while its files are replaced. The folder itself
// is never moved or deleted, as it may hold the user's files too.
type folder struct {
	path     string
	root     *os.Root                           // every change goes through it, so that no link leads out
	unlisted func(string, *record.Run) []string // finds hotpath's files where there is no manifest

	// The plan: files that go, and files of hotpath's that the user has changed,
	// which get another name.
	outgoing, edited []string
}

func (f *folder) join(name string) string { return filepath.Join(f.path, name) }

// checkStage refuses a stage that hotpath cannot have made, as a run from elsewhere may bring.
func (f *folder) checkStage() error {
	if link := firstLink(f.join(stageName)); link != "" {
		return fmt.Errorf("%s is a link, where hotpath keeps its drafts: remove it", link)
	}
	return nil
}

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
	names, err := filesIn(f.join(newFiles))
	if err != nil {
		return err
	}
	incoming, err := manifestOf(f.join(newFiles), names)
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
		if err := f.root.WriteFile(path.Join(newFiles, manifestFile), next.encode(), 0o644); err != nil {
			return err
		}
		incoming[manifestFile] = checksumOf(next.encode())
	}
	return f.root.WriteFile(incomingList, incoming.encode(), 0o644)
}

// swap carries out the plan by renames alone, and says what it set aside.
func (f *folder) swap() (notes []string, err error) {
	for _, name := range f.edited {
		spare := f.spareName(name)
		if err := f.root.Rename(name, spare); err != nil {
			return notes, err
		}
		notes = append(notes, fmt.Sprintf("%s was changed after hotpath wrote it, and is kept as %s", f.join(name), path.Base(spare)))
	}
	for _, name := range f.outgoing {
		if err := f.move(name, ".", oldFiles); err != nil {
			return notes, err
		}
	}
	names, err := filesIn(f.join(newFiles))
	for _, name := range names {
		if err == nil {
			err = f.move(name, newFiles, ".")
		}
	}
	return notes, err
}

// move takes the named file from one subfolder to the same place in another, and
// leaves no folder that it has emptied.
func (f *folder) move(name, from, to string) error {
	if err := f.root.MkdirAll(path.Join(to, path.Dir(name)), 0o755); err != nil {
		return err
	}
	if err := f.root.Rename(path.Join(from, name), path.Join(to, name)); err != nil {
		return err
	}
	for parent := path.Dir(name); parent != "."; parent = path.Dir(parent) {
		_ = f.root.Remove(path.Join(from, parent)) // fails unless it is empty
	}
	return nil
}

// stageIgnoreFile has git ignore a folder that gets files, unless the user has a say in that there already.
func (f *folder) stageIgnoreFile(written manifest) error {
	names, err := filesIn(f.join(newFiles))
	if len(names) == 0 || exists(f.join(ignoreFile)) && !written.unchanged(f.path, ignoreFile) {
		return err
	}
	return f.root.WriteFile(path.Join(newFiles, ignoreFile), []byte(ignoreText), 0o644)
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
	incoming, err := readManifest(f.join(incomingList))
	for name := range incoming {
		if !exists(filepath.Join(f.join(newFiles), name)) && incoming.unchanged(f.path, name) {
			err = errors.Join(err, f.move(name, ".", newFiles))
		}
	}
	names, listErr := filesIn(f.join(oldFiles))
	for _, name := range names {
		if obstacle(f.path, name) == "" {
			err = errors.Join(err, f.move(name, oldFiles, "."))
		}
	}
	return errors.Join(err, listErr)
}

// clearStage leaves nothing in the stage but a lock.
func (f *folder) clearStage() error {
	return errors.Join(f.root.RemoveAll(incomingList), f.root.RemoveAll(newFiles), f.root.RemoveAll(oldFiles), f.root.RemoveAll(path.Join(stageName, ignoreFile)))
}
