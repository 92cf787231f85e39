package toolchain

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/toolchain/mirror"
)

// At returns the side of a revision of the working tree s. It is a copy of the
// revision, with the files of the working tree that git ignores or that are
// untracked data, so that the two differ in their code alone.
func (s *Side) At(ctx context.Context, ref, name string) (*Side, error) {
	if s.repo == nil {
		return nil, s.noRepo
	}
	commit, subject, err := s.repo.Resolve(ctx, ref)
	if err != nil {
		return nil, err
	}
	at := &Side{Name: name, Where: "at " + ref, Commit: commit, Subject: subject, lacks: map[string]string{}}
	return s.earlier(ctx, at, recipe{
		fill:  func(to string) error { return s.export(ctx, at, to) },
		takes: func(path string) bool { return s.inventory.Generated(path) || s.inventory.Data(path) },
	})
}

// export checks out the commit of a side of the working tree s.
func (s *Side) export(ctx context.Context, side *Side, to string) error {
	missing, err := s.repo.Export(ctx, side.Commit, to, s.tool.Scratch)
	if len(missing) > 0 {
		side.warnings = append(side.warnings, record.Warning{
			Message: fmt.Sprintf("Git LFS has not fetched %s for commit %.12s, so a benchmark that reads it fails there and is not compared", listSome(missing), side.Commit),
			Advice:  "run `git lfs fetch origin " + side.Commit + "`",
		})
	}
	return err
}

// earlier completes a side that is an earlier state of the working tree s.
func (s *Side) earlier(ctx context.Context, side *Side, r recipe) (_ *Side, err error) {
	defer func() {
		if err != nil {
			side.Close()
		}
	}()
	taken, err := s.copyInto(ctx, side, r)
	if err != nil {
		return nil, err
	}
	side.shared = slices.DeleteFunc(taken, func(path string) bool { return !s.inventory.Built[path] })
	side.findMoved()
	if err := side.findCounterparts(ctx); err != nil {
		return nil, side.blame(err)
	}
	side.recipe = &r
	if err := side.addNewFunctions(ctx); err != nil {
		return nil, err
	}
	return side, nil
}

// findCounterparts finds the packages of a copy. That one of the working tree's
// is not there yet is no error; that it is there and does not load, is.
func (s *Side) findCounterparts(ctx context.Context) error {
	tree := s.copy.tree
	if !slices.ContainsFunc(tree.Packages, func(own *Package) bool { return holdsGo(s.place(own.Dir)) }) {
		return nil // its go.mod may be missing too
	}
	broken, err := s.find(ctx)
	if err != nil {
		return err
	}
	for _, own := range tree.Packages {
		dir := s.place(own.Dir)
		// A package is matched by its folder first, since a module may be renamed, as for a new major version.
		i := slices.IndexFunc(s.Packages, func(p *Package) bool { return p.Dir == dir })
		switch {
		case s.lacks[own.ImportPath] != "":
			s.Packages = slices.DeleteFunc(s.Packages, func(p *Package) bool { return p.Dir == dir })
		case i >= 0 && dir == own.Dir: // it would be compared with itself
			s.Packages = slices.Delete(s.Packages, i, i+1)
			s.lacks[own.ImportPath] = "its package lies outside the repository, and so has no version"
		case i >= 0:
			s.Packages[i].counterpart = own.ImportPath
		case !holdsGo(dir):
		case broken[own.ImportPath] != nil && !strings.Contains(broken[own.ImportPath].Error(), "build constraints exclude all"):
			return broken[own.ImportPath]
		}
	}
	return nil
}

func holdsGo(dir string) bool {
	entries, _ := os.ReadDir(dir)
	return slices.ContainsFunc(entries, func(e os.DirEntry) bool { return filepath.Ext(e.Name()) == ".go" })
}

// Beside returns a copy of the working tree s, to be measured against another copy.
// The two then differ neither in their file system, nor in the length of their
// paths, nor in what lies around them.
func (s *Side) Beside(ctx context.Context, other *Side) (*Side, error) {
	head := &Side{Name: s.Name, Where: s.Where, Commit: s.Commit, Dirty: s.Dirty}
	_, err := s.copyInto(ctx, head, recipe{takes: func(path string) bool {
		// Without its go.mod, an ignored module is used where it is, as the other copy uses it.
		if filepath.Base(path) == "go.mod" && !s.inventory.Tracked[path] && mirror.Under(path, s.inventory.Ignored) && !mirror.InTestdata(path) {
			_, err := os.Stat(filepath.Join(other.copy.To, path))
			return err == nil
		}
		return true
	}})
	if err == nil {
		_, err = head.find(ctx)
	}
	if err == nil {
		err = s.tool.unchanged(s.files())
	}
	if err != nil {
		return nil, fmt.Errorf("copying the working tree to the temporary folder: %w", err)
	}
	return head, nil
}
