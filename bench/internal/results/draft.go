package results

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"

	"example.com/hotpath/bench/internal/record"
)

// A Draft is a run being written. Its files go to hidden folders, so that the
// run it replaces stays whole until it is published.
type Draft struct {
	record.Folders // the hidden ones

	final   record.Folders
	folders []*folder // the results folder first
	lock    *flock.Flock
	created []string // folders to take away again if they stay empty
}

// NewDraft reserves the run with the given name under dir. Without force, the
// only run that it replaces is latest. The caller must Close the draft.
func NewDraft(dir, name string, force bool) (*Draft, error) {
	if name == "" || strings.HasPrefix(name, ".") || strings.ContainsAny(name, `/\`) {
		return nil, fmt.Errorf("%q cannot name a run: use a plain folder name, such as before-fix", name)
	}
	d, err := open(record.At(dir, name), true)
	if err != nil {
		return nil, err
	}
	if err := d.checkReplaceable(force); err != nil {
		d.Close()
		return nil, err
	}
	return d, nil
}

// open locks a run's folders, and tidies up after a process that could not.
func open(at record.Folders, withProfiles bool) (*Draft, error) {
	d := &Draft{Folders: at, final: at, folders: []*folder{{path: at.Results, unlisted: unlistedResults}}}
	d.Results = d.folders[0].join(newFiles)
	if withProfiles {
		d.folders = append(d.folders, &folder{path: at.Profiles, unlisted: unlistedProfiles})
		d.Profiles = d.folders[1].join(newFiles)
	}
	err := d.prepare()
	if err != nil {
		d.Close()
		return nil, err
	}
	return d, nil
}

func (d *Draft) prepare() (err error) {
	for _, f := range d.folders {
		if err := f.checkStage(); err != nil {
			return err
		}
	}
	if err := d.takeLock(); err != nil {
		return err
	}
	for _, f := range d.folders {
		if err := d.makeFolder(f.join(stageName)); err != nil {
			return err
		}
		if f.root, err = os.OpenRoot(f.path); err != nil {
			return err
		}
	}
	if err := d.discard(); err != nil {
		return err
	}
	for _, f := range d.folders {
		err = errors.Join(err, f.root.Mkdir(newFiles, 0o755), f.root.WriteFile(path.Join(stageName, ignoreFile), []byte("*\n"), 0o644))
	}
	return err
}

// reportFiles are the places that nearly every run takes in its results folder.
// Each subfolder stands for the files that it will hold.
var reportFiles = []string{record.SamplesFile, "report.html", "report.md", "comment.md", "summary.json", "bench.txt", benchstatFile, "charts/*", "pages/*"}

// checkReplaceable finds, before anything is measured, what would stop the run being saved.
func (d *Draft) checkReplaceable(force bool) error {
	written, err := d.written()
	if err != nil {
		return err
	}
	// A folder called latest need not be a run, and a link of that name may lead to one that is kept.
	isLatest := d.Name == record.Latest && slices.ContainsFunc(written, func(m manifest) bool { return len(m) > 0 })
	for _, f := range d.folders {
		info, err := os.Lstat(f.path)
		if err != nil {
			return err
		}
		if !force && !f.isEmpty() && (!isLatest || !info.IsDir()) {
			return fmt.Errorf("%s exists already: choose another --name or --out, or replace hotpath's files in it with --force", f.path)
		}
	}
	for _, name := range reportFiles {
		if err := d.folders[0].admit(name, written[0]); err != nil {
			return err
		}
	}
	return nil
}

// written returns what hotpath has written into each of the folders.
func (d *Draft) written() ([]manifest, error) {
	written := make([]manifest, len(d.folders))
	for i, f := range d.folders {
		var err error
		if written[i], err = f.written(d.final.Results); err != nil {
			return nil, err
		}
	}
	return written, nil
}

func (d *Draft) makeFolder(path string) error {
	for at := path; !exists(at) && at != filepath.Dir(at); at = filepath.Dir(at) {
		d.created = append(d.created, at)
	}
	err := os.MkdirAll(path, 0o755)
	if errors.Is(err, fs.ErrNotExist) {
		// A run of another name has just ended, and taken an empty parent away.
		err = os.MkdirAll(path, 0o755)
	}
	return err
}

func (d *Draft) takeLock() error {
	if err := d.makeFolder(d.folders[0].join(stageName)); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(d.folders[0].join(stageName), "lock"))
	locked, err := lock.TryLock()
	if err != nil {
		return fmt.Errorf("locking %s: %w", d.final.Results, err)
	}
	if locked {
		// The last holder may have removed the file between our open and our lock.
		held, heldErr := lock.Stat()
		current, currentErr := os.Stat(lock.Path())
		if heldErr == nil && currentErr == nil && os.SameFile(held, current) {
			d.lock = lock
			return nil
		}
	}
	return errors.Join(fmt.Errorf("another hotpath is writing %s: wait for it, or choose another --name or --out", d.final.Results), lock.Close())
}

// publish puts the draft's files in place of those written earlier, except
// those for which keep is true. If it fails, Close restores the earlier run.
func (d *Draft) publish(keep func(name string) bool, stderr io.Writer) error {
	written, err := d.written()
	if err != nil {
		return err
	}
	for i, f := range d.folders {
		if err := f.plan(written[i], keep); err != nil {
			return err
		}
	}
	if err := d.folders[0].root.WriteFile(swapMark, nil, 0o644); err != nil {
		return err
	}
	for _, f := range d.folders {
		notes, err := f.swap()
		for _, note := range notes {
			fmt.Fprintln(stderr, note)
		}
		if err != nil {
			return err
		}
		d.created = append(d.created, f.path) // a run without profiles leaves no empty folder
	}
	return d.folders[0].root.Remove(swapMark)
}

func keepNothing(string) bool { return false }

// discard drops whatever was not published, be it by this process or a killed one.
func (d *Draft) discard() (err error) {
	if exists(d.folders[0].join(swapMark)) {
		for _, f := range d.folders {
			err = errors.Join(err, f.undo())
		}
		if err != nil {
			return fmt.Errorf("restoring the run in %s: %w", d.final.Results, err)
		}
		err = d.folders[0].root.Remove(swapMark)
	}
	for _, f := range d.folders {
		err = errors.Join(err, f.clearStage())
	}
	return err
}

// Close discards whatever was not published and releases the name. What it
// fails to remove, the next draft of that name does.
func (d *Draft) Close() {
	if d.lock != nil {
		if !slices.ContainsFunc(d.folders, func(f *folder) bool { return f.root == nil }) {
			_ = d.discard()
		}
		for _, f := range d.folders[1:] {
			_ = os.Remove(f.join(stageName))
		}
		// Unix must remove the file while it is locked; Windows can only afterwards.
		removeErr := os.Remove(d.lock.Path())
		_ = d.lock.Close()
		if removeErr != nil {
			_ = os.Remove(d.lock.Path())
		}
		_ = os.Remove(d.folders[0].join(stageName))
		d.lock = nil
	}
	for _, f := range d.folders {
		if f.root != nil {
			_ = f.root.Close()
		}
	}
	// The deepest first. Each removal fails unless the folder is empty, but would take a link.
	slices.SortFunc(d.created, func(a, b string) int { return len(b) - len(a) })
	for _, path := range d.created {
		if info, err := os.Lstat(path); err == nil && info.IsDir() {
			_ = os.Remove(path)
		}
	}
	d.created = nil
}

// Remove deletes hotpath's files of the run with the given name under dir, and
// its folders if nothing else is in them.
func Remove(dir, name string) error {
	at := record.At(dir, name)
	for _, path := range []string{at.Results, at.Profiles} {
		if info, err := os.Lstat(path); err == nil && !info.IsDir() {
			return fmt.Errorf("%s is a link or a file, so hotpath did not make it", path)
		}
	}
	d, err := open(at, true)
	if err != nil {
		return err
	}
	defer d.Close()
	return d.publish(keepNothing, io.Discard)
}
