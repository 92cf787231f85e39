package reach

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"example.com/hotpath/bench/internal/toolchain"
)

// A testBinary is that of one package at head, with what the compiler's output
// says of it against the base.
type testBinary struct {
	pkg     *toolchain.Package
	sources []*sourceFile

	// incomparable says that the two differ in a way that may affect every
	// benchmark. Then the exposures below are not known.
	incomparable bool
	functions    map[*function]exposure
	benchmarks   map[string]exposure // of each benchmark function
	startUp      exposure            // of package initialisers and TestMain

	readsSource bool // it may run other programs, or read Go files
	hidesReads  bool // it may open files without package os
}

// mostNewVariables is how many bytes of variables may come or go before the collector's work counts as changed.
const mostNewVariables = 64 << 10

// compareBinaries compares the two versions of a package's test binary. Before is nil if the base has none.
func compareBinaries(builds map[*toolchain.Side]*build, before, after *toolchain.Package) (_ *testBinary, err error) {
	head := builds[after.Side]
	now := head.linked(after.ImportPath)
	t := &testBinary{pkg: after, incomparable: true}
	if t.sources, err = head.ownSources(now); err != nil {
		return nil, err
	}
	if t.findInputs(now); before == nil {
		return t, nil
	}
	base := builds[before.Side]
	old := base.linked(before.ImportPath)
	if len(now) == 0 || !maps.EqualFunc(old, now, func(p, q *goPackage) bool {
		return p.Export != "" && q.Export != "" && p.DefaultGODEBUG == q.DefaultGODEBUG && (p.Export == q.Export || !q.Standard) &&
			slices.Equal(base.orderedAfter(p), head.orderedAfter(q))
	}) {
		return t, nil
	}
	oldGraph, newGraph := graph{}, graph{}
	for path := range now {
		// An archive that is the same imports only such archives. The main package only lists the tests.
		if old[path].Export == now[path].Export || path == after.ImportPath+".test" {
			continue
		}
		oldArchive, err := base.archive(old[path])
		if err != nil {
			return nil, err
		}
		newArchive, err := head.archive(now[path])
		if err != nil || oldArchive.Rest != newArchive.Rest {
			return t, err
		}
		oldGraph.add(oldArchive)
		newGraph.add(newArchive)
	}
	if growth := newGraph.variableBytes() - oldGraph.variableBytes(); max(growth, -growth) > mostNewVariables {
		return t, nil
	}
	newGraph.locate(t.sources)
	newGraph.expose(oldGraph)
	t.incomparable, t.functions = false, newGraph.exposures()
	t.findRoots(oldGraph, newGraph)
	return t, nil
}

// findRoots notes the exposure of the code that nothing in the graph calls.
func (t *testBinary) findRoots(base, head graph) {
	t.benchmarks, t.startUp = map[string]exposure{}, head.initExposure(base)
	for name, n := range head {
		switch function := name[strings.LastIndexByte(name, '.')+1:]; {
		case function == "TestMain":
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
