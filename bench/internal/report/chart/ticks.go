package chart

import (
	"math"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg/draw"

	"example.com/hotpath/bench/internal/record/figure"
	"example.com/hotpath/bench/internal/stats"
)

const mostTicks = 7

// logAxis makes a logarithmic axis span the values, with round ticks.
func logAxis(axis *plot.Axis, values []float64, format func(float64) string) {
	low, high := math.Inf(1), 0.0
	for _, v := range values {
		low, high = min(low, v), max(high, v)
	}
	slack := max(math.Pow(high/low, 0.03), 1.02)
	axis.Scale, axis.Min, axis.Max = plot.LogScale{}, low/slack, high*slack
	var ticks plot.ConstantTicks
	for _, v := range roundValues(axis.Min, axis.Max) {
		ticks = append(ticks, plot.Tick{Value: v, Label: format(v)})
	}
	axis.Tick.Marker = ticks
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

func ratioTick(x float64) string { return trimmed(x) + "×" }

func durationTick(ns float64) string { return figure.Exact(figure.Duration(ns)) }

// trimmed formats a round value without the error of its binary form.
func trimmed(x float64) string {
	if x >= 1000 {
		return strconv.FormatFloat(x, 'f', 0, 64)
	}
	return strconv.FormatFloat(x, 'g', 3, 64)
}

// drawGrid rules a line at each tick of the axes that have any.
func drawGrid(c draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&c)
	for _, tick := range p.X.Tick.Marker.Ticks(p.X.Min, p.X.Max) {
		c.StrokeLine2(line(rule, 1), x(tick.Value), c.Min.Y, x(tick.Value), c.Max.Y)
	}
	for _, tick := range p.Y.Tick.Marker.Ticks(p.Y.Min, p.Y.Max) {
		c.StrokeLine2(line(rule, 1), c.Min.X, y(tick.Value), c.Max.X, y(tick.Value))
	}
}

// plottable reports whether a value has a place on a logarithmic axis.
func plottable(x float64) bool { return x > 1/stats.Unbounded && x < stats.Unbounded }
