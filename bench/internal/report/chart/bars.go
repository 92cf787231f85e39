package chart

import (
	"cmp"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"example.com/hotpath/bench/internal/report/view"
	"example.com/hotpath/bench/internal/stats"
)

// Speedups charts a table's speed-ups with their intervals, over the band of
// its timing noise. It returns nil if the table has nothing to compare.
func Speedups(t *view.Table) *Chart {
	if !t.Compares() {
		return nil
	}
	var b bars
	for _, r := range t.Rows {
		b.add(bar{r.Variant.Title(), r.Variant.Style, r.Speedup, t.Control})
	}
	return b.chart("Speed-ups of "+t.Title(), "speed-up over "+fit(t.Baseline().Impl, 80), width)
}

// Listed charts the speed-up in each of several tables of two variants. It
// returns nil if none has both.
func Listed(tables view.Group) *Chart {
	var b bars
	var first *view.Table
	for _, t := range tables {
		if t.Compares() {
			first = cmp.Or(first, t)
			b.add(bar{cmp.Or(t.Workload(), t.Title()), t.Rows[1].Variant.Style, t.Rows[1].Speedup, t.Control})
		}
	}
	if first == nil {
		return nil
	}
	return b.chart("Speed-ups of "+first.Section.Name, fit(first.Rows[1].Impl, 60)+" over "+fit(first.Baseline().Impl, 60), width)
}

// Headlines charts the speed-ups that the headlines quote. It returns nil if
// there are none.
func Headlines(headlines []view.Headline) *Chart {
	var b bars
	for _, h := range headlines {
		name := h.Section.Name
		if h.Result == string(h.Subject.Verdict) {
			name = h.Title()
		}
		b.add(bar{name + ": " + h.Subject.Impl + " over " + h.Against, h.Subject.Variant.Style, h.Speedup, nil})
	}
	return b.chart("Headline speed-ups", "speed-up", width*1.7)
}

// bars is a plot.Plotter of ratios, each a bar from 1 with a whisker.
type bars struct {
	rows []bar
}

type bar struct {
	name  string
	style int
	stats.Interval
	noise *stats.Interval
}

func (b *bars) add(row bar) {
	if row.noise != nil && !row.noise.Bounded() {
		row.noise = nil
	}
	if plottable(row.Value) {
		b.rows = append(b.rows, row)
	}
}

func (b *bars) chart(title, axis string, width vg.Length) *Chart {
	const rowHeight, axisHeight = 28, 64
	if len(b.rows) == 0 {
		return nil
	}
	axis += ", " + view.Confidence() + " intervals"
	if slices.ContainsFunc(b.rows, func(r bar) bool { return r.noise != nil }) {
		axis += "; noise in grey"
	}
	var names, figures vg.Length
	for i := range b.rows {
		b.rows[i].name = fit(b.rows[i].name, width*0.38)
		names = max(names, textWidth(b.rows[i].name)+margin)
		figures = max(figures, textWidth(view.Ratio(b.rows[i].Value))+margin)
	}
	p := newPlot()
	logAxis(&p.X, b.extent(), ratioTick)
	p.HideY()
	p.Y.Min, p.Y.Max, p.Y.Padding = -float64(len(b.rows))+0.5, 0.5, names
	p.Add(b)
	size := vg.Point{X: width, Y: vg.Length(len(b.rows))*rowHeight + axisHeight}
	return frame{size: size, right: figures, below: axis}.render(p, title)
}

// extent returns what the axis must span. An interval far wider than all the
// estimates runs off the edge instead of squeezing them together.
func (b *bars) extent() []float64 {
	const farthest = 4
	values := []float64{1}
	for _, r := range b.rows {
		values = append(values, r.Value)
	}
	low, high := slices.Min(values)/farthest, slices.Max(values)*farthest
	include := func(i stats.Interval) {
		if i.Bounded() {
			values = append(values, max(i.Low, low), min(i.High, high))
		}
	}
	for _, r := range b.rows {
		include(r.Interval)
		if r.noise != nil {
			include(*r.noise)
		}
	}
	return values
}

func (b *bars) Plot(c draw.Canvas, p *plot.Plot) {
	transform, y := p.Transforms(&c)
	x := func(ratio float64) vg.Length { return transform(min(max(ratio, p.X.Min), p.X.Max)) }
	drawGrid(c, p)
	c.StrokeLine2(line(muted, 1), x(1), c.Min.Y, x(1), c.Max.Y)
	for i, r := range b.rows {
		level := y(-float64(i))
		if r.noise != nil {
			fillBox(c, muted.washed(), x(r.noise.Low), y(-float64(i)-0.5), x(r.noise.High), y(-float64(i)+0.5))
		}
		fillBox(c, inkOf(r.style).washed(), x(1), level-8, x(r.Value), level+8)
		whisker := line(strong, 1.2)
		if !r.Bounded() {
			whisker = line(muted, 1, 3, 3)
		}
		c.StrokeLine2(whisker, x(r.Low), level, x(r.High), level)
		for _, end := range []float64{r.Low, r.High} {
			if end >= p.X.Min && end <= p.X.Max && r.Low < r.High {
				c.StrokeLine2(whisker, x(end), level-7, x(end), level+7)
			}
		}
		drawMarker(c, r.style, vg.Point{X: x(r.Value), Y: level}, 5.5)
		c.FillText(label(strong), vg.Point{X: margin, Y: level + textLift}, r.name)
		c.FillText(label(strong), vg.Point{X: c.Max.X + margin, Y: level + textLift}, view.Ratio(r.Value))
	}
}
