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

// A benchmark is usually written with the change that it is to judge. An earlier
// side therefore gets a copy of the working tree's benchmarks that it lacks. They
// are built in a second copy of the side, its host, so that its own benchmarks
// keep its own test files.

// addNewFunctions gives an earlier side the benchmark functions that it lacks, where they compile.
func (s *Side) addNewFunctions(ctx context.Context) error {
	for _, own := range s.copy.tree.Packages {
		missing := slices.DeleteFunc(slices.Clone(own.Benchmarks), func(function string) bool { return s.holder(own.ImportPath, function) != nil })
		if dir := s.place(own.Dir); len(missing) == 0 || dir == own.Dir || !holdsGo(dir) || s.lacks[own.ImportPath] != "" {
			continue
		}
		// It takes as little as will do: the files that declare them, or else all the package's tests.
		declaring := slices.DeleteFunc(own.testNames(), func(name string) bool {
			return !slices.ContainsFunc(own.testFiles[name], func(function string) bool { return slices.Contains(missing, function) })
		})
		p, err := s.withTests(ctx, own, declaring)
		if p == nil && err == nil {
			p, err = s.withTests(ctx, own, nil)
		}
		switch {
		case err != nil:
			return err
		case p == nil:
			s.lacks[own.ImportPath] = "it is new, and does not compile"
		default:
			p.Benchmarks, s.Packages = missing, append(s.Packages, p)
		}
	}
	return nil
}

// WithNewTests returns an earlier side's package as it is with the tests of the
// working tree, for the sub-benchmarks of a function that it lacks. It is nil where
// there are no other tests to try, or they do not compile. Calls must not be concurrent.
func (p *Package) WithNewTests(ctx context.Context, function string) (_ *Package, err error) {
	s := p.Side
	if s.recipe == nil {
		return nil, nil
	}
	if own := s.copy.tree.holder(p.counterpart, function); own != nil && !p.newTestsTried {
		p.newTestsTried = true
		p.withNewTests, err = s.withTests(ctx, own, nil)
	}
	return p.withNewTests, err
}

// NoteNew has the report say that a sub-benchmark is measured in the result of WithNewTests.
func (p *Package) NoteNew(name string) { p.newCases = append(p.newCases, name) }

func (p *Package) testNames() []string { return slices.Sorted(maps.Keys(p.testFiles)) }

// withTests compiles the side's version of a package of the working tree with some
// of that package's test files or, if names is nil, with all of them and none of
// its own. The result is nil if that does not compile.
func (s *Side) withTests(ctx context.Context, own *Package, names []string) (*Package, error) {
	if s.host == nil {
		s.host = &Side{Name: s.Name, Where: s.Where, Commit: s.Commit, moved: s.moved}
		r := *s.recipe
		r.takes = func(path string) bool { return s.recipe.takes(path) || mirror.InTestdata(path) } // a new benchmark may bring its inputs
		if _, err := s.copy.tree.copyInto(ctx, s.host, r); err != nil {
			return nil, err
		}
	}
	if names == nil {
		names = own.testNames()
		if err := s.host.copy.removeTests(s.host.place(own.Dir)); err != nil {
			return nil, err
		}
	}
	p, err := s.host.compileWith(ctx, own, names)
	if _, broken := errors.AsType[*BuildError](err); broken {
		return nil, ctx.Err()
	}
	return p, err
}

// compileWith puts test files of a package of the working tree into the copy s, and compiles them there.
func (s *Side) compileWith(ctx context.Context, own *Package, names []string) (*Package, error) {
	dir := s.place(own.Dir)
	for _, name := range names {
		source := own.Side.Source(filepath.Join(own.Dir, name))
		text, err := os.ReadFile(source)
		if err == nil { // after an edit, the sides would run different benchmarks
			err = s.tool.unchanged([]string{source})
		}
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
	p.counterpart, p.copiedTests = own.ImportPath, names
	return p, p.Link(ctx, 0)
}

// removeTests removes the test files from a folder of a copy.
func (c *treeCopy) removeTests(dir string) error {
	top, err := os.OpenRoot(c.To) // follows no link out of the copy
	if err != nil {
		return err
	}
	defer top.Close()
	rel, _ := within(c.To, dir)
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if isTest, _ := filepath.Match("*_test.go", entry.Name()); isTest {
			err = errors.Join(err, top.Remove(filepath.Join(rel, entry.Name())))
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
