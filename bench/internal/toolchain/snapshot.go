package toolchain

import (
	"archive/zip"
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"example.com/hotpath/bench/internal/toolchain/mirror"
)

// A snapshot is a zip file of a manifest, and the files in which the code differed
// from its commit. It may hold what git ignores, so it is never saved with a run.
const (
	manifestName = "manifest.json"
	filesFolder  = "files/"
)

// Of a file past these limits a snapshot has only the checksum.
const (
	largestKept = 8 << 20
	mostKept    = 64 << 20 // of all files, before compression
)

// A manifest's paths start from the root of the tree, and have slashes.
type manifest struct {
	Commit   string            `json:"commit,omitempty"` // empty outside a repository
	Subject  string            `json:"subject,omitempty"`
	Dirty    bool              `json:"dirty,omitempty"`
	Packages []string          `json:"packages"` // the folders whose code is all there
	Deleted  []string          `json:"deleted,omitempty"`
	Large    map[string]string `json:"large,omitempty"`   // the checksums of files that are not kept
	Outside  string            `json:"outside,omitempty"` // one checksum of the code from outside the tree
}

// Snapshot returns what Restore needs to make a side of the working tree s as it
// is now. It is nil if none of the code is the user's.
func (s *Side) Snapshot(ctx context.Context) ([]byte, error) {
	root, inv := s.root, s.inventory
	built := fromRoot(root, s.files())
	if s.carried || len(built) == 0 {
		return nil, nil
	}
	m := manifest{Dirty: s.Dirty, Large: map[string]string{}, Outside: s.outsideChecksum()}
	var changed []string
	if s.Commit != "" && s.repo != nil {
		var err error
		if m.Commit, m.Subject, err = s.repo.Resolve(ctx, "HEAD"); err == nil {
			changed, err = s.repo.Changed(ctx)
		}
		if err != nil {
			return nil, err
		}
	}
	var paths []string
	for _, path := range built {
		if m.Commit == "" || !inv.Tracked[path] || mirror.Under(path, changed) {
			paths = append(paths, path)
		}
	}
	for _, path := range changed {
		if info, err := os.Lstat(filepath.Join(root, path)); err != nil {
			m.Deleted = append(m.Deleted, filepath.ToSlash(path))
		} else if info.Size() <= largestKept || mirror.InTestdata(path) { // a large file elsewhere must not get the run refused
			paths = append(paths, path)
		}
	}
	for _, path := range built {
		m.Packages = append(m.Packages, filepath.ToSlash(filepath.Dir(path)))
	}
	m.Packages = sortedSet(m.Packages)
	return pack(root, sortedSet(paths), m)
}

// outsideChecksum covers the code that the user can edit and that no copy of the tree holds.
func (s *Side) outsideChecksum() string {
	var all []byte
	for _, file := range s.files() {
		if _, inside := (mirror.Copy{From: s.root}).Rel(file); !inside {
			content, _ := os.ReadFile(file)
			all = append(all, checksum(content)...)
		}
	}
	if all == nil {
		return ""
	}
	return checksum(all)
}

func checksum(content []byte) string { return fmt.Sprintf("%x", sha256.Sum256(content)) }

func sortedSet(list []string) []string {
	slices.Sort(list)
	return slices.Compact(list)
}

// pack returns the snapshot of some files. It holds no dates, so that the shards of a run have the same one.
func pack(root string, paths []string, m manifest) ([]byte, error) {
	infos := map[string]fs.FileInfo{}
	paths = slices.DeleteFunc(paths, func(path string) bool {
		info, err := os.Stat(filepath.Join(root, path))
		infos[path] = info
		return err != nil || !info.Mode().IsRegular() // a go.sum may not exist; a submodule is a folder
	})
	// What was edited last will be edited next, so it is the first to be kept.
	slices.SortStableFunc(paths, func(a, b string) int { return infos[b].ModTime().Compare(infos[a].ModTime()) })
	room := int64(mostKept)
	kept := map[string]bool{}
	for _, path := range paths {
		if size := infos[path].Size(); size <= min(largestKept, room) {
			kept[path], room = true, room-size
		}
	}

	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, path := range sortedSet(paths) {
		content, err := os.ReadFile(filepath.Join(root, path))
		if err == nil && kept[path] {
			err = addFile(archive, filesFolder+filepath.ToSlash(path), infos[path].Mode(), content)
		} else {
			m.Large[filepath.ToSlash(path)] = checksum(content)
		}
		if err != nil {
			return nil, err
		}
	}
	text, err := json.MarshalIndent(m, "", "\t")
	err = errors.Join(err, addFile(archive, manifestName, 0o644, text), archive.Close())
	return packed.Bytes(), err
}

func addFile(archive *zip.Writer, name string, mode fs.FileMode, content []byte) error {
	header := &zip.FileHeader{Name: name, Method: zip.Deflate}
	header.SetMode(mode)
	w, err := archive.CreateHeader(header)
	if err == nil {
		_, err = w.Write(content)
	}
	return err
}
