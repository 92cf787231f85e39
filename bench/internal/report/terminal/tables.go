package terminal

import (
	"slices"
	"strconv"
	"strings"

	"example.com/hotpath/bench/internal/record/figure"
	"example.com/hotpath/bench/internal/report/view"
)

// caption writes a table's name with the small print about it, on one line if they fit.
func (p *page) caption(name, smallPrint string) {
	name = view.Printable(name)
	if both := name + gap + smallPrint; name != "" && fitting(both, width-2) == len(both) {
		p.line(gap + name + gap + p.paint(faint, smallPrint))
		return
	}
	p.text(2, plain, name)
	p.text(2, faint, smallPrint)
}

func (p *page) notes(notes []string) {
	for _, note := range notes {
		p.text(4, faint, note)
	}
}

func (p *page) table(t *view.Table) {
	p.caption(t.Workload(), t.Method()+"; "+t.Steadiness())
	g := newGrid("lrrrlrrr", "", "time/op", "speed-up", view.Confidence()+" interval", "verdict", "memory/op", "allocs/op", "throughput")
	for _, r := range t.Rows {
		g.add(nameCell(r), cell{r.Time(), plain}, cell{r.Ratio(), bold}, cell{r.Bounds(), plain}, standingCell(r),
			cell{r.Memory(), plain}, cell{r.Allocs(), plain}, cell{r.Rate(), plain})
	}
	p.grid(4, g)
	p.notes(t.Notes())
}

func nameCell(r *view.Row) cell {
	if r.Winner {
		return cell{r.Impl + " *", won}
	}
	return cell{r.Variant.Label(), plain}
}

func standingCell(r *view.Row) cell { return cell{r.Standing(), verdictStyle(r.Standing())} }

// list gives each table a line, with its one or two variants side by side.
func (p *page) list(tables view.Group) {
	p.caption("", tables.Method())
	variants := tables.Variants()
	g := newGrid("lrrrrrr", "", "time/op", "memory/op", "allocs/op", "throughput", "noise", "spread")
	if len(variants) > 1 {
		g = newGrid("lrrrrlrr", "", variants[0].Name, variants[1].Name, "speed-up", view.Confidence()+" interval", "verdict", "noise", "spread")
	}
	for _, t := range tables {
		row, last := []cell{{tables.Name(t), plain}}, t.Last()
		for _, time := range t.Times() {
			row = append(row, cell{time, plain})
		}
		if len(variants) > 1 {
			row = append(row, cell{last.Ratio(), bold}, cell{last.Bounds(), plain}, cell{t.Change(), verdictStyle(t.Change())})
		} else {
			row = append(row, cell{last.Memory(), plain}, cell{last.Allocs(), plain}, cell{last.Rate(), plain})
		}
		g.add(append(row, cell{t.Noise(), faint}, cell{t.Spread(), faint})...)
	}
	p.grid(4, g)
	p.notes(tables.Notes())
}

// sweep gives each variant a line and each size a column.
func (p *page) sweep(s *view.Sweep) {
	const mostColumns = 7
	p.caption(s.Title(), s.Method())
	blocks := (len(s.Group) + mostColumns - 1) / mostColumns
	for block := range slices.Chunk(s.Group, (len(s.Group)+blocks-1)/blocks) {
		p.grid(4, sweepGrid(s, block))
	}
	for _, crossing := range s.Crossings() {
		p.text(4, plain, crossing)
	}
	p.notes(s.Notes())
}

func sweepGrid(s *view.Sweep, block view.Group) *grid {
	headings := []string{"size"}
	noise, spread := []cell{{"noise", faint}}, []cell{{"spread", faint}}
	for _, t := range block {
		headings = append(headings, strconv.Itoa(t.Record.Size))
		noise, spread = append(noise, cell{t.Noise(), faint}), append(spread, cell{t.Spread(), faint})
	}
	g := newGrid("l"+strings.Repeat("r", len(block)+1), append(headings, "growth")...)
	for _, v := range s.Variants() {
		row := []cell{{v.Title(), plain}}
		for _, t := range block {
			row = append(row, briefCell(t.Row(v.Name)))
		}
		if block[len(block)-1] == s.Group[len(s.Group)-1] {
			row = append(row, cell{s.Growth(v.Name), plain})
		}
		g.add(row...)
	}
	g.add(noise...)
	g.add(spread...)
	return g
}

func briefCell(r *view.Row) cell {
	switch {
	case r == nil:
		return cell{figure.None, faint}
	case r.Winner:
		return cell{"*" + r.Brief(), won}
	}
	return cell{r.Brief(), verdictStyle(r.Standing())}
}

// whole sets the speed-up of the whole program beside that of its kernel.
func (p *page) whole(kernel, whole *view.Section) {
	if whole.Origin != kernel.Origin {
		p.text(2, faint, whole.Name+" is from "+whole.Origin.Label)
	}
	for _, t := range whole.Tables {
		p.text(2, plain, "worth to the whole program ("+t.Title()+")")
		p.text(4, faint, t.Method()+"; "+t.Steadiness())
		g := newGrid("lrrrrl", "", "time/op", "kernel alone", "whole", view.Confidence()+" interval", "verdict")
		for _, r := range t.Rows {
			g.add(cell{r.Impl, plain}, cell{r.Time(), plain}, cell{kernel.Alone(t, r), plain},
				cell{r.Ratio(), bold}, cell{r.Bounds(), plain}, standingCell(r))
		}
		p.grid(4, g)
		p.notes(t.Notes())
	}
}
