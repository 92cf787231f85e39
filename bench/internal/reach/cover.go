package reach

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"example.com/hotpath/bench/internal/profile/stack"
	"example.com/hotpath/bench/internal/profile/store"
	"example.com/hotpath/bench/internal/toolchain"
)

// A Function is one that the user's packages declare, outside their tests. Its literals count as part of it.
type Function struct {
	Name string // such as "cbor.(*decoder).parse"
	Path string // of its file
	Line int
	Run  bool // by one operation of some benchmark, or by its set-up

	source *function
}

// A Coverage says which of the user's functions their benchmarks run.
type Coverage struct {
	Functions []*Function // in the order of the source
	Failures  []error     // of benchmarks, whose functions may be missed

	watcher *watcher
	runs    []coverRun
	byName  map[string][]*Function // as profiles spell it
}

// A coverRun is a benchmark that ran.
type coverRun struct {
	pkg   *toolchain.Package
	name  string
	trace *trace
}

// Cover runs one operation of each benchmark of a side. Patterns name the packages whose functions count.
func Cover(ctx context.Context, side *toolchain.Side, patterns []string, o Options) (*Coverage, error) {
	b := newBuild(side)
	if err := b.list(ctx, patterns...); err != nil {
		return nil, err
	}
	matched := map[string]*goPackage{}
	for name, p := range b.packages {
		if !p.DepOnly {
			matched[name] = p
		}
	}
	files, err := b.ownSources(matched)
	if err != nil {
		return nil, err
	}
	if len(files) == 0 {
		return nil, fmt.Errorf("%s lies outside this repository: run hotpath cover in a checkout of it", strings.Join(patterns, " "))
	}
	c := &Coverage{byName: map[string][]*Function{}}
	if c.watcher, err = newWatcher(ctx, b, side.Packages, files, c.declare(files), o); err != nil {
		return nil, err
	}
	var functions []coverRun
	for _, p := range side.Packages {
		for _, name := range p.Benchmarks {
			functions = append(functions, coverRun{pkg: p, name: name})
		}
	}
	c.runs = c.runOnce(ctx, functions)
	for _, f := range c.Functions {
		f.Run = slices.ContainsFunc(c.runs, func(r coverRun) bool { return r.trace.entered[f.source] })
	}
	return c, ctx.Err()
}

// declare notes the user's functions, and returns those to watch.
func (c *Coverage) declare(files []*sourceFile) (watched []*function) {
	files = slices.SortedFunc(slices.Values(files), func(a, b *sourceFile) int { return cmp.Compare(a.path, b.path) })
	for _, file := range slices.Compact(files) { // a package is listed with and without its tests
		for _, f := range file.functions {
			if f.isBenchmark() {
				watched = append(watched, f)
			}
			if file.isTest() || f.name == "" {
				continue
			}
			declared := &Function{Name: f.qualifiedName(), Path: file.path, Line: f.line, source: f}
			c.Functions, watched = append(c.Functions, declared), append(watched, f)
			if f.name == "init" { // in a profile, literals outside functions bear its name
				continue
			}
			prefixes := []string{file.importPath}
			if file.pkg == "main" { // it has its import path only in a test binary
				prefixes = append(prefixes, "main")
			}
			for _, prefix := range prefixes {
				c.byName[prefix+"."+f.name] = append(c.byName[prefix+"."+f.name], declared)
			}
		}
	}
	return watched
}

// runOnce gives the runs their traces, and returns those that did not fail.
func (c *Coverage) runOnce(ctx context.Context, runs []coverRun) []coverRun {
	errs := make([]error, len(runs))
	inParallel(len(runs), func(i int) {
		runs[i].trace, errs[i] = c.watcher.run(ctx, runs[i].pkg, []string{runs[i].name}, once, c.watcher.allProcs())
	})
	c.noteFailures(errs)
	var done []coverRun
	for i, r := range runs {
		if errs[i] == nil {
			done = append(done, r)
		}
	}
	return done
}

func (c *Coverage) noteFailures(errs []error) {
	c.Failures = append(c.Failures, slices.DeleteFunc(slices.Clone(errs), func(err error) bool { return err == nil })...)
}

// A HotFunction is a function with its share of a profile. That includes what
// it calls, but for the user's other functions.
type HotFunction struct {
	*Function
	Share    float64
	Spenders []Spender // most first; filled by FindSpenders
}

// A Spender is a benchmark, with the share of its own profile that a function has.
type Spender struct {
	Benchmark string
	Share     float64
}

