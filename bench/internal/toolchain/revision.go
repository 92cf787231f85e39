package toolchain

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/hotpath/bench/internal/toolchain/gitrev"
	"example.com/hotpath/bench/internal/toolchain/mirror"
)

// At returns the side of a revision of the working tree s. It is a copy of the
// revision, with the files of the working tree that git ignores or that are
// untracked data, so that the two differ in their code alone.
func (s *Side) At(ctx context.Context, ref, name string) (*Side, error) {
	repo, err := gitrev.Open(ctx, s.Dir)
	if err != nil {
		return nil, err
	}
	at := &Side{Name: name, Where: "at " + ref, lacks: map[string]string{}}
	if at.Commit, at.Subject, err = repo.Resolve(ctx, ref); err != nil {
		return nil, err
	}
	inv, err := s.takeInventory(ctx, repo.Root, repo)
	if err != nil {
		return nil, err
	}
	return s.earlier(ctx, at, recipe{
		root: repo.Root, inventory: inv,
		fill: func(to string) error { return repo.Export(ctx, at.Commit, to, s.tool.Scratch) },
		lend: func(path string) bool { return inv.Generated(path) || inv.Data(path) },
	})
}

// earlier completes a side that is an earlier state of the working tree s.
func (s *Side) earlier(ctx context.Context, side *Side, r recipe) (_ *Side, err error) {
	defer func() {
		if err != nil {
			side.Close()
		}
	}()
	lent, err := s.copyInto(ctx, side, r)
	if err != nil {
		return nil, err
	}
	side.shared = slices.DeleteFunc(lent, func(path string) bool { return !r.inventory.Built[path] })
	if err := side.findCounterparts(ctx); err != nil {
		return nil, side.blame(err)
	}
	side.recipe = &r
	if err := side.borrowFunctions(ctx); err != nil {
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

// Beside returns the working tree s as it is to be measured against a copy: itself
// or, if they lie on different file systems, a copy beside the other. A benchmark
// that reads files would otherwise compare the file systems.
func (s *Side) Beside(ctx context.Context, other *Side) (*Side, error) {
	if !slices.ContainsFunc(s.Packages, func(p *Package) bool {
		return other.place(p.Dir) != p.Dir && !mirror.SameFileSystem(p.Dir, other.Dir)
	}) {
		return s, nil
	}
	moved := &Side{Name: s.Name, Where: s.Where, Commit: s.Commit, Dirty: s.Dirty}
	inv := s.inventory
	_, err := s.copyInto(ctx, moved, recipe{root: other.copy.From, inventory: inv, lend: func(path string) bool {
		return inv.Code(path) || inv.Data(path) || steersBuild(path)
	}})
	if err == nil {
		_, err = moved.find(ctx)
	}
	if err == nil {
		err = s.tool.unchanged(s.files())
	}
	if err != nil {
		return nil, fmt.Errorf("copying the working tree to the file system of the temporary folder: %w", err)
	}
	return moved, nil
}
