package view

import (
	"cmp"
	"slices"
	"strconv"

	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/record/figure"
	"example.com/hotpath/bench/internal/stats"
)

// This file lists the columns of every table of measurements, for all formats.

// intervalHeading leaves out the confidence at a gate, where it is that of the whole run.
func (r *Report) intervalHeading() string {
	if r.summary.Gate != nil {
		return "interval"
	}
	return Confidence() + " interval"
}

func (s *Section) ratioHeading() string {
	if s.Sided() {
		return "change"
	}
	return "speed-up"
}

// grid gives each variant a row.
func (t *Table) grid() Grid {
	g := tabulate(t.Rows,
		words("", (*Row).name),
		figures("time/op", Plain, (*Row).Time),
		figures(t.Section.ratioHeading(), Strong, (*Row).Ratio),
		figures(t.Section.report.intervalHeading(), Plain, (*Row).Bounds),
		words("verdict", (*Row).Standing),
		figures("spread", Faint, t.rowSpread).detail(),
		figures("memory/op", Plain, (*Row).Memory),
		figures("allocs/op", Plain, (*Row).Allocs),
		figures("throughput", Plain, (*Row).rate))
	for i, r := range t.Rows {
		g.Rows[i].note(Faint, r.disturbed())
	}
	return g
}

// wholeGrid sets the speed-ups of a whole program beside those of its kernel.
func (s *Section) wholeGrid(whole *Table) Grid {
	return tabulate(whole.Rows,
		words("", (*Row).name),
		figures("time/op", Plain, (*Row).Time),
		figures("this part alone", Plain, func(r *Row) string { return s.alone(whole, r) }),
		figures("whole program", Strong, (*Row).Ratio),
		figures(s.report.intervalHeading(), Plain, (*Row).Bounds),
		words("verdict", (*Row).Standing),
		figures("memory/op", Plain, (*Row).Memory).detail(),
		figures("allocs/op", Plain, (*Row).Allocs))
}

// grid gives each table a row, with its one or two variants side by side.
func (g Group) grid() Grid {
	last := func(text func(*Row) string) func(*Table) string {
		return func(t *Table) string { return text(t.Last()) }
	}
	both := func(unit record.Unit) func(*Table) string {
		return func(t *Table) string {
			return cmp.Or(Headline{Subject: t.Last(), Against: t.Baseline()}.difference(unit), t.Last().amount(unit))
		}
	}
	columns := []column[*Table]{words("", g.name)}
	variants := g.Variants()
	for i, v := range variants {
		heading := v.Name
		if len(variants) == 1 {
			heading = "time/op"
		}
		columns = append(columns, figures(heading, Plain, func(t *Table) string { return t.Row(t.Section.Variants[i].Name).Time() }))
	}
	grid := tabulate(g, append(columns,
		figures(g[0].Section.ratioHeading(), Strong, last((*Row).Ratio)),
		figures(g[0].Section.report.intervalHeading(), Plain, last((*Row).Bounds)),
		words("verdict", (*Table).change),
		figures("memory/op", Plain, both(record.Bytes)),
		figures("allocs/op", Plain, both(record.Allocs)),
		figures("throughput", Plain, last((*Row).rate)),
		figures("builds", Faint, g.builds).detail(),
		figures("noise", Faint, (*Table).Noise).detail(),
		figures("spread", Faint, (*Table).Spread).detail())...)
	for i, t := range g {
		grid.Rows[i].note(Faint, t.Last().disturbed())
	}
	return grid
}

// across gives each variant a row and each table a column, which the corner names.
func (g Group) across(corner string, heading func(*Table) int, cell func(*Table, *Variant) Cell, more ...column[*Variant]) Grid {
	columns := []column[*Variant]{words(corner, func(v *Variant) Cell { return Cell{Text: v.Title(), Variant: v, Table: g[len(g)-1]} })}
	for _, t := range g {
		columns = append(columns, column[*Variant]{
			Column{Heading: strconv.Itoa(heading(t)), Prefix: corner + " "}, func(v *Variant) Cell {
				if t.Row(v.Name) == nil {
					return Cell{Text: figure.None, Tone: Faint}
				}
				return cell(t, v)
			},
		})
	}
	grid := tabulate(g.Measured(), append(columns, more...)...)
	grid.Splits = true
	return grid
}

// grid gives each variant a row and each size a column.
func (s *Sweep) grid() Grid {
	g := s.across("size", (*Table).size, func(t *Table, v *Variant) Cell { return t.Row(v.Name).brief() },
		figures("growth", Plain, s.growth), figures("allocs/op", Plain, s.allocs))
	foot := func(name string, tone Tone, text func(*Table) string) {
		cells := make([]Cell, len(g.Columns))
		cells[0] = Cell{Text: name, Tone: tone}
		for i, t := range s.Group {
			cells[i+1] = Cell{Text: text(t), Tone: tone}
		}
		if slices.ContainsFunc(cells[1:], Cell.filled) {
			g.Rows = append(g.Rows, Line{Cells: cells})
		}
	}
	if len(s.baselines()) > 0 {
		foot("speed-up over", Doubtful, func(t *Table) string { return t.Baseline().Impl })
	}
	foot("builds", Faint, s.builds)
	foot("timing noise", Faint, (*Table).Noise)
	foot("spread between builds", Faint, (*Table).Spread)
	return g
}

func (r *Row) name() Cell {
	if r.Winner {
		return Cell{Text: r.Variant.Label(), Tone: Won, Variant: r.Variant, Table: r.table}
	}
	return Cell{Text: r.Variant.Label(), Variant: r.Variant, Table: r.table}
}

var verdictTones = map[stats.Verdict]Tone{
	stats.Faster: Good, stats.Better: Good, stats.Slower: Bad, stats.Worse: Bad, stats.Unclear: Doubtful,
}

func verdictCell(v stats.Verdict) Cell { return Cell{Text: string(v), Tone: verdictTones[v]} }

// brief is a speed-up marked with its verdict.
func (r *Row) brief() Cell {
	cell := r.Standing()
	cell.Text = map[stats.Verdict]string{stats.Same: "=", stats.Unclear: "?"}[r.Verdict] + r.Ratio()
	if r.Baseline {
		cell.Text = r.Time()
	}
	if r.Winner {
		cell.Tone = Won
	}
	return cell
}

func (g Group) name(t *Table) Cell {
	if g.Joined() {
		return Cell{Text: t.Title(), Section: t.Section}
	}
	return Cell{Text: cmp.Or(t.Label(), t.Section.Name)}
}

func (t *Table) change() Cell {
	if !t.Compares() {
		return Cell{}
	}
	return t.Last().Standing()
}