// Hot returns the user's functions in a profile, the hottest first.
func (c *Coverage) Hot(p *store.Foreign) (hot []*HotFunction) {
	costs, total := map[*Function]float64{}, 0.0
	for _, s := range p.Stacks {
		total += p.Weight(s)
		for _, frame := range slices.Backward(s.Frames) {
			if f := c.declaration(frame); f != nil {
				costs[f] += p.Weight(s)
				break
			}
		}
	}
	for _, f := range c.Functions {
		if costs[f] > 0 {
			hot = append(hot, &HotFunction{Function: f, Share: costs[f] / total})
		}
	}
	slices.SortStableFunc(hot, func(a, b *HotFunction) int { return cmp.Compare(b.Share, a.Share) })
	return hot
}

// declaration returns the user's function in which a frame lies, if any. It goes
// by name, since the profile may be of another revision.
func (c *Coverage) declaration(frame stack.Frame) *Function {
	name := strings.NewReplacer("[...]", "", "%2e", ".").Replace(frame.Function)
	// A literal or a loop's body has a suffix, as in F.func1 and F-range1.
	for end := len(name); end > 0; end = strings.LastIndexAny(name[:end], ".-") {
		namesakes := c.byName[name[:end]]
		for _, f := range namesakes { // in several commands
			if strings.HasSuffix(filepath.ToSlash(f.Path), path.Base(path.Dir(frame.File))+"/"+path.Base(frame.File)) {
				return f
			}
		}
		if len(namesakes) > 0 {
			return namesakes[0]
		}
	}
	return nil
}

// FindSpenders profiles each benchmark that runs one of the functions, briefly.
func (c *Coverage) FindSpenders(ctx context.Context, hot []*HotFunction, kind store.Kind, progress io.Writer) error {
	isCold := func(r coverRun) bool {
		return !slices.ContainsFunc(hot, func(f *HotFunction) bool { return r.trace.entered[f.source] })
	}
	var parts []coverRun
	for _, r := range slices.DeleteFunc(slices.Clone(c.runs), isCold) {
		for _, name := range r.trace.benchmarks {
			parts = append(parts, coverRun{pkg: r.pkg, name: name})
		}
	}
	if parts = slices.DeleteFunc(c.runOnce(ctx, parts), isCold); len(parts) == 0 {
		return ctx.Err()
	}
	const total, shortest = 15 * time.Second, 200 * time.Millisecond // a CPU profile has a sample every 10 ms
	length := min(max(total*time.Duration(workers())/time.Duration(len(parts)), shortest), time.Second)
	fmt.Fprintln(progress, "Profiling the benchmarks that run them:", len(parts))
	profiles, errs := make([]*store.Foreign, len(parts)), make([]error, len(parts))
	inParallel(len(parts), func(i int) {
		profiles[i], errs[i] = c.profile(ctx, parts[i], kind, length, filepath.Join(c.watcher.folder, fmt.Sprint(i, ".pprof")))
	})
	c.noteFailures(errs)
	spenders := map[*Function][]Spender{}
	for i, p := range profiles {
		if p != nil {
			for _, f := range c.Hot(p) {
				spenders[f.Function] = append(spenders[f.Function], Spender{parts[i].name, f.Share})
			}
		}
	}
	for _, f := range hot {
		f.Spenders = slices.SortedStableFunc(slices.Values(spenders[f.Function]), func(a, b Spender) int { return cmp.Compare(b.Share, a.Share) })
	}
	return ctx.Err()
}

// profile profiles a benchmark in the ordinary binary. The result is nil if it has no samples.
func (c *Coverage) profile(ctx context.Context, r coverRun, kind store.Kind, length time.Duration, file string) (*store.Foreign, error) {
	flag := map[store.Kind]string{store.CPUProfile: "-test.cpuprofile=", store.HeapProfile: "-test.memprofile="}[kind]
	cmd, err := r.pkg.Command(ctx, 0, slices.Concat(c.watcher.TestFlags,
		[]string{"-test.bench=" + pattern([]string{r.name}), "-test.benchtime=" + length.String(), flag + file})...)
	if err != nil {
		return nil, err
	}
	cmd.Env, cmd.Timeout = append(cmd.Env, "GOMAXPROCS=1"), c.watcher.Timeout
	if out, err := cmd.Run(ctx); err != nil {
		return nil, fmt.Errorf("%s: %w%s", r.name, err, out.Excerpt())
	}
	p, _ := store.ReadForeign(file) // one that skips or sleeps has no samples
	if p != nil {
		p.InUse = false // little is live once a benchmark has ended
	}
	return p, nil
}
