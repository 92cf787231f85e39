package toolchain

import (
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
)

// listed is the part of `go list -json` that we ask for.
type listed struct {
	ImportPath, Name, Dir string
	Standard              bool
	Imports               []string
	Module                *struct{ GoMod string }
	Error                 *struct{ Err string }

	TestGoFiles, XTestGoFiles                                         []string
	GoFiles, CgoFiles, SFiles, SysoFiles, EmbedFiles                  []string
	CFiles, CXXFiles, MFiles, FFiles, HFiles, SwigFiles, SwigCXXFiles []string
	CgoCPPFLAGS, CgoCFLAGS, CgoCXXFLAGS                               []string
}

func (l *listed) testFiles() []string { return slices.Concat(l.TestGoFiles, l.XTestGoFiles) }

// files returns the paths of what the package is built from, or would be if they existed.
func (l *listed) files() (paths []string) {
	for _, name := range slices.Concat(l.GoFiles, l.CgoFiles, l.SFiles, l.SysoFiles, l.EmbedFiles,
		l.CFiles, l.CXXFiles, l.MFiles, l.FFiles, l.HFiles, l.SwigFiles, l.SwigCXXFiles) {
		if !filepath.IsAbs(name) { // or it is generated
			paths = append(paths, filepath.Join(l.Dir, name))
		}
	}
	if l.Name == "main" {
		paths = append(paths, filepath.Join(l.Dir, "default.pgo"))
	}
	if l.Module != nil && l.Module.GoMod != "" {
		paths = append(paths, l.Module.GoMod, strings.TrimSuffix(l.Module.GoMod, ".mod")+".sum")
	}
	return paths
}

func (s *Side) list(ctx context.Context, flags, patterns []string) ([]*listed, error) {
	var fields []string
	for field := range reflect.TypeFor[listed]().Fields() {
		fields = append(fields, field.Name)
	}
	out, err := s.Go(ctx, slices.Concat([]string{"list", "-e", "-json=" + strings.Join(fields, ",")}, s.BuildFlags(), flags, patterns)...)
	if err != nil {
		return nil, fmt.Errorf("cannot list %s: %w%s", strings.Join(patterns, " "), err, out.Excerpt())
	}
	var all []*listed
	for decoder := json.NewDecoder(strings.NewReader(out.Stdout)); decoder.More(); {
		one := new(listed)
		if err := decoder.Decode(one); err != nil {
			return nil, fmt.Errorf("reading the output of go list: %w", err)
		}
		all = append(all, one)
	}
	return all, nil
}

// find sets the side's packages: those that its patterns match and that have
// benchmarks. It runs nothing of theirs. By import path or pattern, it returns
// why others do not load, and leaves it to the caller whether that matters.
func (s *Side) find(ctx context.Context) (broken map[string]error, err error) {
	matched, err := s.list(ctx, []string{"-find"}, s.patterns)
	if err != nil {
		return nil, err
	}
	s.Packages, broken = nil, map[string]error{}
	for _, m := range matched {
		p := &Package{ImportPath: m.ImportPath, Dir: m.Dir, Side: s, counterpart: m.ImportPath, isMain: m.Name == "main"}
		switch err := p.findBenchmarks(m.testFiles()); {
		case err != nil:
			broken[m.ImportPath] = fmt.Errorf("%s does not compile: %w", m.ImportPath, err)
		case len(p.Benchmarks) > 0: // whatever else is wrong with it, the compiler will say it better
			s.Packages = append(s.Packages, p)
		case m.Error != nil:
			broken[m.ImportPath] = fmt.Errorf("no package: %s", m.Error.Err)
		}
	}
	if len(s.Packages) == 0 {
		return broken, nil
	}
	return broken, s.findSources(ctx)
}

// findSources finds what goes into the test binary of each package.
func (s *Side) findSources(ctx context.Context) error {
	var paths []string
	for _, p := range s.Packages {
		paths = append(paths, p.ImportPath)
	}
	deps, err := s.list(ctx, []string{"-deps", "-test"}, paths)
	if err != nil {
		return err
	}
	byPath, included := map[string]*listed{}, map[string][]string{}
	for _, dep := range deps {
		byPath[dep.ImportPath] = dep
		if s.editable(dep) {
			if included[dep.ImportPath], err = s.trackIncludes(dep); err != nil {
				return err
			}
		}
	}
	for _, p := range s.Packages {
		p.Sources = map[string]string{}
		seen := map[string]bool{}
		// Every binary has the runtime, though none need import it.
		for queue := []string{p.ImportPath + ".test", p.ImportPath, "runtime"}; len(queue) > 0; queue = queue[1:] {
			if dep := byPath[queue[0]]; dep != nil && dep.Dir != "" && !seen[queue[0]] {
				seen[queue[0]] = true
				p.addSource(dep)
				p.files = append(p.files, included[dep.ImportPath]...)
				queue = append(queue, dep.Imports...)
			}
		}
		p.Sources[p.Dir] = p.ImportPath // its external tests and test main share the folder
		p.files = sortedSet(p.files)
		s.tool.changedFile(p.files) // from now on, an edit is noticed
	}
	return nil
}

func (p *Package) addSource(dep *listed) {
	path, _, _ := strings.Cut(dep.ImportPath, " ") // "sort [sort.test]"
	p.Sources[dep.Dir] = path
	p.UsesLibrary = p.UsesLibrary || path == libraryPath
	if dep.Standard {
		return
	}
	p.UsesCgo = p.UsesCgo || len(dep.CgoFiles) > 0
	if p.Side.editable(dep) {
		for _, file := range dep.files() {
			p.files = append(p.files, file, p.Side.Source(file))
		}
	}
}

// editable reports whether a package lies outside Go and the module cache.
func (s *Side) editable(l *listed) bool {
	_, cached := within(s.settings["GOMODCACHE"], l.Dir)
	return !l.Standard && !cached
}
