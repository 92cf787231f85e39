package results

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"

	"example.com/hotpath/bench/internal/record"
)

// A Draft is a run being written. Its files go to hidden folders, so that the
// run it replaces stays whole until Publish.
type Draft struct {
	record.Folders // the hidden ones

	final   record.Folders
	lock    *flock.Flock
	created []string // parent folders to take away again if they stay empty
}

// NewDraft reserves the run with the given name under dir. The caller must
// Close the draft.
func NewDraft(dir, name string, replace bool) (*Draft, error) {
	if name == "" || strings.HasPrefix(name, ".") || strings.ContainsAny(name, `/\`) {
		return nil, fmt.Errorf("%q cannot name a run: use a plain folder name, such as before-fix", name)
	}
	d := &Draft{Folders: record.At(dir, "."+name+".new"), final: record.At(dir, name)}
	d.Name = name
	if err := d.reserve(replace); err != nil {
		d.Close()
		return nil, err
	}
	return d, nil
}

func (d *Draft) reserve(replace bool) error {
	for _, folder := range both(d.final) {
		if err := d.makeParents(folder); err != nil {
			return err
		}
	}
	if err := d.takeLock(); err != nil {
		return err
	}
	if err := d.recoverFromKill(); err != nil {
		return err
	}
	// A folder called latest need not be ours.
	replace = replace || d.Name == record.Latest && exists(filepath.Join(d.final.Results, record.SamplesFile))
	for _, folder := range both(d.final) {
		if entries, err := os.ReadDir(folder); !replace && exists(folder) && (err != nil || len(entries) > 0) {
			return fmt.Errorf("%s exists already: choose another --name or --out, or replace it with --force", folder)
		}
	}
	return errors.Join(os.Mkdir(d.Results, 0o755), os.Mkdir(d.Profiles, 0o755))
}

func (d *Draft) makeParents(folder string) error {
	for parent := filepath.Dir(folder); !exists(parent) && parent != filepath.Dir(parent); parent = filepath.Dir(parent) {
		d.created = append(d.created, parent)
	}
	return os.MkdirAll(filepath.Dir(folder), 0o755)
}

func (d *Draft) takeLock() error {
	lock := flock.New(hidden(d.final.Results, ".lock"))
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

// recoverFromKill tidies up after a process that could not. Results are
// published last, so while their draft exists the old run is the true one.
func (d *Draft) recoverFromKill() error {
	var err error
	if exists(d.Results) {
		err = d.rollBack()
	}
	if err != nil {
		return err
	}
	for _, folder := range both(d.final) {
		err = errors.Join(err, os.RemoveAll(hidden(folder, ".old")), os.RemoveAll(hidden(folder, ".new")))
	}
	return err
}

func (d *Draft) rollBack() error {
	var err error
	for _, folder := range both(d.final) {
		if old := hidden(folder, ".old"); exists(old) {
			err = errors.Join(err, os.RemoveAll(folder), os.Rename(old, folder))
		}
	}
	return err
}

// Publish puts the draft in place of the earlier run, and returns its folders.
func (d *Draft) Publish() (record.Folders, error) {
	for _, folder := range both(d.final) {
		err := os.Rename(folder, hidden(folder, ".old"))
		if err == nil || errors.Is(err, fs.ErrNotExist) {
			err = os.Rename(hidden(folder, ".new"), folder)
		}
		if err != nil {
			return record.Folders{}, errors.Join(err, d.rollBack())
		}
	}
	// A run without profiles gets no empty folder.
	_ = os.Remove(d.final.Profiles)
	return d.final, nil
}

// Close discards whatever was not published and releases the name. What it
// fails to remove, the next draft of that name does.
func (d *Draft) Close() {
	if d.lock != nil {
		_ = d.recoverFromKill()
		// Unix must remove the file while it is locked; Windows can only afterwards.
		removeErr := os.Remove(d.lock.Path())
		_ = d.lock.Close()
		if removeErr != nil {
			_ = os.Remove(d.lock.Path())
		}
	}
	for range 2 { // a folder shared by results/ and profiles/ empties on the first pass
		for _, folder := range d.created {
			_ = os.Remove(folder)
		}
	}
}

// both returns the two folders in the order in which they are published.
func both(f record.Folders) []string { return []string{f.Profiles, f.Results} }

func hidden(folder, suffix string) string {
	return filepath.Join(filepath.Dir(folder), "."+filepath.Base(folder)+suffix)
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
