package profile

import (
	"cmp"
	"math"
	"slices"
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
	Base, Variant Cost
	// Clear says that the change in time is more than sampling error explains.
	Clear bool
}

// Delta returns what the variant spends beyond the base: negative if cheaper.
func (c Change) Delta() Cost { return c.Variant.plus(c.Base.times(-1)) }

// Against returns the differential of v against base.
func (v *Variant) Against(base *Variant) Differential {
	change := func(name string, before, after Cost) Change {
		sampled := min(base.Samples, v.Samples) > 0
		noise := math.Hypot(base.standardError(before.NS), v.standardError(after.NS))
		return Change{name, before, after, sampled && math.Abs(after.NS-before.NS) > sigmas*noise}
	}
	d := Differential{Total: change("total", base.Total, v.Total)}
	for a := range activities {
		if base.Breakdown[a] > 0 || v.Breakdown[a] > 0 {
			d.Activities = append(d.Activities, change(a.String(), Cost{NS: base.Breakdown[a]}, Cost{NS: v.Breakdown[a]}))
		}
	}
	flat := map[string]Change{}
	for _, f := range base.Functions {
		flat[f.Name] = Change{Name: f.Name, Base: f.Flat}
	}
	for _, f := range v.Functions {
		flat[f.Name] = Change{Name: f.Name, Base: flat[f.Name].Base, Variant: f.Flat}
	}
	for _, c := range sortedValues(flat) {
		if c.Base != (Cost{}) || c.Variant != (Cost{}) {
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
	if v.Samples == 0 || v.Total.NS == 0 {
		return 0
	}
	perSample := v.Total.NS / float64(v.Samples)
	return perSample * math.Sqrt(ns/perSample+1)
}
