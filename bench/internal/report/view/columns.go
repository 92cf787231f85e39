package view

import (
	"slices"
	"strconv"

	"example.com/hotpath/bench/internal/record/figure"
	"example.com/hotpath/bench/internal/stats"
)

// This file lists the columns of every table of measurements, for all formats.

var intervalHeading = Confidence() + " interval"

// Grid gives each variant a row.
func (t *Table) Grid() Grid {
	return tabulate(t.Rows,
		words("", (*Row).name),
		figures("time/op", Plain, (*Row).Time),
		figures("speed-up", Strong, (*Row).Ratio),
		figures(intervalHeading, Plain, (*Row).Bounds),
		words("verdict", (*Row).verdict),
		figures("spread", Faint, t.rowSpread).detail(),
		figures("memory/op", Plain, (*Row).Memory),
		figures("allocs/op", Plain, (*Row).Allocs),
		figures("throughput", Plain, (*Row).rate))
}

// WholeGrid sets the speed-ups of a whole program beside those of its kernel.
func (s *Section) WholeGrid(whole *Table) Grid {
	return tabulate(whole.Rows,
		words("", (*Row).name),
		figures("time/op", Plain, (*Row).Time),
		figures("kernel alone", Plain, func(r *Row) string { return s.alone(whole, r) }),
		figures("whole", Strong, (*Row).Ratio),
		figures(intervalHeading, Plain, (*Row).Bounds),
		words("verdict", (*Row).verdict),
		figures("memory/op", Plain, (*Row).Memory).detail(),
		figures("allocs/op", Plain, (*Row).Allocs).detail())
}

// Grid gives each table a row, with its one or two variants side by side.
func (g Group) Grid() Grid {
	last := func(text func(*Row) string) func(*Table) string {
		return func(t *Table) string { return text(t.Last()) }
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
	return tabulate(g, append(columns,
		figures("speed-up", Strong, last((*Row).Ratio)),
		figures(intervalHeading, Plain, last((*Row).Bounds)),
		words("verdict", (*Table).change),
		figures("memory/op", Plain, fromTo((*Row).Memory)),
		figures("allocs/op", Plain, fromTo((*Row).Allocs)),
		figures("throughput", Plain, last((*Row).rate)),
		figures("noise", Faint, (*Table).Noise),
		figures("spread", Faint, (*Table).Spread))...)
}

// Grids give each variant a row and each size a column, in blocks of even width.
func (s *Sweep) Grids() []Grid {
	const mostSizes = 7 // fit in a terminal
	blocks := (len(s.Group) + mostSizes - 1) / mostSizes
	var grids []Grid
	for block := range slices.Chunk(s.Group, (len(s.Group)+blocks-1)/blocks) {
		grids = append(grids, s.grid(block))
	}
	return grids
}

func (s *Sweep) grid(block Group) Grid {
	columns := []column[*Variant]{words("size", func(v *Variant) Cell { return Cell{Text: v.Title(), Variant: v} })}
	for _, t := range block {
		columns = append(columns, column[*Variant]{
			Column{Heading: strconv.Itoa(t.Record.Size)}, func(v *Variant) Cell { return t.Row(v.Name).brief() },
		})
	}
	if block[len(block)-1] == s.Group[len(s.Group)-1] {
		columns = append(columns, figures("growth", Plain, s.growth))
	}
	g := tabulate(s.Variants(), columns...)
	foot := func(name string, text func(*Table) string) {
		row := make([]Cell, len(g.Columns))
		row[0] = Cell{Text: name, Tone: Faint}
		for i, t := range block {
			row[i+1] = Cell{Text: text(t), Tone: Faint}
		}
		g.Rows = append(g.Rows, row)
	}
	foot("noise", (*Table).Noise)
	foot("spread", (*Table).Spread)
	return g
}

func (r *Row) name() Cell {
	if r.Winner {
		return Cell{Text: r.Variant.Label(), Tone: Won, Variant: r.Variant}
	}
	return Cell{Text: r.Variant.Label(), Variant: r.Variant}
}

var verdictTones = map[stats.Verdict]Tone{stats.Faster: Good, stats.Slower: Bad, stats.Unclear: Doubtful}

func (r *Row) verdict() Cell {
	return Cell{Text: r.Standing(), Tone: verdictTones[stats.Verdict(r.Standing())]}
}

// BriefKey explains the cells of a sweep.
const BriefKey = "A sweep gives the baseline's time and the others' speed-ups: = is same, ? unclear"

// brief is a speed-up marked with its verdict. The row may be nil.
func (r *Row) brief() Cell {
	if r == nil {
		return Cell{Text: figure.None, Tone: Faint}
	}
	cell := r.verdict()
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
	return Cell{Text: t.Workload()}
}

func (t *Table) change() Cell {
	if !t.Compares() {
		return Cell{}
	}
	return t.Last().verdict()
}

// fromTo gives a figure of a table's first variant and, if it differs, of its last.
func fromTo(text func(*Row) string) func(*Table) string {
	return func(t *Table) string {
		if first, last := text(t.Baseline()), text(t.Last()); first != last {
			return first + " → " + last
		}
		return text(t.Last())
	}
}
