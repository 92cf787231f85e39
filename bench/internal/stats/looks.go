package stats

import (
	"math"

	"example.com/hotpath/bench/internal/record"
)

// FirstLook is the fewest builds at which a table stops by itself.
const FirstLook = 8

// Looks are the points at which a table may stop. The early ones need little of
// the risk, since only large differences stop there; and half of it is left for
// where a default run's clock ends a close call, at 30 to 50 builds.
var Looks = []record.Look{
	{Builds: FirstLook, Risk: 0.1}, {Builds: 12, Risk: 0.1}, {Builds: 20, Risk: 0.15}, {Builds: 32, Risk: 0.15},
	{Builds: 48, Risk: 0.15}, {Builds: 80, Risk: 0.15}, {Builds: 128, Risk: 0.1}, {Builds: 200, Risk: 0.1},
}

const (
	// An interval is tight if its half-width is within this share of the difference,
	// but never need it be under Margin, and it may not be over loosest.
	tightShare = 0.5
	loosest    = 0.10
	// From ampleBuilds on, this share will do however wide: nobody waits to know a
	// hundredfold speed-up to 10%.
	ampleShare  = 0.1
	ampleBuilds = 20
)

// luckOfLayouts returns the difference that layouts which so many builds have not
// met could account for, however narrow the interval.
func luckOfLayouts(builds int) float64 {
	switch {
	case builds < WantedBuilds:
		return 0.14 // code with two speeds, 30% apart, can show only one of them
	case builds < ampleBuilds:
		return 0.05 // a slow layout can be rare
	default:
		return 0
	}
}

// Settled reports whether a table at one of its looks has nothing to gain from
// more builds: every row has a verdict and a tight interval, and so has the lead
// of the fastest. Its Rule must say Settled, to give the look its share of the risk.
func Settled(c *record.Comparison, samples *record.Table) bool {
	t := analyzeTable(c, samples)
	for i, row := range t.Rows[1:] {
		r := compare(samples, &samples.Series[0], &samples.Series[i+1])
		size, width := math.Abs(r.log), math.Log(row.Speedup.High/row.Speedup.Value)
		width = math.Sqrt(max(0, width*width-r.bias*r.bias)) // which more builds like these would not narrow
		tight := width <= min(loosest, max(Margin, tightShare*size)) || t.Builds >= ampleBuilds && width <= ampleShare*size
		if row.Verdict == Unclear || size < luckOfLayouts(t.Builds) || !tight || widenedByNeighbour(samples, &samples.Series[i+1], r) {
			return false
		}
	}
	return t.RunnerUp == "" || t.Lead.Verdict() != Unclear && math.Log(t.Lead.Value) >= luckOfLayouts(t.Builds)
}
