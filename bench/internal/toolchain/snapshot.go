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

	"example.com/hotpath/bench/internal/toolchain/gitrev"
	"example.com/hotpath/bench/internal/toolchain/mirror"
)

// A snapshot is a zip file, so that anyone can see what a run gives away. It
// holds a manifest, and the files in which the code differed from its commit.
const (
	manifestName = "manifest.json"
	filesFolder  = "files/"
)

// Runs get uploaded, so a snapshot is small. Of a file past these limits it has the fingerprint.
const (
	largestKept = 1 << 20
	mostKept    = 8 << 20 // of all files, before compression
)

// A manifest's paths start from the root of the tree, and have slashes.
type manifest struct {
	Commit   string            `json:"commit,omitempty"` // empty outside a repository
	Subject  string            `json:"subject,omitempty"`
	Dirty    bool              `json:"dirty,omitempty"`
	Packages []string          `json:"packages"` // the folders whose code is all there
	Deleted  []string          `json:"deleted,omitempty"`
	Large    map[string]string `json:"large,omitempty"`   // the fingerprints of files that are not kept
	Outside  string            `json:"outside,omitempty"` // one fingerprint of the code from outside the tree
}

// Snapshot returns what Restore needs to make a side of the working tree s as it
// is now. It is nil if none of the code is the user's.
func (s *Side) Snapshot(ctx context.Context) ([]byte, error) {
	root, repo := s.root(ctx)
	built := fromRoot(root, s.files())
	if s.carried || len(built) == 0 {
		return nil, nil
	}
	inv, err := s.takeInventory(ctx, root, repo)
	if err != nil {
		return nil, err
	}
	m := manifest{Dirty: s.Dirty, Large: map[string]string{}, Outside: s.outsideFingerprint(root)}
	var changed []string
	if s.Commit != "" && repo != nil {
		if m.Commit, m.Subject, err = repo.Resolve(ctx, "HEAD"); err == nil {
			changed, err = repo.Changed(ctx)
		}
	}
	if err != nil {
		return nil, err
	}
	var paths []string
	for _, path := range slices.Concat(built, s.namedData(root, inv)) {
		if m.Commit == "" || !inv.Tracked[path] || mirror.Under(path, changed) {
			paths = append(paths, path)
		}
	}
	for _, path := range changed {
		if _, err := os.Lstat(filepath.Join(root, path)); err != nil {
			m.Deleted = append(m.Deleted, filepath.ToSlash(path))
		} else if inv.Readable(path) || steersBuild(path) {
			paths = append(paths, path)
		}
	}
	for _, path := range built {
		m.Packages = append(m.Packages, filepath.ToSlash(filepath.Dir(path)))
	}
	m.Packages = sortedSet(m.Packages)
	return pack(root, sortedSet(paths), m)
}

// root returns the top of the working tree s: that of its repository if it has
// one, or else of its workspace or module.
func (s *Side) root(ctx context.Context) (string, *gitrev.Repository) {
	if repo, err := gitrev.Open(ctx, s.Dir); err == nil {
		return repo.Root, repo
	}
	top := s.Dir
	for _, file := range []string{s.settings["GOMOD"], s.settings["GOWORK"]} {
		if _, inside := within(filepath.Dir(file), top); inside && file != os.DevNull {
			top = filepath.Dir(file)
		}
	}
	top, _ = filepath.EvalSymlinks(top)
	return top, nil
}

// steersBuild reports whether a file may change a build that does not list it.
func steersBuild(path string) bool {
	return slices.Contains([]string{".go", ".h", ".mod", ".sum", ".work", ".pgo"}, filepath.Ext(path)) || filepath.Base(path) == "modules.txt"
}

// namedData returns the small data files that a file with benchmarks names, from
// its package or from that package's testdata. Any other untracked file may be
// private, so a restored side gets it from the working tree instead.
func (s *Side) namedData(root string, inv *mirror.Inventory) (paths []string) {
	for _, p := range s.Packages {
		for name, benchmarks := range p.testFiles {
			if len(benchmarks) == 0 {
				continue
			}
			for _, literal := range pathLiterals(filepath.Join(p.Dir, name)) {
				for _, file := range []string{filepath.Join(p.Dir, literal), filepath.Join(p.Dir, "testdata", literal)} {
					if info, err := os.Lstat(file); err == nil && info.Mode().IsRegular() && info.Size() <= largestKept {
						paths = append(paths, fromRoot(root, []string{file})...)
					}
				}
			}
		}
	}
	return slices.DeleteFunc(paths, func(path string) bool { return !inv.Readable(path) })
}

// outsideFingerprint covers the code that the user can edit and that no copy of root holds.
func (s *Side) outsideFingerprint(root string) string {
	var all []byte
	for _, file := range s.files() {
		if _, inside := (mirror.Copy{From: root}).Rel(file); !inside {
			content, _ := os.ReadFile(file)
			all = append(all, fingerprint(content)...)
		}
	}
	if all == nil {
		return ""
	}
	return fingerprint(all)
}

func fingerprint(content []byte) string { return fmt.Sprintf("%x", sha256.Sum256(content)) }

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
			m.Large[filepath.ToSlash(path)] = fingerprint(content)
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
