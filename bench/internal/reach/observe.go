package reach

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"example.com/hotpath/bench/internal/harness/wire"
	"example.com/hotpath/bench/internal/toolchain"
)

// A benchmark whose first operation misses the change may meet it in a later one.
// It is watched for as long as `go test` would time it. If there are too many for
// watchTotal they get less, down to a floor, and those that are only indirectly
// exposed give way first.
const (
	longestWatch  = time.Second
	shortestWatch = 50 * time.Millisecond
	directWeight  = 5

	watchedTogether = 4 // in one process, to save on the set-up of their parents
)

var watchTotal = 8 * time.Second // tests shorten it

// A part is a benchmark that is judged by itself: as a rule, one with none below it.
type part struct {
	name     string
	subject  *subject
	once     *trace   // of single operations, without its siblings
	longer   *trace   // of a longer run
	exposure exposure // as far as is known
	cleared  bool
}

// observe runs the benchmarks at head, and clears those that stay away from the change.
func (a *analysis) observe(ctx context.Context, subjects []*subject, limit time.Duration, o Options) error {
	packages, files, functions := a.toWatch(subjects)
	w, err := newWatcher(ctx, subjects[0].binary.head, packages, files, functions, o)
	if err != nil {
		return err
	}
	defer w.close()
	// A library comparison runs other code under the engine than under go test, so it is left to be measured.
	w.env = []string{wire.EnvSkip + "=1"}
	w.Timeout = min(cmp.Or(o.Timeout, limit), limit/3) // so that one that hangs leaves time for the others
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()

	inParallel(len(subjects), func(i int) { a.runWhole(ctx, w, subjects[i]) })
	parts := partsOf(subjects)
	inParallel(len(parts), func(i int) { a.runAlone(ctx, w, parts[i]) })
	for _, s := range subjects {
		if s.sharesState(ctx, w) {
			s.parts = []*part{{name: s.Function, subject: s, once: s.whole, exposure: a.exposureOf(s, s.whole)}}
		}
	}
	groups, unit := planWatch(partsOf(subjects))
	inParallel(len(groups), func(i int) { a.runLonger(ctx, w, groups[i], unit) })

	for _, s := range subjects {
		for _, p := range s.parts {
			if p.cleared {
				a.clear(s, p.name, whyNotRun)
			}
		}
		if len(s.parts) > 0 && a.exposureOf(s, s.whole) < changed && !slices.ContainsFunc(s.parts, func(p *part) bool { return !p.cleared }) {
			a.clear(s, s.Function, whyNotRun)
		}
	}
	return nil
}

func partsOf(subjects []*subject) (parts []*part) {
	for _, s := range subjects {
		parts = append(parts, s.parts...)
	}
	return parts
}

// toWatch returns the packages and the files of the subjects, and those functions
// whose entry tells something. Logging it keeps a function from being inlined.
func (a *analysis) toWatch(subjects []*subject) (packages []*toolchain.Package, files []*sourceFile, functions []*function) {
	seen, watched := map[*testBinary]bool{}, map[*function]bool{}
	for _, s := range subjects {
		t := s.binary
		if seen[t] {
			continue
		}
		if seen[t] = true; !slices.Contains(packages, t.pkg) {
			packages = append(packages, t.pkg)
		}
		files = append(files, t.sources...)
		edited := map[*function]bool{}
		for _, f := range a.diff.edited {
			edited[a.compiledAs(t, f)] = true
		}
		for _, file := range t.sources {
			for _, f := range file.functions {
				if !watched[f] && (t.functions[f] > indirect || edited[f] || f.isBenchmark()) {
					watched[f], functions = true, append(functions, f)
				}
			}
		}
	}
	return packages, files, functions
}

// runWhole finds the parts of a benchmark function.
func (a *analysis) runWhole(ctx context.Context, w *watcher, s *subject) {
	t, err := w.run(ctx, s.binary.pkg, []string{s.Function}, twice, w.allProcs())
	if err != nil || slices.ContainsFunc(t.benchmarks, func(name string) bool { return strings.Contains(name, "/"+wire.SubBenchmark) }) {
		return
	}
	switch s.whole = t; {
	case !a.isClearable(s) || s.allRunTheChange():
	case a.exposureOf(s, t) == unreachable:
		a.clear(s, s.Function, whyNotRun)
	default:
		for _, name := range t.benchmarks {
			s.parts = append(s.parts, &part{name: name, subject: s, exposure: changed})
		}
	}
}

