package reach

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/hotpath/bench/internal/toolchain"
	"example.com/hotpath/bench/internal/toolchain/proc"
)

// Options say how benchmarks are run.
type Options struct {
	CPUs      []int         // the values of GOMAXPROCS; none to leave them to the engine
	TestFlags []string      // as test binaries take them
	Timeout   time.Duration // of one process; zero for none
	Scratch   string        // an absolute folder for temporary files
}

// A watcher builds test binaries that log which functions they enter, and runs
// them. Go's own coverage would leave out test files, and not see files opened.
type watcher struct {
	Options
	folder    string
	functions []*function // by number
	env       []string
	commands  map[*toolchain.Package]proc.Command
}

// newWatcher builds the packages of one side with some files instrumented, so as to watch some of their functions.
func newWatcher(ctx context.Context, b *build, packages []*toolchain.Package, files []*sourceFile, functions []*function, o Options) (w *watcher, err error) {
	w = &watcher{Options: o, functions: functions, commands: map[*toolchain.Package]proc.Command{}}
	if w.folder, err = os.MkdirTemp(o.Scratch, "reach"); err != nil {
		return nil, err
	}
	overlay, err := writeOverlay(b, files, functions, w.folder)
	if err != nil {
		return nil, err
	}
	commands, errs := make([]proc.Command, len(packages)), make([]error, len(packages))
	inParallel(len(packages), func(i int) {
		p, binary := packages[i], filepath.Join(w.folder, fmt.Sprint(i, ".test.exe"))
		flags := slices.Concat(p.Side.BuildFlags(), p.Side.LinkFlags(), []string{"-overlay=" + overlay})
		out, err := p.Side.Go(ctx, slices.Concat([]string{"test", "-c", "-vet=off", "-o", binary}, flags, []string{p.ImportPath})...)
		if err != nil {
			errs[i] = fmt.Errorf("%s does not compile: %w%s", p.ImportPath, err, out.Excerpt())
		}
		commands[i] = p.CommandOf(binary)
	})
	for i, p := range packages {
		w.commands[p] = commands[i]
	}
	return w, errors.Join(errs...)
}

func (w *watcher) close() { _ = os.RemoveAll(w.folder) }

// A trace is what whole processes did: their initialisers, TestMain, some
// benchmarks, and the parents of those.
type trace struct {
	benchmarks []string // those that time something, or have none below them
	entered    map[*function]bool
	counts     map[string]map[int]int // by benchmark and counter, in its last call
	files      []string               // asked for, whether they exist or not
	started    bool                   // another program
}

// Flags that say how long to run each benchmark.
var (
	once  = []string{"-test.benchtime=1x"}
	twice = []string{"-test.benchtime=1x", "-test.count=2"} // the second call finds any caches filled
)

// allProcs returns the values of GOMAXPROCS that the engine may use.
func (w *watcher) allProcs() []int {
	if len(w.CPUs) == 0 {
		return slices.Compact([]int{runtime.GOMAXPROCS(0), 1})
	}
	return w.CPUs
}

// run runs some benchmarks of a package, with all below them, at each GOMAXPROCS. It fails unless all of them ran.
func (w *watcher) run(ctx context.Context, p *toolchain.Package, names, length []string, cpus []int) (*trace, error) {
	log, err := os.CreateTemp(w.folder, "log")
	if err != nil {
		return nil, err
	}
	log.Close()
	defer os.Remove(log.Name())
	t := &trace{entered: map[*function]bool{}, counts: map[string]map[int]int{}}
	for _, procs := range cpus {
		cmd := w.commands[p]
		cmd.Args = slices.Concat(cmd.Args, w.TestFlags, length, []string{"-test.v=test2json", "-test.bench=" + pattern(names)})
		cmd.Env = slices.Concat(cmd.Env, w.env, []string{envLog + "=" + log.Name(), fmt.Sprint("GOMAXPROCS=", procs)})
		cmd.Timeout = w.Timeout
		out, err := cmd.Run(ctx)
		if err != nil {
			out.Stdout = strings.ReplaceAll(out.Stdout, "\x16", "") // the mark of test2json
			return nil, fmt.Errorf("%s: %w%s", names[0], err, out.Excerpt())
		}
		found, err := parseBenchmarks(out.Stdout, names)
		if err != nil {
			return nil, err
		}
		t.benchmarks = append(t.benchmarks, slices.DeleteFunc(found, func(name string) bool { return slices.Contains(t.benchmarks, name) })...)
	}
	return t, t.read(log.Name(), w.functions)
}

