package chart

import (
	"cmp"
	"slices"

	"example.com/hotpath/bench/internal/report/view"
	"example.com/hotpath/bench/internal/stats"
)

// speedups charts a table's speed-ups with their intervals, over the band of
// its timing noise. It returns nil if the table has nothing to compare.
func speedups(t *view.Table) *Chart {
	if !t.Compares() {
		return nil
	}
	var b bars
	for _, r := range t.Rows {
		b.add(bar{r.Variant.Title(), r.Variant.Style, r.Speedup, t.Control})
	}
	n := notationOf(t)
	return b.chart(n, n.title+t.Title(), n.caption+fit(t.Baseline().Impl, 80), width)
}

// listed charts the speed-up in each of several tables of two variants. It
// returns nil if none has both.
func listed(tables view.Group) *Chart {
	var b bars
	var first *view.Table
	for _, t := range tables {
		if t.Compares() {
			first = cmp.Or(first, t)
			b.add(bar{cmp.Or(t.Label(), t.Title()), t.Rows[1].Variant.Style, t.Rows[1].Speedup, t.Control})
		}
	}
	const mostBars = 40 // more are read better in the table
	if first == nil || len(b) > mostBars {
		return nil
	}
	n := notationOf(first)
	return b.chart(n, n.title+first.Section.Name, n.caption+fit(first.Baseline().Impl, 80), width)
}

// Headlines charts the speed-ups that the headlines quote. It returns nil if
// there are none.
func Headlines(headlines []view.Headline) *Chart {
	var b bars
	for _, h := range headlines {
		b.add(bar{h.Table.Section.Name + ": " + h.Subject.Impl + " over " + h.Against.Impl, h.Subject.Variant.Style, h.Speedup, nil})
	}
	return b.chart(speedup, "Headline speed-ups", "speed-up", width*1.7)
}

// bars are ratios, each drawn from 1, with a whisker for its interval.
type bars []bar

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
		*b = append(*b, row)
	}
}

const barStep = 28.0

func (b bars) chart(n notation, title, caption string, width float64) *Chart {
	if len(b) == 0 {
		return nil
	}
	caption += ", with intervals"
	if slices.ContainsFunc(b, func(r bar) bool { return r.noise != nil }) {
		caption += "; noise in grey"
	}
	var names, figures float64
	for i := range b {
		b[i].name, b[i].Interval = fit(b[i].name, width*0.38), n.of(b[i].Interval)
		names, figures = max(names, textWidth(b[i].name)), max(figures, textWidth(n.figure(b[i].Value)))
	}
	bottom := margin + float64(len(b))*barStep
	c := &Chart{Title: title, width: width, height: bottom + 2*lineStep}
	x := logAxis(b.extent(), names+2*margin, width-figures-2*margin)
	c.ruleAcross(x, x.roundTicks(n.tick), margin, bottom)
	c.stroke(muted, 1, point{x.at(1), margin}, point{x.at(1), bottom})
	c.centred(muted, point{width / 2, bottom + 1.5*lineStep}, caption)
	for i, r := range b {
		y := margin + (float64(i)+0.5)*barStep
		r.draw(c, x, y)
		c.text(strong, point{x.to + margin, y}, n.figure(r.Value))
	}
	return c
}

// extent returns what the axis must span.
func (b bars) extent() []float64 {
	values := []float64{1}
	for _, r := range b {
		values = append(values, r.Value)
	}
	low, high := slices.Min(values)/farthest, slices.Max(values)*farthest
	for _, r := range b {
		for _, i := range []*stats.Interval{&r.Interval, r.noise} {
			if i != nil && i.Bounded() {
				values = append(values, max(i.Low, low), min(i.High, high))
			}
		}
	}
	return values
}

func (r bar) draw(c *Chart, x axis, y float64) {
	const half = 8 // of a bar's thickness
	if r.noise != nil {
		c.box(muted+washed, point{x.at(r.noise.Low), y - barStep/2}, point{x.at(r.noise.High), y + barStep/2})
	}
	c.box(Colour(r.style)+washed, point{x.at(1), y - half}, point{x.at(r.Value), y + half})
	whisker := strong
	if !r.Bounded() {
		whisker = muted + " dashed"
	}
	c.stroke(whisker, 1.2, point{x.at(r.Low), y}, point{x.at(r.High), y})
	for _, end := range []float64{r.Low, r.High} {
		if end >= x.low && end <= x.high && r.Low < r.High {
			c.stroke(whisker, 1.2, point{x.at(end), y - half + 1}, point{x.at(end), y + half - 1})
		}
	}
	c.marker(r.style, point{x.at(r.Value), y}, 5.5)
	c.text(strong, point{margin, y}, r.name)
}