// allRunTheChange reports whether each benchmark in the whole trace entered a
// changed function, which saves running them alone.
func (s *subject) allRunTheChange() bool {
	var entries []int
	for f := range s.whole.entered {
		if s.binary.functions[f] == changed {
			entries = append(entries, f.file.counter(f.block))
		}
	}
	return !slices.ContainsFunc(s.whole.benchmarks, func(name string) bool {
		return !slices.ContainsFunc(entries, func(counter int) bool { return s.whole.counts[name][counter] > 0 })
	})
}

// runAlone runs a part in a process of its own, since an earlier sibling could have
// done some of its work for it, such as filling a cache.
func (a *analysis) runAlone(ctx context.Context, w *watcher, p *part) {
	s := p.subject
	if p.once = s.whole; len(s.parts) > 1 {
		var err error
		if p.once, err = w.run(ctx, s.binary.pkg, []string{p.name}, twice, w.allProcs()); err != nil {
			return
		}
	}
	p.exposure = a.exposureOf(s, p.once)
	p.cleared = p.exposure == unreachable
}

// sharesState reports whether a part does more after its earlier siblings than
// alone, as when it reads what one of them wrote. They then stand or fall together.
func (s *subject) sharesState(ctx context.Context, w *watcher) bool {
	const tries = 3 // counts vary by chance too, as with the order of a map
	if len(s.parts) < 2 {
		return false
	}
	suspects := slices.DeleteFunc(slices.Clone(s.parts), func(p *part) bool { return p.once != nil && !p.doesMore(s.whole, p.once) })
	for try := 1; try < tries && len(suspects) > 0; try++ {
		whole, err := w.run(ctx, s.binary.pkg, []string{s.Function}, twice, w.allProcs())
		if err != nil {
			return true
		}
		suspects = slices.DeleteFunc(suspects, func(p *part) bool {
			alone, err := w.run(ctx, s.binary.pkg, []string{p.name}, twice, w.allProcs())
			return p.once != nil && err == nil && !p.doesMore(whole, alone)
		})
	}
	return len(suspects) > 0
}

func (p *part) doesMore(inOrder, alone *trace) bool {
	for counter, count := range inOrder.counts[p.name] {
		if 2*count > 3*alone.counts[p.name][counter] {
			return true
		}
	}
	return inOrder.counts[p.name] == nil
}

// planWatch groups the parts that are still in doubt, and returns how long to watch one that is indirectly exposed.
func planWatch(parts []*part) (groups [][]*part, unit time.Duration) {
	units := 0
	for _, e := range []exposure{indirect, direct} { // the quick ones first, in case time runs out
		for _, p := range parts {
			if p.exposure != e {
				continue
			}
			last := len(groups) - 1
			if last < 0 || len(groups[last]) == watchedTogether || groups[last][0].subject != p.subject || groups[last][0].exposure != e {
				groups, last = append(groups, nil), last+1
			}
			groups[last], units = append(groups[last], p), units+p.weight()*len(p.once.benchmarks)
		}
	}
	return groups, max(watchTotal*time.Duration(workers())/time.Duration(max(units, 1)), shortestWatch)
}

func (p *part) weight() int {
	if p.exposure == direct {
		return directWeight
	}
	return 1
}

// runLonger watches a group of siblings, and clears them if their later operations
// come no nearer to the change than their first did.
func (a *analysis) runLonger(ctx context.Context, w *watcher, group []*part, unit time.Duration) {
	var names []string
	for _, p := range group {
		names = append(names, p.name)
	}
	s := group[0].subject
	length := min(unit*time.Duration(group[0].weight()), longestWatch)
	t, err := w.run(ctx, s.binary.pkg, names, []string{"-test.benchtime=" + length.String()}, w.allProcs()[:max(len(w.CPUs), 1)])
	if err != nil {
		return
	}
	steady := a.exposureOf(s, t) <= group[0].exposure
	for f := range t.entered {
		steady = steady && (s.binary.functions[f] < direct || slices.ContainsFunc(group, func(p *part) bool { return p.once.entered[f] }))
	}
	for _, p := range group {
		p.longer, p.cleared = t, steady
	}
}
