package calibrate

import (
	"math"

	"example.com/hotpath/bench/internal/calibrate/known"
	"example.com/hotpath/bench/internal/stats"
)

// A finding is what a method of measuring says of a known pair.
type finding struct {
	slowdown   stats.Interval // the rival's time over the base's
	verdict    stats.Verdict
	warned     bool // of a rare cost
	crossovers []stats.Crossover
	truth      truth // where only isolated runs can tell it
}

func (f finding) claimsDifference() bool {
	return f.verdict == stats.Faster || f.verdict == stats.Slower
}

func (f finding) halfWidth() float64 { return math.Sqrt(f.slowdown.High/f.slowdown.Low) - 1 }

func (f finding) nearTruth() bool { return within(f.slowdown.Value, f.truth.value, 0.10) }

// A check is a known pair, and how to tell a right finding.
type check struct {
	name, about string
	benchmark   string // without its prefix
	// everyday says that the pair is made of the trial's kernel, and measured at the
	// default settings. The others get a fraction of that time, which makes them
	// harder to pass as well as quicker.
	everyday bool
	misses   float64 // the share of trials that may be wrong
	right    func(finding) bool
	// forbidden, if set, tells a finding that fails the check even once.
	forbidden func(finding) bool
}

func says(v stats.Verdict) func(finding) bool { return func(f finding) bool { return f.verdict == v } }

// The benchmarks whose truth only isolated runs can tell.
const (
	allocation   = "Allocation"
	unlike       = "Unlike"
	unlikeFaster = "UnlikeFaster"
)

var checks = []check{
	{
		name: "copies", about: "two copies of a tight loop: no difference claimed",
		benchmark: "Copies", misses: 0.05, right: func(f finding) bool { return !f.claimsDifference() },
	},
	{
		name: "five-percent", about: "5% more calls: found, never the wrong way round",
		benchmark: "FivePercent", misses: 0.10, right: says(stats.Slower), forbidden: says(stats.Faster),
	},
	{
		name: "twice", about: "twice the calls: within 3% of 2",
		benchmark: "Twice", misses: 0.10, right: func(f finding) bool { return within(f.slowdown.Value, 2, 0.03) },
	},
	{
		name: "rare-cost", about: "a rare cost: within 10% of 2, or unclear and warned",
		benchmark: "RareCost", misses: 0.10,
		right: func(f finding) bool {
			return within(f.slowdown.Value, 2, 0.10) || f.verdict == stats.Unclear && f.warned
		},
	},
	{
		name: "allocation", about: "an allocating variant: within 10% of isolated runs",
		benchmark: allocation, misses: 0.10, right: finding.nearTruth,
	},
	{
		name: "crossover", about: "a known crossover: inside the one range stated",
		benchmark: "Crossover", misses: 0.10,
		right: func(f finding) bool {
			if len(f.crossovers) != 1 {
				return false
			}
			c := f.crossovers[0]
			return c.Before == known.Base && c.UpTo <= known.CrossingSize && known.CrossingSize <= c.From
		},
	},
	{
		name: "everyday-twins", about: "everyday twins: no difference claimed",
		benchmark: "Twins", everyday: true, misses: 0.01, right: func(f finding) bool { return !f.claimsDifference() },
	},
	{
		name: "everyday-same", about: "everyday twins: called the same",
		benchmark: "Twins", everyday: true, misses: 0.40, right: says(stats.Same),
	},
	{
		name: "everyday-width", about: "everyday twins: a half-width of 2% or less",
		benchmark: "Twins", everyday: true, misses: 0.50, right: func(f finding) bool { return f.halfWidth() <= 0.02 },
	},
	{
		name: "everyday-five", about: "5% more everyday work: found",
		benchmark: "FiveMore", everyday: true, misses: 0.10, right: says(stats.Slower), forbidden: says(stats.Faster),
	},
	{
		name: "everyday-repeat", about: "5% more everyday work: every run's interval holds that",
		benchmark: "FiveMore", everyday: true, misses: 0.05, right: func(f finding) bool { return f.slowdown.Low <= 1.05 && 1.05 <= f.slowdown.High },
	},
	{
		name: "everyday-two", about: "2% more everyday work: found",
		benchmark: "TwoMore", everyday: true, misses: 0.50, right: says(stats.Slower), forbidden: says(stats.Faster),
	},
	{
		name: "everyday-unlike", about: "unlike code of equal cost: no winner",
		benchmark: unlike, everyday: true, misses: 0.01, right: func(f finding) bool { return !f.claimsDifference() },
	},
	{
		name: "everyday-bias", about: "unlike code of equal cost: within 10% of isolated runs",
		benchmark: unlike, everyday: true, misses: 0.10, right: finding.nearTruth,
	},
	{
		name: "everyday-solo", about: "unlike code, 4 times as fast: within 10% of isolated runs",
		benchmark: unlikeFaster, everyday: true, misses: 0.10, right: finding.nearTruth,
	},
}

func within(value, truth, share float64) bool { return math.Abs(value/truth-1) <= share }
