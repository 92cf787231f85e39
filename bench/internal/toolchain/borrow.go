package toolchain

import (
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"example.com/hotpath/bench/internal/toolchain/mirror"
)

// lendBenchmarks gives an earlier side the benchmarks that only the working tree
// s has, where they compile: one is usually written with the change that it is
// to judge. They get a second copy of the side, so that its own benchmarks are
// still built from its own test files.
func (s *Side) lendBenchmarks(ctx context.Context, side *Side, r recipe) error {
	var wanting []*Package
	for _, own := range s.Packages {
		if dir := side.place(own.Dir); dir != own.Dir && holdsGo(dir) && side.lacks[own.ImportPath] == "" && len(side.missing(own)) > 0 {
			wanting = append(wanting, own)
		}
	}
	if len(wanting) == 0 {
		return nil
	}
	host := &Side{Name: side.Name, Where: side.Where, Commit: side.Commit}
	side.host = host
	lend := r.lend
	r.lend = func(path string) bool { return lend(path) || mirror.InTestdata(path) } // a new benchmark may bring its inputs
	if _, err := s.copyInto(ctx, host, r); err != nil {
		return err
	}
	for _, own := range wanting {
		p, err := host.borrow(ctx, own, side.missing(own))
		if _, broken := errors.AsType[*BuildError](err); broken && ctx.Err() == nil {
			side.lacks[own.ImportPath] = "it is new, and does not compile"
			continue
		}
		if err != nil {
			return err
		}
		side.Packages = append(side.Packages, p)
	}
	return nil
}

// missing returns the benchmarks of a package of the working tree that the side lacks.
func (s *Side) missing(own *Package) []string {
	return slices.DeleteFunc(slices.Clone(own.Benchmarks), func(function string) bool { return s.holder(own.ImportPath, function) != nil })
}

// borrow compiles benchmarks of the working tree in the copy s. It takes as
// little as will do: the files that declare them, or else all the package's tests.
func (s *Side) borrow(ctx context.Context, own *Package, functions []string) (*Package, error) {
	all := slices.Sorted(maps.Keys(own.testFiles))
	declaring := slices.DeleteFunc(slices.Clone(all), func(name string) bool {
		return !slices.ContainsFunc(own.testFiles[name], func(f string) bool { return slices.Contains(functions, f) })
	})
	p, err := s.compileWith(ctx, own, declaring)
	if _, broken := errors.AsType[*BuildError](err); broken {
		if err := removeTests(s.place(own.Dir)); err != nil {
			return nil, err
		}
		p, err = s.compileWith(ctx, own, all)
	}
	if err != nil {
		return nil, err
	}
	p.Benchmarks = functions
	return p, nil
}

// compileWith puts test files of a package of the working tree into the copy s, and compiles them there.
func (s *Side) compileWith(ctx context.Context, own *Package, names []string) (*Package, error) {
	dir := s.place(own.Dir)
	for _, name := range names {
		text, err := os.ReadFile(own.Side.Source(filepath.Join(own.Dir, name)))
		if err == nil {
			rel, _ := within(s.copy.To, filepath.Join(dir, name))
			err = writeUnder(s.copy.To, rel, text, 0o644)
		}
		if err != nil {
			return nil, err
		}
	}
	s.tool.forget(dir)
	s.patterns = []string{dir}
	if _, err := s.find(ctx); err != nil || len(s.Packages) == 0 {
		return nil, s.blame(errors.Join(errors.New(own.ImportPath+" does not load"), err))
	}
	p := s.Packages[0]
	p.counterpart, p.borrowed = own.ImportPath, names
	return p, p.Link(ctx, 0)
}

func removeTests(dir string) error {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if isTest, _ := filepath.Match("*_test.go", entry.Name()); isTest {
			err = errors.Join(err, os.Remove(filepath.Join(dir, entry.Name())))
		}
	}
	return err
}

// writeUnder replaces a file below a folder. It follows no link, which could lead to the user's files.
func writeUnder(folder, path string, content []byte, mode os.FileMode) error {
	root, err := os.OpenRoot(folder)
	if err != nil {
		return err
	}
	defer root.Close()
	if err := errors.Join(root.RemoveAll(path), root.MkdirAll(filepath.Dir(path), 0o755)); err != nil {
		return err
	}
	return root.WriteFile(path, content, mode)
}
