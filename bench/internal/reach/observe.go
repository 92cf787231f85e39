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

// A part is a benchmark with none below it.
type part struct {
	name     string
	subject  *subject
	once     *trace   // of one operation, without its siblings, as the engine runs it
	longer   *trace   // of a longer run
	exposure exposure // as far as is known
	cleared  bool
}

// observe runs the benchmarks at head, and clears those that stay away from the change.
func (a *analysis) observe(ctx context.Context, subjects []*subject, limit time.Duration, o Options) error {
	packages, functions := a.toWatch(subjects)
	w, err := newWatcher(ctx, subjects[0].binary.head, packages, functions, o)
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
	var parts []*part
	for _, s := range subjects {
		parts = append(parts, s.parts...)
	}
	inParallel(len(parts), func(i int) { a.runAlone(ctx, w, parts[i]) })
	groups, unit := planWatch(parts)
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

// toWatch returns the packages of the subjects, and those of their functions that
// tell something. The fewer there are, the less is compiled again and slowed down.
func (a *analysis) toWatch(subjects []*subject) (packages []*toolchain.Package, functions []*function) {
	seen, watched := map[*testBinary]bool{}, map[*function]bool{}
	for _, s := range subjects {
		t := s.binary
		if seen[t] {
			continue
		}
		if seen[t] = true; !slices.Contains(packages, t.pkg) {
			packages = append(packages, t.pkg)
		}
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
	return packages, functions
}

// runWhole finds the parts of a benchmark function.
func (a *analysis) runWhole(ctx context.Context, w *watcher, s *subject) {
	t, err := w.run(ctx, s.binary.pkg, []string{s.Function}, 0)
	if err != nil || slices.ContainsFunc(t.benchmarks, func(name string) bool { return strings.Contains(name, "/"+wire.SubBenchmark) }) {
		return
	}
	switch s.whole = t; {
	case !a.isClearable(s):
	case a.exposureOf(s, t) == unreachable:
		a.clear(s, s.Function, whyNotRun)
	default:
		for _, name := range t.benchmarks {
			s.parts = append(s.parts, &part{name: name, subject: s, exposure: changed})
		}
	}
}

// runAlone runs one operation of a part. An earlier sibling could have done some
// of its work for it, such as filling a cache, so it has a process of its own.
func (a *analysis) runAlone(ctx context.Context, w *watcher, p *part) {
	s := p.subject
	if p.once = s.whole; len(s.parts) > 1 {
		var err error
		if p.once, err = w.run(ctx, s.binary.pkg, []string{p.name}, 0); err != nil {
			return
		}
	}
	p.exposure = a.exposureOf(s, p.once)
	p.cleared = p.exposure == unreachable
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
			groups[last], units = append(groups[last], p), units+p.weight()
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
	t, err := w.run(ctx, s.binary.pkg, names, min(unit*time.Duration(group[0].weight()), longestWatch))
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
