// Package stats turns a run's raw samples into speed-ups, intervals, verdicts
// and warnings. It reads no clock and no file. docs/method.md gives the reasons
// behind its choices.
package stats

import "example.com/hotpath/bench/internal/record"

// A Summary is all that can be said of a run.
type Summary struct {
	Run         *record.Run
	Comparisons []Comparison     // in the order of Run.Comparisons
	Warnings    []record.Warning // about the run as a whole, Run.Unmeasured included
	Gate        *Gate            // nil unless one was asked for
}

// A Comparison is the analysis of one record.Comparison.
type Comparison struct {
	Record   *record.Comparison
	Tables   []Table // in the order of Record.Tables; see Record.Headline
	Scalings []Scaling
	Pairs    []Pair // those of Record.Pairs that were measured
	Steps    []Step // in a history, by table and then by age
	// Kernel is the comparison that Record.Kernel names, if the run has it.
	Kernel *record.Comparison
	// Worth tells, for a kernel, what each variant does for the whole program.
	// It comes from the comparison whose Kernel names this one.
	Worth []Worth
}

// A Table is the analysis of one workload.
type Table struct {
	Record *record.Table
	Rows   []Row // in the order of Record.Series, so the baseline is first
	Builds int

	// Winner is the variant that beats every other, if one does. Leaders are
	// the fastest variant and those that it does not beat, fastest first. A
	// variant that runs another's code (Row.SameAs) is never named here.
	Winner  string
	Leaders []string
	// Lead is the speed-up of Leaders[0] over RunnerUp, the next fastest.
	// RunnerUp is empty where only one variant competes.
	RunnerUp string
	Lead     Interval
	// OverPlain is the speed-up of Leaders[0] over Plain: the variant called
	// "plain", or else the runner-up. Plain is empty if either is the baseline.
	Plain     string
	OverPlain Interval

	// Control is the baseline's speed-up over itself: the timing noise. It is
	// nil in a table without a control.
	Control  *Interval
	Warnings []record.Warning
}

// A Row is one variant on one workload.
type Row struct {
	Impl       string
	SameAs     string // the variant whose code it runs
	Reference  bool
	NsPerOp    float64
	Throughput float64  // bytes per second; zero if unknown
	Units      []Figure // time first; a unit that was not measured is absent

	Speedup Interval // over the baseline, whose own is exactly 1 and Same
	// Disturbed is the speed-up while another program shares the core. It is nil unless that differs.
	Disturbed *Interval
	Verdict   Verdict
	Settle    string // for an Unclear verdict, what would settle it
	// Spread is the standard deviation of the speed-up from build to build, as
	// a share of it: placement and noise together.
	Spread float64
}

// A Figure is a row in one unit.
type Figure struct {
	Unit     record.Unit
	Value    float64
	Better   record.Direction
	Declared bool // the benchmark said which way is better; otherwise the unit's name did

	// Ratio is Value over the baseline's. It is exactly 0 for a fall to nothing,
	// and exactly Unbounded for a rise from nothing.
	Ratio   Interval
	Verdict Verdict // for time, the row's; otherwise Better or Worse stand for Faster and Slower
}

// An Interval is an estimate of a ratio with its confidence bounds.
type Interval struct {
	Value, Low, High float64
}

// Unbounded is the High of an interval for which there is too little evidence;
// its Low is zero. Infinity would not survive JSON.
const Unbounded = 1e12

// Bounded reports whether the bounds say anything.
func (i Interval) Bounded() bool { return i.Low > 0 && i.High < Unbounded }

// Inverse returns the interval of the opposite ratio.
func (i Interval) Inverse() Interval {
	invert := func(x float64) float64 {
		if x >= Unbounded {
			return 0
		}
		return min(1/x, Unbounded)
	}
	return Interval{Value: invert(i.Value), Low: invert(i.High), High: invert(i.Low)}
}

// A Verdict is what an interval says of a variant against its baseline.
type Verdict string

// The verdicts.
const (
	Faster  Verdict = "faster"
	Slower  Verdict = "slower"
	Same    Verdict = "same"
	Unclear Verdict = "unclear"
	Better  Verdict = "better" // in a unit other than time
	Worse   Verdict = "worse"
)

const (
	// Confidence is the chance that all the intervals of a table hold at once.
	Confidence = 0.99
	// Margin is how close to 1 a whole interval must lie to be called Same.
	Margin = 0.02
	// WantedBuilds is the fewest builds that sample placement well.
	WantedBuilds = 12
)

// A Scaling describes one sweep of sizes.
type Scaling struct {
	Sweep      string // record.Table.Sweep
	Procs      int    // record.Table.Procs
	Tables     []int  // indexes in Comparison.Tables, by rising size
	Growths    []Growth
	Crossovers []Crossover
}

// A Growth says that a variant's time rises as size to the power Exponent.
type Growth struct {
	Impl     string
	Exponent float64
	Withheld string // if set, why there is no exponent
}

// A Crossover says that Before is the better of two variants up to size UpTo
// and After from size From, so that they cross somewhere in between.
type Crossover struct {
	Before, After string
	UpTo, From    int
}

// A Worth sets a kernel's speed-up beside that of the whole program in which
// only that kernel was swapped.
type Worth struct {
	Impl     string
	Workload string // on which the whole was measured
	Kernel   Interval
	Whole    Interval
	Verdict  Verdict // of Whole
}

// A Pair is the analysis of one record.Pair.
type Pair struct {
	record.Pair
	Results  []PairResult // one for each table that has both variants
	Headline int          // the index in Results of the one that speaks for the pair
	Whole    *Worth       // After against Before in the whole program; nil unless that was measured
}

// A PairResult is the speed-up of a pair's After over its Before on one workload.
type PairResult struct {
	Table   int // index in Comparison.Tables
	Speedup Interval
	Verdict Verdict
}

// A Step is a change in speed between two neighbouring commits of a history.
type Step struct {
	Table         int // index in Comparison.Tables
	Before, After string
	Speedup       Interval
	Verdict       Verdict // Faster or Slower
}
