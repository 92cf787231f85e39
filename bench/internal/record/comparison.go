package record

import "cmp"

// A Comparison is one top-level benchmark function: a set of variants, and a
// table for each workload that they ran.
type Comparison struct {
	Name     string    `json:"name"` // without "Benchmark"; unique within its run
	Package  string    `json:"package,omitempty"`
	About    string    `json:"about,omitempty"`
	Kernel   string    `json:"kernel,omitempty"` // if set, this is a whole program with that comparison's variants swapped in
	Origin   int       `json:"origin"`           // index in Run.Origins
	Variants []Variant `json:"variants"`
	Pairs    []Pair    `json:"pairs,omitempty"`
	Tables   []Table   `json:"tables"`
	Profiles []Profile `json:"profiles,omitempty"`
}

// A Variant describes one of the implementations compared.
type Variant struct {
	Name      string `json:"name"`
	Idea      string `json:"idea,omitempty"`
	Reference bool   `json:"reference,omitempty"` // a yardstick: never checked, never the winner
}

// A Pair is two variants that the report opens with.
type Pair struct {
	Title  string `json:"title"`
	Before string `json:"before"`
	After  string `json:"after"`
}

// A Method is how a table's variants were interleaved.
type Method string

// The methods of the engine, the most precise first. docs/method.md says when each is used.
const (
	Turns    Method = "turns"    // the variants take turns on one core, timed by the CPU clock
	Solo     Method = "solo"     // one after another, timed by the wall clock
	Launched Method = "launched" // as Solo, but with only one process alive at a time
)

// The methods of samples from elsewhere.
const (
	Paired   Method = "paired"   // in format 1: short rounds within one process per build
	Shared   Method = "shared"   // in format 2: all at once on one core
	Unpaired Method = "unpaired" // read from `go test -bench` text
)

// A Table holds the samples of every variant on one workload.
type Table struct {
	Workload string  `json:"workload"`                    // "input=mixed", "input=stairs/size=64", or empty
	About    string  `json:"about,omitempty"`             // what the workload is, and what its size counts
	Procs    int     `json:"gomaxprocs,omitempty"`        // set where a run measures at several
	RanAt    int     `json:"ran_at_gomaxprocs,omitempty"` // set where the table has one GOMAXPROCS, and that is not 1
	Sweep    string  `json:"sweep,omitempty"`             // Workload without its size; tables that share it form a curve
	Size     int     `json:"size,omitempty"`              // zero outside a sweep
	Method   Method  `json:"method"`
	Why      string  `json:"why,omitempty"`         // the method is not Turns
	Rule     *Rule   `json:"rule,omitempty"`        // nil if the number of builds was fixed beforehand
	Checked  bool    `json:"checked"`               // the variants' answers were compared
	Inputs   int     `json:"inputs,omitempty"`      // how many the workload has; zero if unknown
	Bytes    float64 `json:"bytes,omitempty"`       // processed per operation, for throughput
	Overhead float64 `json:"overhead_ns,omitempty"` // of calling a variant that does nothing
	// Bias is the share by which the method may misjudge unlike code. It is zero in
	// samples from before that was known.
	Bias float64 `json:"bias,omitempty"`

	Better map[Unit]Direction `json:"better,omitempty"` // as the benchmark declares; see Direction

	// Series[0] is the baseline. Unless the table is unpaired, every series has
	// the same number of builds, and equal indexes were measured together.
	Series []Series `json:"series"`
	// Control is the baseline measured a second time, as if it were a rival. It
	// may have sat out the later builds.
	Control  *Series    `json:"control,omitempty"`
	Declined []Declined `json:"declined,omitempty"`

	// Rechecked is how many of the inputs the second pass of the check had time
	// for. It is zero if that was all of them.
	Rechecked int `json:"rechecked,omitempty"`
}

// GOMAXPROCS returns that of the table, or zero where it is 1 and the run has no other.
func (t *Table) GOMAXPROCS() int { return cmp.Or(t.Procs, t.RanAt) }

// AllSeries returns the table's series, followed by its control if it has one.
func (t *Table) AllSeries() []*Series {
	all := make([]*Series, 0, len(t.Series)+1)
	for i := range t.Series {
		all = append(all, &t.Series[i])
	}
	if t.Control != nil {
		all = append(all, t.Control)
	}
	return all
}

// Declined says why a variant is absent from a table.
type Declined struct {
	Impl   string `json:"impl"`
	Reason string `json:"reason"`
}

// Headline returns the index of the table that speaks for the comparison, and
// on which it is profiled: the first outside a sweep, or else the largest size
// of the first sweep at which the fewest variants declined.
func (c *Comparison) Headline() int {
	best := 0
	for i, t := range c.Tables {
		if t.Size == 0 {
			return i
		}
		lead := c.Tables[best]
		if t.Sweep == lead.Sweep && t.Procs == lead.Procs && t.Size > lead.Size && len(t.Series) >= len(lead.Series) {
			best = i
		}
	}
	return best
}
