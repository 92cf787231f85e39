package chart

import (
	"math"
	"slices"

	"example.com/hotpath/bench/internal/report/view"
	"example.com/hotpath/bench/internal/stats"
)

// history charts the time at each commit, and shades the steps. A whisker is the
// interval of the ratio to the first commit, which therefore has none.
func history(h view.History) *Chart {
	const digits = 5 // of a hash: ten of them fit side by side
	if !h.Compares() {
		return nil
	}
	// Powers of two lie evenly on a plot's logarithmic axis.
	place := func(commit string) float64 { return math.Exp2(float64(slices.Index(h.Rows, h.Row(commit)))) }
	p := &plot{title: h.Title() + " by commit", caption: "commit; " + view.Confidence() + " intervals against the first"}
	line, first := curve{variant: h.Baseline().Variant}, h.Baseline().NsPerOp
	for _, r := range h.Rows {
		time := stats.Interval{Value: r.NsPerOp}
		if r.Speedup.Bounded() {
			time.Low, time.High = first/r.Speedup.High, first/r.Speedup.Low
		}
		p.ticks = append(p.ticks, tick{place(r.Impl), r.Impl[:min(digits, len(r.Impl))]})
		if plottable(time.Value) {
			line.samples = append(line.samples, sample{place(r.Impl), time})
		}
	}
	if len(line.samples) > 0 {
		p.curves = []curve{line}
	}
	for _, step := range h.Steps() {
		p.bands = append(p.bands, [2]float64{place(step.Before), place(step.After)})
	}
	if len(p.bands) > 0 {
		p.caption += "; steps are shaded"
	}
	return p.chart("time per operation", durationTick)
}
