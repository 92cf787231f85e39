package chart

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"example.com/hotpath/bench/internal/report/view"
	"example.com/hotpath/bench/internal/stats"
)

// Times charts time against size, both logarithmic, so that a growth exponent
// is a slope. It returns nil if no time can be plotted.
func Times(s *view.Sweep) *Chart {
	c := newCurves(s, func(_ *view.Table, r *view.Row) stats.Interval { return stats.Interval{Value: r.NsPerOp} })
	return c.chart("time per operation", durationTick)
}

// Ratios charts speed-up against size, which shows the crossovers that steep
// curves of time hide. It returns nil if the sweep has nothing to compare.
func Ratios(s *view.Sweep) *Chart {
	baseline := s.Group[0].Baseline().Impl
	c := newCurves(s, func(t *view.Table, r *view.Row) stats.Interval {
		if t.Baseline().Impl != baseline {
			return stats.Interval{} // the usual baseline declined this size
		}
		return r.Speedup
	})
	if len(c.curves) < 2 {
		return nil
	}
	return c.chart("speed-up over "+fit(baseline, 90), ratioTick)
}

// curves is a plot.Plotter of a line for each variant, named at its right.
type curves struct {
	sweep  *view.Sweep
	curves []curve
}

type curve struct {
	name    string
	variant *view.Variant
	points  []sample
}

type sample struct {
	size float64
	stats.Interval
}

func newCurves(s *view.Sweep, value func(*view.Table, *view.Row) stats.Interval) *curves {
	all := &curves{sweep: s}
	for _, v := range s.Variants() {
		c := curve{name: fit(v.Label(), width/4), variant: v}
		for _, t := range s.Group {
			if r := t.Row(v.Name); r != nil && plottable(value(t, r).Value) {
				c.points = append(c.points, sample{float64(t.Record.Size), value(t, r)})
			}
		}
		if len(c.points) > 0 {
			all.curves = append(all.curves, c)
		}
	}
	return all
}

const (
	keyHeight vg.Length = 15 // of a line of the key
	keyIndent vg.Length = 28
)

func (cs *curves) chart(quantity string, format func(float64) string) *Chart {
	if len(cs.curves) == 0 {
		return nil
	}
	var values []float64
	var names vg.Length
	for _, c := range cs.curves {
		names = max(names, textWidth(c.name))
		for _, p := range c.points {
			values = append(values, p.Value)
		}
	}
	height := max(330, vg.Length(len(cs.curves))*keyHeight+100)
	f := frame{size: vg.Point{X: width, Y: height}, right: names + keyIndent, above: quantity, below: "size"}
	if len(cs.sweep.Crossovers) > 0 {
		f.below += "; a shaded band holds a crossover"
	}
	p := newPlot()
	logAxis(&p.Y, values, format)
	cs.sizeAxis(&p.X, width-names-keyIndent-100)
	p.Add(cs)
	return f.render(p, cs.sweep.Group[0].Section.Name+" "+cs.sweep.Title()+": "+quantity)
}

// sizeAxis labels as many of the measured sizes as fit in the given length.
func (cs *curves) sizeAxis(axis *plot.Axis, length vg.Length) {
	var sizes []float64
	for _, t := range cs.sweep.Group {
		sizes = append(sizes, float64(t.Record.Size))
	}
	logAxis(axis, sizes, trimmed)
	var ticks plot.ConstantTicks
	free := vg.Length(math.Inf(1)) // from the right, as the largest size matters most
	for _, size := range slices.Backward(sizes) {
		text := strconv.Itoa(int(size))
		at, half := length*vg.Length(axis.Norm(size)), textWidth(text)/2+3
		if at+half <= free {
			ticks, free = append(ticks, plot.Tick{Value: size, Label: text}), at-half
		}
	}
	axis.Tick.Marker = ticks
}

func (cs *curves) Plot(c draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&c)
	cs.drawCrossovers(c, x)
	drawGrid(c, p)
	for _, curve := range cs.curves {
		style, stroke := curve.variant.Style, line(inkOf(curve.variant.Style), 1.8)
		if curve.variant.Reference {
			stroke.Dashes = []vg.Length{5, 3}
		}
		var points []vg.Point
		for _, s := range curve.points {
			at := vg.Point{X: x(s.size), Y: y(s.Value)}
			points = append(points, at)
			if s.Bounded() && s.Low < s.High {
				c.StrokeLine2(line(inkOf(style), 1), at.X, y(max(s.Low, p.Y.Min)), at.X, y(min(s.High, p.Y.Max)))
			}
			drawMarker(c, style, at, 4.5)
		}
		c.StrokeLines(stroke, points)
	}
	cs.drawKey(c, y)
}

func (cs *curves) drawCrossovers(c draw.Canvas, x func(float64) vg.Length) {
	drawn := map[[2]int]bool{}
	for _, crossover := range cs.sweep.Crossovers {
		if span := [2]int{crossover.UpTo, crossover.From}; !drawn[span] {
			drawn[span] = true
			left, right := x(float64(span[0])), x(float64(span[1]))
			fillBox(c, rule+" band", left, c.Min.Y, max(right, left+2), c.Max.Y)
		}
	}
}

// drawKey names each curve as near the height at which it ends as the others allow.
func (cs *curves) drawKey(c draw.Canvas, y func(float64) vg.Length) {
	end := func(c curve) vg.Length { return y(c.points[len(c.points)-1].Value) }
	sorted := slices.SortedStableFunc(slices.Values(cs.curves), func(a, b curve) int { return cmp.Compare(end(a), end(b)) })
	levels := make([]vg.Length, len(sorted))
	floor := c.Min.Y
	for i, curve := range sorted {
		levels[i] = max(end(curve), floor)
		floor = levels[i] + keyHeight
	}
	ceiling := c.Max.Y
	for i, curve := range slices.Backward(sorted) {
		level := min(levels[i], ceiling)
		ceiling = level - keyHeight
		drawMarker(c, curve.variant.Style, vg.Point{X: c.Max.X + keyIndent - 11, Y: level}, 4.5)
		c.FillText(label(strong), vg.Point{X: c.Max.X + keyIndent - 2, Y: level + textLift}, curve.name)
	}
}
