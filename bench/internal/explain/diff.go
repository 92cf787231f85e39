package explain

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/hotpath/bench/internal/profile/stack"
)

// sigmas is how many standard errors a difference must span to be called real.
// It is high because a differential holds many differences.
const sigmas = 3

// A Differential sets one operation of a variant against one of another.
type Differential struct {
	Total      Change
	Activities []Change // named by Activity, the largest change first; time only
	Functions  []Change // by flat cost, the largest change first
}

// A Change is one cost in two variants.
type Change struct {
	Name          string
	Base, Variant stack.Cost
	// Clear says that the change in time is more than sampling error explains.
	Clear bool
}

// Delta returns what the variant spends beyond the base: negative if cheaper.
func (c Change) Delta() stack.Cost { return c.Variant.Plus(c.Base.Times(-1)) }

// Against returns the differential of v against base.
func (v *Variant) Against(base *Variant) Differential {
	change := func(name string, before, after stack.Cost) Change {
		sampled := min(base.Samples, v.Samples) > 0
		noise := math.Hypot(base.standardError(before.NS), v.standardError(after.NS))
		return Change{name, before, after, sampled && math.Abs(after.NS-before.NS) > sigmas*noise}
	}
	d := Differential{Total: change("total", base.Total, v.Total)}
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

// A Growth is a line that costs more in one variant than in another.
type Growth struct {
	File          string // import path and base name
	Number        int    // in the later variant
	Text          string
	Before, After float64 // nanoseconds per operation
}

// Grown returns up to n lines of after whose time passes that in before by more
// than sampling error, the largest growth first. Lines are matched by function
// and text, as an edit moves their numbers.
// known is false if either profile is missing, or has too few samples to tell.
func (c *Comparison) Grown(before, after string, n int) (lines []Growth, known bool) {
	base, v := c.Variant(before), c.Variant(after)
	if base == nil || v == nil || min(base.Samples, v.Samples) < MinSamples {
		return nil, false
	}
	key := func(l HotLine) string { return l.Function + " " + strings.TrimSpace(l.Text) }
	byKey := map[string]Growth{}
	for _, l := range slices.Backward(v.HotLines(math.MaxInt)) { // so that the hottest of equal lines gives the number
		byKey[key(l)] = Growth{File: l.File, Number: l.Number, Text: l.Text, After: byKey[key(l)].After + l.Self.NS}
	}
	for _, l := range base.HotLines(math.MaxInt) {
		g := byKey[key(l)]
		g.Before += l.Self.NS
		byKey[key(l)] = g
	}
	grown := slices.DeleteFunc(stack.SortedValues(byKey), func(g Growth) bool {
		return g.After-g.Before <= sigmas*math.Hypot(base.standardError(g.Before), v.standardError(g.After))
	})
	slices.SortStableFunc(grown, func(a, b Growth) int { return cmp.Compare(b.After-b.Before, a.After-a.Before) })
	return grown[:min(n, len(grown))], true
}
