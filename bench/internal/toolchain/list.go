package toolchain

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// libraryPath is the import path of the bench library.
const libraryPath = "example.com/hotpath/bench"

// ErrNoPackage is the error of a pattern that names no package.
var ErrNoPackage = errors.New("no package")

// listed is the part of `go list -json` that we ask for.
type listed struct {
	ImportPath, Dir           string
	TestGoFiles, XTestGoFiles []string
	Error                     *struct{ Err string }
}

// List returns the packages that match the patterns, as seen from dir, and
// have test files. A pattern that names no package is an error.
func (g *Go) List(ctx context.Context, dir string, patterns ...string) ([]*Package, error) {
	matched, err := g.list(ctx, dir, nil, patterns)
	if err != nil {
		return nil, err
	}
	if len(matched) == 0 {
		return nil, fmt.Errorf("%w: %s matches none", ErrNoPackage, strings.Join(patterns, " "))
	}
	probe := g.probeFlags(ctx, dir)
	var packages []*Package
	for _, m := range matched {
		hasTests := len(m.TestGoFiles)+len(m.XTestGoFiles) > 0
		if m.Error != nil && !hasTests { // otherwise the compiler will say it better
			return nil, fmt.Errorf("%w: %s", ErrNoPackage, m.Error.Err)
		}
		if !hasTests {
			continue
		}
		p := &Package{ImportPath: m.ImportPath, Dir: m.Dir, tool: g, from: dir, probe: probe, binaries: make([]string, len(g.LayoutSeeds))}
		if err := p.findSources(ctx); err != nil {
			return nil, err
		}
		packages = append(packages, p)
	}
	return packages, nil
}

func (p *Package) findSources(ctx context.Context) error {
	deps, err := p.tool.list(ctx, p.from, []string{"-deps", "-test"}, []string{p.ImportPath})
	if err != nil {
		return err
	}
	p.Sources = map[string]string{}
	for _, dep := range deps {
		path, _, _ := strings.Cut(dep.ImportPath, " ") // "sort [sort.test]"
		p.UsesLibrary = p.UsesLibrary || path == libraryPath
		p.Sources[dep.Dir] = path
	}
	delete(p.Sources, "")
	p.Sources[p.Dir] = p.ImportPath // its external tests and test main share the folder
	return nil
}

func (g *Go) list(ctx context.Context, dir string, flags, patterns []string) ([]listed, error) {
	args := slices.Concat([]string{"list", "-e", "-buildvcs=false", "-json=ImportPath,Dir,TestGoFiles,XTestGoFiles,Error"}, g.tagFlags(), flags, patterns)
	out, err := g.Run(ctx, dir, args...)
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