// pattern returns the value of -test.bench that selects the names.
func pattern(names []string) string {
	var alternatives []string
	for _, name := range names {
		alternatives = append(alternatives, "^"+strings.ReplaceAll(regexp.QuoteMeta(name), "/", "$/^")+"$")
	}
	return strings.Join(alternatives, "|")
}

var (
	startLine  = regexp.MustCompile(`\x16=== RUN +(Benchmark\S*)`)
	resultLine = regexp.MustCompile(`(?m)^(Benchmark\S*?)(?:-\d+)? *\t *\d+\t`)
)

// parseBenchmarks returns a trace's benchmarks from a process's output, in which all the wanted ones must start.
func parseBenchmarks(output string, wanted []string) ([]string, error) {
	const mostOutput = 8 << 20 // past this, package proc drops the middle
	if len(output) >= mostOutput {
		return nil, fmt.Errorf("%s prints too much", wanted[0])
	}
	var names []string
	isParent := map[string]bool{}
	for _, m := range startLine.FindAllStringSubmatch(output, -1) {
		names = append(names, m[1])
		for i, c := range m[1] {
			if c == '/' {
				isParent[m[1][:i]] = true
			}
		}
	}
	for _, name := range wanted {
		if !slices.Contains(names, name) {
			return nil, fmt.Errorf("%s did not run", name)
		}
	}
	// b.Run("a") and b.Run("a/b") are siblings.
	for _, m := range resultLine.FindAllStringSubmatch(output, -1) {
		isParent[m[1]] = false
	}
	return slices.DeleteFunc(names, func(name string) bool { return isParent[name] }), nil
}

func (t *trace) read(log string, functions []*function) error {
	text, err := os.ReadFile(log)
	for entry := range strings.SplitSeq(string(text), "\x00") {
		switch kind, subject, _ := strings.Cut(entry, " "); kind {
		case "file":
			t.files = append(t.files, subject)
		case "counts":
			t.addCounts(strings.Split(subject, " "))
		case "start":
			t.started = true
		case "enter":
			if i, err := strconv.Atoi(subject); err == nil && i < len(functions) {
				t.entered[functions[i]] = true
			}
		}
	}
	if err == nil && len(t.entered) == 0 { // every benchmark function is watched
		return errors.New("its package lies outside the repository")
	}
	return err
}

// addCounts takes a benchmark's name, and then pairs of a counter and its count.
func (t *trace) addCounts(fields []string) {
	name := fields[0]
	t.counts[name] = map[int]int{}
	for pair := range slices.Chunk(fields[1:], 2) {
		counter, _ := strconv.Atoi(pair[0]) // the logger wrote them
		t.counts[name][counter], _ = strconv.Atoi(pair[len(pair)-1])
	}
}

// isBenchmark reports whether a function is declared as a benchmark.
func (f *function) isBenchmark() bool {
	return f.file.isTest() && strings.HasPrefix(f.name, "Benchmark")
}

// workers is how many processes run at once. Each may need much memory.
func workers() int { return min(runtime.GOMAXPROCS(0), 4) }

func inParallel(count int, do func(i int)) {
	var group errgroup.Group
	group.SetLimit(workers())
	for i := range count {
		group.Go(func() error { do(i); return nil })
	}
	_ = group.Wait() // none fails
}
