package explain

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"example.com/hotpath/bench/internal/profile/stack"
	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/stats"
)

// sigmas is how many standard errors a difference must span to be called real.
// It is high because a differential holds many differences.
const sigmas = 3

// A Differential sets one operation of a variant against one of another.
type Differential struct {
	Verdict    stats.Verdict // as measured, of the variant against the base
	Total      Change
	Activities []Change // named by Activity, the largest change first; time only
	Functions  []Change // by flat cost, the largest change first
}

// A Change is one cost in two variants.
type Change struct {
	Name          string
	Base, Variant stack.Cost
	// Clear says that the change in time is more than sampling error explains, and
	// that the measurements have told the two variants apart or found them the same.
	Clear bool
}

// Delta returns what the variant spends beyond the base: negative if cheaper.
func (c Change) Delta() stack.Cost { return c.Variant.Plus(c.Base.Times(-1)) }

// Against returns the differential of v against base.
func (v *Variant) Against(base *Variant) Differential {
	verdict := v.comparison.verdict(base, v)
	change := func(name string, before, after stack.Cost) Change {
		sampled := min(base.Samples, v.Samples) > 0
		return Change{name, before, after, sampled && verdict != stats.Unclear && differClearly(base, before.NS, v, after.NS)}
	}
	d := Differential{Verdict: verdict, Total: Change{"total", base.Total, v.Total, verdict == stats.Faster || verdict == stats.Slower}}
	for a := range stack.Activities {
		if base.Breakdown[a] > 0 || v.Breakdown[a] > 0 {
			d.Activities = append(d.Activities, change(a.String(), stack.Cost{NS: base.Breakdown[a]}, stack.Cost{NS: v.Breakdown[a]}))
		}
	}
	flat := map[string]Change{}
	for _, f := range base.Functions {
		flat[f.Name] = Change{Name: f.Name, Base: f.Flat}
	}
	for _, f := range v.Functions {
		flat[f.Name] = Change{Name: f.Name, Base: flat[f.Name].Base, Variant: f.Flat}
	}
	for _, c := range stack.SortedValues(flat) {
		if c.Base != (stack.Cost{}) || c.Variant != (stack.Cost{}) {
			d.Functions = append(d.Functions, change(c.Name, c.Base, c.Variant))
		}
	}
	largestFirst := func(a, b Change) int { return cmp.Compare(math.Abs(b.Delta().NS), math.Abs(a.Delta().NS)) }
	slices.SortStableFunc(d.Activities, largestFirst)
	slices.SortStableFunc(d.Functions, largestFirst)
	return d
}

// verdict returns that on v in c's table, with base as its baseline.
func (c *Comparison) verdict(base, v *Variant) stats.Verdict {
	if c.Table == nil {
		return stats.Unclear
	}
	table, alone := *c.Table, *c.record
	at := slices.IndexFunc(table.Series, func(s record.Series) bool { return s.Impl == base.Impl })
	if at > 0 {
		table.Series, table.Control = slices.Clone(table.Series), nil
		table.Series[0], table.Series[at] = table.Series[at], table.Series[0]
	}
	alone.Tables, alone.Pairs = []record.Table{table}, nil
	for _, row := range stats.AnalyzeComparison(&alone).Tables[0].Rows[1:] {
		if at >= 0 && row.Impl == v.Impl {
			return row.Verdict
		}
	}
	return stats.Unclear
}

// standardError returns that of a part of the variant's time, taking its count
// of samples as a Poisson count. One is added, as a part that was never seen may
// still cost something.
func (v *Variant) standardError(ns float64) float64 {
	if v.Samples == 0 || v.running() <= 0 {
		return 0
	}
	perSample := v.running() / float64(v.Samples)
	return perSample * math.Sqrt(min(ns, v.running())/perSample+1)
}

// running is the part of the time that samples share out.
func (v *Variant) running() float64 { return v.Total.NS - v.Breakdown[stack.Waiting] }

// Margin returns the half-width of the 99% interval of a part of the variant's
// time, as a share of the whole. It is Wilson's, which holds near 0 and 100% too.
func (v *Variant) Margin(ns float64) float64 {
	const z = 2.576
	n, p := float64(v.Samples), min(1, stack.Share(ns, v.running()))
	if n == 0 {
		return 1
	}
	return z / (n + z*z) * math.Sqrt(n*p*(1-p)+z*z/4) * stack.Share(v.running(), v.Total.NS)
}

// Share formats a part of the variant's time with its sampling error: "31.2% ±2.4".
func (v *Variant) Share(ns float64) string {
	text := fmt.Sprintf("%.1f%%", 100*stack.Share(ns, v.Total.NS))
	if ns == v.Breakdown[stack.Waiting] && ns > 0 {
		return text // it is timed, not sampled
	}
	return fmt.Sprintf("%s ±%.1f", text, 100*v.Margin(ns))
}
