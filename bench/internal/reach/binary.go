package reach

import (
	"bytes"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/hotpath/bench/internal/toolchain"
)

// A testBinary is that of one package at head, with what the compiler's output
// says of it against the base.
type testBinary struct {
	before, pkg *toolchain.Package // before is nil if the base has none
	base, head  *build
	sources     []*sourceFile

	// incomparable says that the two differ in a way that may affect every
	// benchmark. Then the exposures below are not known.
	incomparable bool
	functions    map[*function]exposure
	benchmarks   map[string]exposure // of each benchmark function
	startUp      exposure            // of what runs whatever the benchmark, such as initialisers and TestMain

	readsSource bool // it may run other programs, or read Go files
	hidesReads  bool // it may open files without package os
}

// mostNewVariables is how many bytes of variables may come or go before the collector's work counts as changed.
const mostNewVariables = 64 << 10

// newTestBinary reads the sources of a package's test binary at head.
func newTestBinary(builds map[*toolchain.Side]*build, before, after *toolchain.Package) (_ *testBinary, err error) {
	t := &testBinary{pkg: after, head: builds[after.Side], incomparable: true}
	if before != nil {
		t.before, t.base = before, builds[before.Side]
	}
	linked := t.head.linked(after.ImportPath)
	t.sources, err = t.head.ownSources(linked)
	t.findInputs(linked)
	return t, err
}

// hasSameSource reports whether the two versions have the same Go files but for
// comments. If no other file differs, that saves compiling them.
func (t *testBinary) hasSameSource(usesPGO bool) bool {
	old, now := t.base.linked(t.before.ImportPath), t.head.linked(t.pkg.ImportPath)
	oldSources, err := t.base.ownSources(old)
	isGo := func(name string) bool { return strings.HasSuffix(name, ".go") }
	_, lacksProfile := os.Stat(filepath.Join(t.pkg.Dir, "default.pgo"))
	// A profile finds its calls by their lines, and C is written in comments.
	commentsMatter := usesPGO || lacksProfile == nil || t.pkg.UsesCgo
	return err == nil && len(t.sources) > 0 &&
		maps.EqualFunc(old, now, func(p, q *goPackage) bool {
			return !slices.ContainsFunc(slices.Concat(p.EmbedFiles, q.EmbedFiles), isGo)
		}) &&
		slices.EqualFunc(oldSources, t.sources, func(a, b *sourceFile) bool {
			return a.name == b.name && (bytes.Equal(a.text, b.text) || !commentsMatter && tokens(a.text) == tokens(b.text))
		})
}

// compareCode compares the two versions, which must have been compiled.
func (t *testBinary) compareCode() error {
	old, now := t.base.linked(t.before.ImportPath), t.head.linked(t.pkg.ImportPath)
	if len(now) == 0 || !maps.EqualFunc(old, now, func(p, q *goPackage) bool {
		return p.Export != "" && q.Export != "" && p.DefaultGODEBUG == q.DefaultGODEBUG && (p.Export == q.Export || !q.Standard) &&
			slices.Equal(t.base.orderedAfter(p), t.head.orderedAfter(q))
	}) {
		return nil
	}
	oldGraph, newGraph := graph{}, graph{}
	for path := range now {
		// An archive that is the same imports only such archives. The main package only lists the tests.
		if old[path].Export == now[path].Export || path == t.pkg.ImportPath+".test" {
			continue
		}
		oldArchive, err := t.base.archive(old[path])
		if err != nil {
			return err
		}
		newArchive, err := t.head.archive(now[path])
		if err != nil || oldArchive.Rest != newArchive.Rest {
			return err
		}
		oldGraph.add(oldArchive)
		newGraph.add(newArchive)
	}
	if growth := newGraph.variableBytes() - oldGraph.variableBytes(); max(growth, -growth) > mostNewVariables {
		return nil
	}
	newGraph.locate(t.sources)
	newGraph.expose(oldGraph)
	t.incomparable, t.functions = false, newGraph.exposures()
	t.findRoots(oldGraph, newGraph)
	return nil
}

// findRoots notes the exposure of the code that nothing in the graph calls.
func (t *testBinary) findRoots(base, head graph) {
	t.benchmarks, t.startUp = map[string]exposure{}, head.initExposure(base)
	for name, n := range head {
		switch function := name[strings.LastIndexByte(name, '.')+1:]; {
		case function == "TestMain" || strings.HasPrefix(function, "_cgoexp_"): // C may call that at any time
			t.startUp = max(t.startUp, n.exposure)
		case strings.HasPrefix(function, "Benchmark"):
			t.benchmarks[function] = max(t.benchmarks[function], n.exposure)
		}
	}
	for name := range base {
		if strings.HasSuffix(name, ".TestMain") && head[name] == nil {
			t.startUp = changed
		}
	}
}

var (
	sourceReaders = []string{"os/exec", "plugin", "go/build", "go/parser"}
	readsSource   = regexp.MustCompile("\\.go[\"`]|StartProcess")
	hidesReads    = regexp.MustCompile(`(syscall|unix|windows)\.(Open|CreateFile|ForkExec)`)
)

// findInputs notes by what ways files other than its own sources could matter to the binary.
func (t *testBinary) findInputs(linked map[string]*goPackage) {
	for _, p := range linked {
		if !p.Standard {
			t.readsSource = t.readsSource || slices.ContainsFunc(p.Imports, func(path string) bool { return slices.Contains(sourceReaders, path) })
			t.hidesReads = t.hidesReads || len(p.CgoFiles) > 0
		}
	}
	for _, file := range t.sources {
		t.readsSource = t.readsSource || readsSource.Match(file.text)
		t.hidesReads = t.hidesReads || hidesReads.Match(file.text)
	}
}

// exposureOf returns the most that a benchmark function can be exposed to changed code.
func (t *testBinary) exposureOf(benchmark string) exposure {
	if t.incomparable {
		return changed
	}
	return max(t.startUp, t.benchmarks[benchmark])
}
