package run

import (
	"fmt"
	"slices"
	"sync"
	"time"

	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/record/naming"
	"example.com/hotpath/bench/internal/stats"
)

// A specialCase is something about a benchmark that its figures do not show.
type specialCase struct {
	kind            record.WarningKind
	applies         func(*table, *contender) bool
	message, advice string // the first follows the names of the benchmarks
}

func specialCases(n *notes) []specialCase {
	return []specialCase{
		{
			record.Unseeded, func(_ *table, c *contender) bool { return c.unseeded },
			"the inputs differ from process to process, so those timed are not those checked",
			"take all randomness from the generator's *rand.Rand, and none from the clock or the order of a map",
		},
		{
			record.Suspect, func(_ *table, c *contender) bool {
				return c.cost.usesN && c.metrics[record.Time] <= 0 && c.cost.ns < 2.2*emptyLoop()
			},
			"it is as quick as an empty loop, so the compiler may have removed its work",
			"keep the result in a package-level variable, or use b.Loop where you can",
		},
		{
			record.Suspect, func(t *table, c *contender) bool {
				return c.moves && len(t.contenders) > 1 && len(n.sides) == 1 && len(n.config.Variants) == 0
			},
			"the order of the variants changes from run to run, as that of a map does, and the baseline with it",
			"range over a slice or over sorted keys, or name the variants with --variants, the baseline first",
		},
		{
			record.Suspect, func(_ *table, c *contender) bool { return c.needsSiblings },
			"it behaves otherwise alone, so the sub-benchmarks before it were run first, once each",
			"do its set-up outside them",
		},
		{
			record.Suspect, func(_ *table, c *contender) bool { return c.cost.fixedOps > 0 },
			"an operation's cost grows with the count of operations, so every variant was given the same count",
			"use b.N only to bound the loop, and not to size the data",
		},
		{
			record.Incomplete, func(_ *table, c *contender) bool { own, ok := c.metrics[record.Time]; return ok && own == 0 },
			"it withholds its ns/op, so its times are those of the timer",
			"judge it by its own metrics",
		},
		{
			record.Incomplete, func(_ *table, c *contender) bool {
				return n.config.MaxMemoryGiven && c.library == nil && c.cost.memory > uint64(n.config.MaxMemory)
			},
			"it took more than --max-memory, which does not bind ordinary benchmarks",
			"only variants on the bench library can decline: leave it out with --run",
		},
		{
			// Of an ordinary benchmark only the package is known, so the first stands for its table.
			record.Placement, func(t *table, c *contender) bool {
				return len(t.contenders) > 1 && (c.variant.CallsC || c.library == nil && c.pkg.UsesCgo && c == t.contenders[0])
			},
			"it is built with C code, which the linker puts in the same place in every build",
			"distrust a difference of a few percent in C code",
		},
		{
			record.SetUp, func(t *table, c *contender) bool {
				cutShort := t.Rule != nil && !t.Rule.Settled && t.builds() < stats.WantedBuilds
				return cutShort && c.setUp+c.cost.perCall > max(slowOp, t.buildTime(t.length)/3)
			},
			"every build repeats its set-up, which took most of the time that there was",
			"make the set-up quicker, as by keeping its result in a file",
		},
	}
}

// warnOfSpecialCases warns where a comparison's figures are not what a reader would assume.
func warnOfSpecialCases(compared *comparison, n *notes) {
	for _, special := range specialCases(n) {
		var names []string
		for _, t := range compared.tables {
			for _, c := range t.contenders {
				if name := naming.Short(c.name); special.applies(t, c) && !slices.Contains(names, name) {
					names = append(names, name)
				}
			}
		}
		if len(names) > 0 {
			n.warn(special.kind, fmt.Sprintf("%s: %s", list(names, 3, ", "), special.message), special.advice)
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
