package run

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/record/naming"
)

// A habit is something about a leaf that its figures do not show.
type habit struct {
	kind            record.WarningKind
	has             func(*table, *leaf) bool
	message, advice string // the first follows the names of the leaves
}

func (r *runner) habits() []habit {
	return []habit{
		{
			record.Unseeded, func(_ *table, l *leaf) bool { return l.unseeded },
			"the inputs differ from process to process, so those timed are not those checked",
			"take all randomness from the generator's *rand.Rand, and none from the clock or the order of a map",
		},
		{
			record.OneCore, func(_ *table, l *leaf) bool { return len(r.CPUs) == 1 && l.procs == 1 && l.variant.Goroutines >= 1 },
			"it starts goroutines, but had one core to run them on",
			"give --cpu the number of cores that your program will have",
		},
		{
			record.Suspect, func(_ *table, l *leaf) bool { return l.recalled && !l.ownTime() && l.ns < 2.2*emptyLoop() },
			"it is as quick as an empty loop, so the compiler may have removed its work",
			"keep the result in a package-level variable, or use b.Loop where you can",
		},
		{
			record.Suspect, func(t *table, l *leaf) bool {
				return l.moves && len(t.leaves) > 1 && len(r.sides) == 1 && len(r.Variants) == 0
			},
			"the order of the variants changes from run to run, as that of a map does, and the baseline with it",
			"range over a slice or over sorted keys, or name the variants with --variants, the baseline first",
		},
		{
			record.Suspect, func(_ *table, l *leaf) bool { return l.needsSiblings },
			"it behaves otherwise alone, so the sub-benchmarks before it were run first, once each",
			"do its set-up outside them",
		},
		{
			record.Incomplete, func(_ *table, l *leaf) bool { own, ok := l.metrics[record.Time]; return ok && own == 0 },
			"it withholds its ns/op, so its times are those of the timer",
			"judge it by its own metrics",
		},
		{
			record.Incomplete, func(_ *table, l *leaf) bool {
				return r.MaxMemoryGiven && l.table == nil && l.Memory > uint64(r.MaxMemory)
			},
			"it took more than --max-memory, which does not bind ordinary benchmarks",
			"only variants on the bench library can decline: leave it out with --run",
		},
		{
			record.Placement, func(t *table, l *leaf) bool { return len(t.leaves) > 1 && t.mayRunC(l) },
			"it is built with C code, which layouts do not move, so its luck of placement is the same in every build",
			"distrust a difference of a few percent in C code",
		},
		{
			record.Suspect, func(t *table, l *leaf) bool { return clockTick() > 10*time.Microsecond && l == t.leaves[0] },
			fmt.Sprintf("the clock moves in steps of %v, so the turns were made longer, and the intervals are wider", clockTick()),
			"measure on a system with a finer clock",
		},
	}
}

// mayRunC is exact for the library's variants. Of others only the package is known, so
// the first leaf stands for its table.
func (t *table) mayRunC(l *leaf) bool {
	if l.served {
		return l.variant.CallsC
	}
	return l.pkg.UsesCgo && l == t.leaves[0]
}

// warnOfHabits warns where a comparison's figures are not what a reader would assume.
func (r *runner) warnOfHabits(c *comparison) {
	for _, h := range r.habits() {
		var names []string
		for _, t := range c.sampled() {
			for _, l := range t.leaves {
				if name := naming.Short(l.name); h.has(t, l) && !slices.Contains(names, name) {
					names = append(names, name)
				}
			}
		}
		const most = 3
		if len(names) > most {
			names = append(names[:most], fmt.Sprintf("and %d more", len(names)-most))
		}
		if len(names) > 0 {
			r.warn(h.kind, strings.Join(names, ", ")+": "+h.message, h.advice)
		}
	}
	for _, t := range c.sampled() {
		if i := slices.IndexFunc(t.leaves, func(l *leaf) bool { return l.fixedOps > 0 }); i >= 0 {
			r.warn(record.Suspect,
				fmt.Sprintf("%s: an operation's cost grows with the count of operations, which was %d here", t.name(), t.Series[i].Builds[0].Ops[0]),
				"use b.N only to bound the loop, and not to size the data")
		}
	}
}

// emptyLoop returns the nanoseconds of a turn of a loop that does nothing: one
// cycle, or two where it lies badly.
var emptyLoop = sync.OnceValue(func() float64 {
	const turns = 200_000
	best := time.Hour
	for range 10 {
		start := time.Now()
		for range turns {
		}
		best = min(best, time.Since(start))
	}
	return float64(best) / turns
})
