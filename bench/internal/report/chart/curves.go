package chart

import (
	"cmp"
	"slices"
	"strconv"

	"example.com/hotpath/bench/internal/report/view"
	"example.com/hotpath/bench/internal/stats"
)

// times charts time against size, both logarithmic, so that a growth exponent
// is a slope. It returns nil if no time can be plotted.
func times(s *view.Sweep) *Chart {
	p := overSizes(s, func(_ *view.Table, r *view.Row) stats.Interval { return stats.Interval{Value: r.NsPerOp} })
	return p.chart("time per operation", durationTick)
}

// ratios charts speed-up against size, which shows the crossovers that steep
// curves of time hide. It returns nil if the sweep has nothing to compare.
func ratios(s *view.Sweep) *Chart {
	baseline := s.Measured()[0].Name
	p := overSizes(s, func(t *view.Table, r *view.Row) stats.Interval {
		if t.Baseline().Impl != baseline {
			return stats.Interval{} // the usual baseline declined this size
		}
		return notationOf(t).of(r.Speedup)
	})
	if len(p.curves) < 2 {
		return nil
	}
	n := notationOf(s.Group[0])
	return p.chart(n.caption+fit(baseline, 90), n.tick)
}

// gains charts how each variant scales with the processors.
func gains(s view.Scale) *Chart {
	p := overTables(s.Group, func(t *view.Table) int { return t.Record.Procs },
		func(t *view.Table, r *view.Row) stats.Interval { return stats.Interval{Value: s.Gain(t, r.Variant)} })
	p.title, p.caption = s.Group[0].Section.Name+" "+s.Title(), "processors"
	return p.chart("speed-up from more processors", ratioTick)
}

// overTables gives each variant a curve, with a sample from each table.
func overTables(tables view.Group, x func(*view.Table) int, y func(*view.Table, *view.Row) stats.Interval) *plot {
	p := new(plot)
	for _, t := range tables {
		p.ticks = append(p.ticks, tick{float64(x(t)), strconv.Itoa(x(t))})
	}
	for _, v := range tables.Measured() {
		c := curve{name: fit(v.Label(), width/4), variant: v}
		for i, t := range tables {
			if r := t.Row(v.Name); r != nil && plottable(y(t, r).Value) {
				c.samples = append(c.samples, sample{p.ticks[i].value, y(t, r)})
			}
		}
		if len(c.samples) > 0 {
			p.curves = append(p.curves, c)
		}
	}
	return p
}

func overSizes(s *view.Sweep, y func(*view.Table, *view.Row) stats.Interval) *plot {
	p := overTables(s.Group, func(t *view.Table) int { return t.Record.Size }, y)
	p.title, p.caption = s.Group[0].Section.Name+" "+s.Title(), "size"
	for _, x := range s.Crossovers {
		if band := [2]float64{float64(x.UpTo), float64(x.From)}; !slices.Contains(p.bands, band) {
			p.bands, p.caption = append(p.bands, band), "size; a shaded band holds a crossover"
		}
	}
	return p
}

// A plot is a curve for each variant, named at its right, on logarithmic axes.
type plot struct {
	title, caption string
	ticks          []tick       // where the samples lie, from left to right
	bands          [][2]float64 // shaded ranges between ticks
	curves         []curve
}

type curve struct {
	name    string // empty if it is the only one
	variant *view.Variant
	samples []sample
}

type sample struct {
	x float64
	stats.Interval
}

const (
	keyStep   = 15.0 // from a line of the key to the next
	keyIndent = 28.0
)

func (p *plot) chart(quantity string, format func(float64) string) *Chart {
	if len(p.curves) == 0 {
		return nil
	}
	var values []float64
	var names, labels float64
	for _, c := range p.curves {
		names = max(names, textWidth(c.name))
		for _, s := range c.samples {
			values = append(values, s.Value)
			if s.Bounded() && s.High < farthest*s.Low {
				values = append(values, s.Low, s.High)
			}
		}
	}
	c := &Chart{Title: p.title + ": " + quantity, width: width, height: max(330, float64(len(p.curves))*keyStep+100)}
	top, bottom := margin+lineStep, c.height-2*lineStep
	y := logAxis(values, bottom, top)
	levels := y.roundTicks(format)
	for _, t := range levels {
		labels = max(labels, textWidth(t.label))
	}
	x := logAxis([]float64{p.ticks[0].value, p.ticks[len(p.ticks)-1].value}, labels+2*margin, width-margin-names-keyIndent)

	c.centred(strong, point{width / 2, margin + fontSize/2}, quantity)
	c.centred(muted, point{width / 2, bottom + 1.5*lineStep}, p.caption)
	for _, band := range p.bands {
		c.box(rule+" band", point{x.at(band[0]), top}, point{max(x.at(band[1]), x.at(band[0])+2), bottom})
	}
	c.ruleAcross(x, p.ticks, top, bottom)
	for _, t := range levels {
		c.stroke(rule, 1, point{x.from, y.at(t.value)}, point{x.to, y.at(t.value)})
		c.text(muted, point{x.from - margin - textWidth(t.label), y.at(t.value)}, t.label)
	}
	for _, curve := range p.curves {
		curve.draw(c, x, y)
	}
	if names > 0 {
		p.drawKey(c, x.to+keyIndent, y)
	}
	return c
}

func (cv curve) draw(c *Chart, x, y axis) {
	ink := Colour(cv.variant.Style)
	var points []point
	for _, s := range cv.samples {
		at := point{x.at(s.x), y.at(s.Value)}
		points = append(points, at)
		if s.Bounded() && s.Low < s.High {
			c.stroke(ink, 1, point{at.x, y.at(s.Low)}, point{at.x, y.at(s.High)})
		}
		c.marker(cv.variant.Style, at, 4.5)
	}
	if cv.variant.Reference {
		ink += " dashed"
	}
	c.stroke(ink, 1.8, points...)
}

// drawKey names each curve as near the height at which it ends as the others
// allow: it pushes the names apart downwards, then back up from the bottom.
func (p *plot) drawKey(c *Chart, left float64, y axis) {
	end := func(c curve) float64 { return y.at(c.samples[len(c.samples)-1].Value) }
	sorted := slices.SortedStableFunc(slices.Values(p.curves), func(a, b curve) int { return cmp.Compare(end(a), end(b)) })
	levels := make([]float64, len(sorted))
	free := y.to
	for i, curve := range sorted {
		levels[i] = max(end(curve), free)
		free = levels[i] + keyStep
	}
	free = y.from
	for i, curve := range slices.Backward(sorted) {
		level := min(levels[i], free)
		free = level - keyStep
		c.marker(curve.variant.Style, point{left - margin, level}, 4.5)
		c.text(strong, point{left, level}, curve.name)
	}
}
