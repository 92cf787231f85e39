package chart

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/hotpath/bench/internal/record/figure"
	"example.com/hotpath/bench/internal/report/view"
	"example.com/hotpath/bench/internal/stats"
)

const (
	mostTicks = 7
	// An interval that reaches farther than this factor runs off the edge,
	// instead of squeezing all the estimates together.
	farthest = 4
)

// An axis places the values from low to high on a logarithmic scale.
type axis struct {
	low, high float64
	from, to  float64 // where low and high are drawn
}

type tick struct {
	value float64
	label string
}

// logAxis spans the values, with a little room for the markers at the ends.
func logAxis(values []float64, from, to float64) axis {
	low, high := slices.Min(values), slices.Max(values)
	slack := max(math.Pow(high/low, 0.03), 1.02)
	return axis{low / slack, high * slack, from, to}
}

// at returns where a value is drawn. One beyond the axis is drawn at its end.
func (a axis) at(value float64) float64 {
	return a.from + (a.to-a.from)*math.Log(min(max(value, a.low), a.high)/a.low)/math.Log(a.high/a.low)
}

func (a axis) roundTicks(format func(float64) string) []tick {
	var ticks []tick
	for _, v := range roundValues(a.low, a.high) {
		ticks = append(ticks, tick{v, format(v)})
	}
	return ticks
}

// ruleAcross rules and labels as many ticks of a horizontal axis as fit. It
// starts from the right, as the largest size matters most.
func (c *Chart) ruleAcross(x axis, ticks []tick, top, bottom float64) {
	free := c.width
	for _, t := range slices.Backward(ticks) {
		if at, half := x.at(t.value), textWidth(t.label)/2+3; at+half <= free {
			c.stroke(rule, 1, point{at, top}, point{at, bottom})
			c.centred(muted, point{at, bottom + lineStep/2}, t.label)
			free = at - half
		}
	}
}

// roundValues returns the finest round values between low and high that are few enough.
func roundValues(low, high float64) []float64 {
	var values []float64
	if high/low < 5 {
		// Over so short a span the scale is almost linear.
		for _, step := range []float64{0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5} {
			step *= math.Pow10(int(math.Floor(math.Log10(high))))
			if (high-low)/step < mostTicks-1 {
				for n := math.Ceil(low / step); n*step <= high; n++ {
					values = append(values, n*step)
				}
				return values
			}
		}
	}
	for _, leads := range [][]float64{{1, 2, 5}, {1, 3}} {
		if values = decades(low, high, leads, 1); len(values) <= mostTicks {
			return values
		}
	}
	for stride := 1; len(values) > mostTicks; stride++ {
		values = decades(low, high, []float64{1}, stride)
	}
	return values
}

func decades(low, high float64, leads []float64, stride int) []float64 {
	var values []float64
	for power := int(math.Floor(math.Log10(low))); math.Pow10(power) <= high; power++ {
		for _, lead := range leads {
			if v := lead * math.Pow10(power); v >= low && v <= high && power%stride == 0 {
				values = append(values, v)
			}
		}
	}
	return values
}

// A notation is how a table writes its comparisons: as speed-ups, or as changes in time.
type notation struct {
	title, caption string // lack only a name
	of             func(speedup stats.Interval) stats.Interval
	figure, tick   func(float64) string
}

var (
	speedup = notation{"Speed-ups of ", "speed-up over ", func(i stats.Interval) stats.Interval { return i }, view.Ratio, ratioTick}
	change  = notation{"Changes in ", "change in time from ", stats.Interval.Inverse, view.Percent, percentTick}
)

func notationOf(t *view.Table) notation {
	if t.Section.Sided() {
		return change
	}
	return speedup
}

func percentTick(x float64) string {
	return strings.NewReplacer("+0.0%", "0%", ".0%", "%").Replace(view.Percent(x))
}

func ratioTick(x float64) string { return trimmed(x) + "×" }

func durationTick(ns float64) string { return figure.Exact(figure.Duration(ns)) }

// trimmed formats a round value without the error of its binary form.
func trimmed(x float64) string {
	if x >= 1000 {
		return strconv.FormatFloat(x, 'f', 0, 64)
	}
	return strconv.FormatFloat(x, 'g', 3, 64)
}

// plottable reports whether a value has a place on a logarithmic axis.
func plottable(x float64) bool { return x > 1/stats.Unbounded && x < stats.Unbounded }
