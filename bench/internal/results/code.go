package results

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

const (
	codeFile = "code.json"
	// earlierCodeFile is the snapshot itself, which the second release attached.
	earlierCodeFile = "code.zip"
)

// A Code identifies what a run measured. The snapshot of it stays in the user's
// cache folder, since runs get uploaded.
type Code struct {
	Commit   string `json:"commit,omitempty"` // set if there was no change to it
	Checksum string `json:"snapshot_sha256"`
	Snapshot []byte `json:"-"` // nil if it is not on this machine
}

func snapshotFolder() (string, error) {
	cache, err := os.UserCacheDir()
	return filepath.Join(cache, "hotpath", "code"), err
}

func (c Code) snapshotName() string { return c.Checksum + ".zip" }

func checksumOf(content []byte) string { return fmt.Sprintf("%x", sha256.Sum256(content)) }

// KeepCode keeps a snapshot for [CodeOf]. Where the code is that of a commit, it does without a cache folder.
func (d *Draft) KeepCode(snapshot []byte, commit string) error {
	code := Code{Commit: commit, Checksum: checksumOf(snapshot)}
	if err := writeSnapshot(code.snapshotName(), snapshot); err != nil && commit == "" {
		return err
	}
	text, err := json.Marshal(code)
	if err != nil {
		return err
	}
	return d.Attach(codeFile, text)
}

func writeSnapshot(name string, snapshot []byte) error {
	folder, err := snapshotFolder()
	if err == nil {
		err = os.MkdirAll(folder, 0o700)
	}
	if err != nil {
		return err
	}
	// By a rename, since another run may be reading the same snapshot.
	file, err := os.CreateTemp(folder, "new")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = file.Write(snapshot)
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), filepath.Join(folder, name))
}

// CodeOf returns the code that a run measured: its snapshot, or else its commit.
// The run is named as for `hotpath report`.
func CodeOf(run, out string) (code Code, err error) {
	in, err := locate(run, out)
	if err != nil {
		return code, err
	}
	if !in.isRun || !hasSamples(in.path) {
		return code, fmt.Errorf("%s is not a saved run; a run is a folder such as results/latest", run)
	}
	attached := filepath.Join(in.path, attachedFolder)
	text, err := os.ReadFile(filepath.Join(attached, codeFile))
	if errors.Is(err, fs.ErrNotExist) {
		if code.Snapshot, err = os.ReadFile(filepath.Join(attached, earlierCodeFile)); errors.Is(err, fs.ErrNotExist) {
			err = fmt.Errorf("the run %s does not hold the code that it measured, being from text, the built-in suite or the first release: "+
				"make a new run before your next edit, or use --base with a commit", run)
		}
		return code, err
	}
	if err == nil {
		err = json.Unmarshal(text, &code)
	}
	if err != nil {
		return code, fmt.Errorf("reading %s: %w", filepath.Join(attached, codeFile), err)
	}
	if folder, err := snapshotFolder(); err == nil {
		if snapshot, err := fs.ReadFile(os.DirFS(folder), code.snapshotName()); err == nil && checksumOf(snapshot) == code.Checksum {
			code.Snapshot = snapshot
		}
	}
	if code.Snapshot == nil && code.Commit == "" {
		return code, fmt.Errorf("the run %s measured uncommitted code, which is kept only in the cache folder of the user who made it, and is not in yours: "+
			"make a new run before your next edit, or use --base with a commit", run)
	}
	return code, nil
}
