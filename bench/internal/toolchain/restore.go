package toolchain

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/toolchain/mirror"
)

// Restore returns the base that is the code of a saved run, from a snapshot of the working tree s.
func (s *Side) Restore(ctx context.Context, snapshot []byte, run string) (*Side, error) {
	archive, m, err := unpack(snapshot)
	if err != nil {
		return nil, fmt.Errorf("the code saved with the run %s is damaged: %w", run, err)
	}
	root, repo := s.root, s.repo
	if m.Commit != "" {
		if repo != nil {
			m.Commit, _, err = repo.Resolve(ctx, m.Commit)
		}
		if repo == nil || err != nil {
			return nil, fmt.Errorf("the run %s measured changes to a commit that is not here: fetch it, or run in the repository that has it", run)
		}
	}
	side := &Side{Name: record.Base, Where: "in the run " + run, Commit: m.Commit, Subject: m.Subject, Dirty: m.Dirty, lacks: map[string]string{}}
	for _, p := range s.Packages {
		if dir, _ := (mirror.Copy{From: root}).Rel(p.Dir); !slices.Contains(m.Packages, filepath.ToSlash(dir)) {
			side.lacks[p.ImportPath] = "its package was not built"
		}
	}
	if len(side.lacks) == len(s.Packages) {
		return nil, fmt.Errorf("the run %s has the code of none of these packages, only of %s", run, listSome(m.Packages))
	}
	if m.Outside != s.outsideChecksum() {
		side.warnings = append(side.warnings, record.Warning{
			Message: "code outside the repository or module may have changed since the run " + run + ", and both sides have it as it is now",
			Advice:  "the verdicts leave out any change to that code; to measure one, run hotpath in its repository",
		})
	}
	return s.earlier(ctx, side, recipe{
		fill: func(to string) error {
			if m.Commit != "" {
				if err := s.export(ctx, side, to); err != nil {
					return err
				}
			}
			if err := m.apply(archive, mirror.Copy{From: root, To: to}); err != nil {
				return fmt.Errorf("restoring the run %s: %w", run, err)
			}
			return nil
		},
		takes: func(path string) bool {
			return s.inventory.Inert(path) && !slices.Contains(m.Deleted, filepath.ToSlash(path))
		},
	})
}

func unpack(snapshot []byte) (*zip.Reader, *manifest, error) {
	archive, err := zip.NewReader(bytes.NewReader(snapshot), int64(len(snapshot)))
	if err != nil {
		return nil, nil, err
	}
	room := uint64(4 * mostKept) // the manifest too; the reader holds each file to its stated size
	for _, file := range archive.File {
		if file.UncompressedSize64 > room {
			return nil, nil, errors.New("it is larger than any that hotpath writes")
		}
		room -= file.UncompressedSize64
	}
	text, err := fs.ReadFile(archive, manifestName)
	if err != nil {
		return nil, nil, err
	}
	m := new(manifest)
	return archive, m, json.Unmarshal(text, m)
}

// apply makes a copy of the commit into one of the code that was measured.
func (m *manifest) apply(archive *zip.Reader, c mirror.Copy) error {
	root, err := os.OpenRoot(c.To)
	if err != nil {
		return err
	}
	defer root.Close()
	for _, path := range m.Deleted {
		if err := root.RemoveAll(filepath.FromSlash(path)); err != nil {
			return err
		}
	}
	for _, file := range archive.File {
		path, isFile := strings.CutPrefix(file.Name, filesFolder)
		if !isFile {
			continue
		}
		content, err := fs.ReadFile(archive, file.Name)
		if err == nil {
			err = writeUnder(c.To, filepath.FromSlash(path), content, file.Mode().Perm()|0o600)
		}
		if err != nil {
			return err
		}
	}
	for path, sum := range m.Large {
		content, err := fs.ReadFile(os.DirFS(c.From), path)
		if err != nil || checksum(content) != sum {
			return fmt.Errorf("%s was too large to be saved with it, and has changed since: commit the code and use --base", path)
		}
		if err := writeUnder(c.To, filepath.FromSlash(path), content, 0o644); err != nil {
			return err
		}
	}
	return nil
}
