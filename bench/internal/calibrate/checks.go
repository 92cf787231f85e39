package calibrate

import (
	"math"

	"example.com/hotpath/bench/internal/calibrate/known"
	"example.com/hotpath/bench/internal/stats"
)

// A finding is what a method of measuring says of a known case.
type finding struct {
	slowdown   float64 // the rival's time over the base's
	verdict    stats.Verdict
	warned     bool // of a rare cost
	crossovers []stats.Crossover
}

// A check is a known case, and how to tell a right finding.
type check struct {
	name      string
	benchmark string
	about     string
	effort    float64
	misses    float64 // the share of trials that may be wrong
	right     func(finding, referee) bool
	// forbidden, if set, tells a finding that fails the check even once.
	forbidden func(finding) bool
}

// The efforts are below the 1 of a run of this size, which makes the checks harder to pass
// as well as quicker.
const (
	briefEffort = 0.04
	// A few percent are to be told from interrupts, which cannot be left out.
	fineEffort = 0.08
	// The allocating variant must last through a few collections in each build.
	collectingEffort = 0.35
)

const allocationBenchmark = "BenchmarkAllocation"

var checks = []check{
	{
		name: "copies", benchmark: "BenchmarkCopies", effort: briefEffort, misses: 0.05,
		about: "two copies of a tight loop: no difference claimed",
		right: func(f finding, _ referee) bool { return f.verdict != stats.Faster && f.verdict != stats.Slower },
	},
	{
		name: "five-percent", benchmark: "BenchmarkFivePercent", effort: fineEffort, misses: 0.10,
		about:     "5% more calls: found, never the wrong way round",
		right:     func(f finding, _ referee) bool { return f.verdict == stats.Slower },
		forbidden: func(f finding) bool { return f.verdict == stats.Faster },
	},
	{
		name: "twice", benchmark: "BenchmarkTwice", effort: fineEffort, misses: 0.10,
		about: "twice the calls: within 3% of 2",
		right: func(f finding, _ referee) bool { return within(f.slowdown, 2, 0.03) },
	},
	{
		name: "rare-cost", benchmark: "BenchmarkRareCost", effort: briefEffort, misses: 0.10,
		about: "a rare cost: within 10% of 2, or unclear and warned",
		right: func(f finding, _ referee) bool {
			return within(f.slowdown, 2, 0.10) || f.verdict == stats.Unclear && f.warned
		},
	},
	{
		name: "allocation", benchmark: allocationBenchmark, effort: collectingEffort, misses: 0.10,
		about: "an allocating variant: within 10% of steady runs",
		right: func(f finding, r referee) bool { return within(f.slowdown, r.nearest(f.slowdown), 0.10) },
	},
	{
		name: "crossover", benchmark: "BenchmarkCrossover", effort: briefEffort, misses: 0.10,
		about: "a known crossover: inside the one range stated",
		right: func(f finding, _ referee) bool {
			if len(f.crossovers) != 1 {
				return false
			}
			c := f.crossovers[0]
			return c.Before == known.Base && c.UpTo <= known.CrossingSize && known.CrossingSize <= c.From
		},
	},
}

func within(value, truth, share float64) bool { return math.Abs(value/truth-1) <= share }
