package bisect

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/stats"
)

// A Scale turns the figures of one unit into readings, in which slower means worse.
type Scale struct {
	Unit record.Unit
	// lift is added to every value if that of an end is zero, as with a first
	// allocation. The ends are then a factor of two apart, not an infinite one.
	lift float64
}

// NewScale returns the scale for a search between the two commits of a table.
func NewScale(ends *stats.Table, unit record.Unit) Scale {
	before, after, ok := figures(ends, unit)
	if !ok || after.Ratio.Value > 0 && after.Ratio.Value < stats.Unbounded {
		return Scale{Unit: unit}
	}
	return Scale{Unit: unit, lift: math.Abs(after.Value - before.Value)}
}

// Unchanged is the reading of two commits that run the same code.
var Unchanged = Reading{Slowdown: stats.Interval{Value: 1, Low: 1, High: 1}, Change: stats.Interval{Value: 1, Low: 1, High: 1}, Verdict: stats.Same}

// Read returns what a table of two commits says of the later, if both have the unit.
func (s Scale) Read(t *stats.Table) (Reading, bool) {
	before, after, ok := figures(t, s.Unit)
	if !ok {
		return Reading{}, false
	}
	r := Reading{Slowdown: after.Ratio, Change: after.Ratio, Verdict: after.Verdict, Spread: t.Rows[1].Spread, Builds: t.Builds}
	if s.Unit == record.Time {
		r.Slowdown = t.Rows[1].Speedup.Inverse()
		r.Change = r.Slowdown
		return r, true
	}
	r.Spread = s.spread(t.Record)
	if s.lift > 0 {
		r.Slowdown = s.lifted(before.Value, after)
	}
	if after.Better == record.Higher {
		r.Slowdown = r.Slowdown.Inverse()
	}
	switch after.Verdict {
	case stats.Worse:
		r.Verdict = stats.Slower
	case stats.Better:
		r.Verdict = stats.Faster
	}
	return r, true
}

// lifted returns the ratio of a figure to an earlier value, with the lift added to both.
func (s Scale) lifted(before float64, after stats.Figure) stats.Interval {
	lift := func(ratio float64) float64 {
		value := ratio * before
		if ratio == after.Ratio.Value { // which may be infinite
			value = after.Value
		} else if ratio >= stats.Unbounded {
			return ratio
		}
		return (value + s.lift) / (before + s.lift)
	}
	return stats.Interval{Value: lift(after.Ratio.Value), Low: lift(after.Ratio.Low), High: lift(after.Ratio.High)}
}

// spread returns the standard deviation of one build's ratio, as a share.
func (s Scale) spread(t *record.Table) float64 {
	var logs []float64
	for i, build := range t.Series[1].Builds {
		before, inBase := t.Series[0].Builds[i].Value(s.Unit)
		after, inHead := build.Value(s.Unit)
		if inBase && inHead && min(before, after)+s.lift > 0 {
			logs = append(logs, math.Log((after+s.lift)/(before+s.lift)))
		}
	}
	if len(logs) < 2 {
		return 0
	}
	return stat.StdDev(logs, nil)
}

func figures(t *stats.Table, unit record.Unit) (before, after stats.Figure, ok bool) {
	if len(t.Rows) != 2 {
		return before, after, false
	}
	isUnit := func(f stats.Figure) bool { return f.Unit == unit }
	i, j := slices.IndexFunc(t.Rows[0].Units, isUnit), slices.IndexFunc(t.Rows[1].Units, isUnit)
	if i < 0 || j < 0 {
		return before, after, false
	}
	return t.Rows[0].Units[i], t.Rows[1].Units[j], true
}
