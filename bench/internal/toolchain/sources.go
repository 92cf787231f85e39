package toolchain

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
)

// The go command's rule: no lower-case letter follows the prefix.
var benchmarkName = regexp.MustCompile(`^Benchmark($|\P{Ll})`)

// findBenchmarks reads the names from the source. Asking the test binary would
// run the TestMain of every package, also of those that we have no business with.
func (p *Package) findBenchmarks(testFiles []string) error {
	p.testFiles = map[string][]string{}
	for _, name := range testFiles {
		file, err := parser.ParseFile(token.NewFileSet(), p.Side.Source(filepath.Join(p.Dir, name)), nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		p.testFiles[name] = nil
		for _, decl := range file.Decls {
			f, ok := decl.(*ast.FuncDecl)
			if !ok || f.Recv != nil || !benchmarkName.MatchString(f.Name.Name) {
				continue
			}
			p.testFiles[name] = append(p.testFiles[name], f.Name.Name)
			// A package and its external tests may share a name; one pattern runs both.
			if !slices.Contains(p.Benchmarks, f.Name.Name) {
				p.Benchmarks = append(p.Benchmarks, f.Name.Name)
			}
		}
	}
	return nil
}

// A stamp changes when its file does. It is zero for a file that is not there.
type stamp struct{ size, modified int64 }

// unchanged fails if one of the files has changed since it was first asked about.
func (g *Go) unchanged(files []string) error {
	if changed := g.changedFile(files); changed != "" {
		return fmt.Errorf("%s changed during the run: leave the sources alone until they are compiled", changed)
	}
	return nil
}

// forget drops the stamps of the files in a folder that hotpath itself changes.
func (g *Go) forget(folder string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	maps.DeleteFunc(g.stamps, func(path string, _ stamp) bool {
		_, inside := within(folder, path)
		return inside
	})
}

// changedFile returns one of the files that has changed since it was first
// asked about, if there is one.
func (g *Go) changedFile(files []string) (changed string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, path := range files {
		var now stamp
		if info, err := os.Stat(path); err == nil {
			now = stamp{info.Size(), info.ModTime().UnixNano()}
		}
		if first, seen := g.stamps[path]; !seen {
			g.stamps[path] = now
		} else if first != now {
			changed = path
		}
	}
	return changed
}
