package toolchain

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// errNoPackage is the error of a pattern that names no package.
var errNoPackage = errors.New("no package")

// listed is the part of `go list -json` that we ask for.
type listed struct {
	ImportPath, Dir                     string
	TestGoFiles, XTestGoFiles, CgoFiles []string
	Standard                            bool
	Module                              *struct {
		Version string
		Replace *struct{}
	}
	Error *struct{ Err string }
}

// find returns the packages that match the patterns and
// have benchmarks. It runs nothing of theirs. A pattern that names no package is an error.
func (s *Side) find(ctx context.Context, patterns ...string) ([]*Package, error) {
	matched, err := s.list(ctx, nil, patterns)
	if err != nil {
		return nil, err
	}
	if len(matched) == 0 {
		return nil, fmt.Errorf("%w: %s matches none", errNoPackage, strings.Join(patterns, " "))
	}
	var packages []*Package
	for _, m := range matched {
		testFiles := slices.Concat(m.TestGoFiles, m.XTestGoFiles)
		if m.Error != nil && len(testFiles) == 0 { // otherwise the compiler will say it better
			return nil, fmt.Errorf("%w: %s", errNoPackage, m.Error.Err)
		}
		benchmarks, err := findBenchmarks(m.Dir, testFiles)
		if err != nil {
			return nil, fmt.Errorf("%s does not compile: %w", m.ImportPath, err)
		}
		if len(benchmarks) == 0 {
			continue
		}
		p := &Package{
			ImportPath: m.ImportPath, Dir: m.Dir, Benchmarks: benchmarks,
			Side: s,
		}
		if err := p.findSources(ctx); err != nil {
			return nil, err
		}
		packages = append(packages, p)
	}
	return packages, nil
}

func (p *Package) findSources(ctx context.Context) error {
	deps, err := p.Side.list(ctx, []string{"-deps", "-test"}, []string{p.ImportPath})
	if err != nil {
		return err
	}
	p.Sources = map[string]string{}
	for _, dep := range deps {
		path, _, _ := strings.Cut(dep.ImportPath, " ") // "sort [sort.test]"
		p.UsesLibrary = p.UsesLibrary || path == libraryPath
		p.UsesCgo = p.UsesCgo || !dep.Standard && len(dep.CgoFiles) > 0
		p.Sources[dep.Dir] = path
		if !dep.Standard && (dep.Module == nil || dep.Module.Version == "" || dep.Module.Replace != nil) {
			p.editable = append(p.editable, dep.Dir)
		}
	}
	p.stamps = stampSources(p.editable)
	delete(p.Sources, "")
	p.Sources[p.Dir] = p.ImportPath // its external tests and test main share the folder
	return nil
}

func (s *Side) list(ctx context.Context, flags, patterns []string) ([]listed, error) {
	args := slices.Concat([]string{"list", "-e", "-buildvcs=false", "-json=ImportPath,Dir,TestGoFiles,XTestGoFiles,CgoFiles,Standard,Module,Error"}, s.BuildFlags(), flags, patterns)
	out, err := s.Go(ctx, args...)
	if err != nil {
		return nil, fmt.Errorf("cannot list %s: %w%s", strings.Join(patterns, " "), err, out.Excerpt())
	}
	var all []listed
	for decoder := json.NewDecoder(strings.NewReader(out.Stdout)); decoder.More(); {
		var one listed
		if err := decoder.Decode(&one); err != nil {
			return nil, fmt.Errorf("reading the output of go list: %w", err)
		}
		all = append(all, one)
	}
	return all, nil
}
