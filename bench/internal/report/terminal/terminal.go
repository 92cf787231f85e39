// Package terminal prints a report within 100 columns. The verdicts come last,
// where the eye lands when a run ends.
package terminal

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"example.com/hotpath/bench/internal/report/view"
)

const mostListed = 20

// Write prints the report, with ANSI colours if asked.
func Write(w io.Writer, r *view.Report, colour bool) error {
	p := &page{colour: colour}
	for _, b := range r.Blocks() {
		if b.List == nil {
			p.section(b.Sections[0])
		} else {
			p.text(0, bold, b.Title())
			p.origin(b.Sections[0].Origin)
			p.list(b.List)
		}
		p.line("")
	}
	p.concerns(r.Concerns)
	p.key(r)
	p.headlines(r)
	_, err := io.WriteString(w, p.String())
	return err
}

func (p *page) section(s *view.Section) {
	p.text(0, bold, s.Name)
	p.text(2, faint, s.About)
	p.tables(s)
	for _, whole := range s.Wholes {
		p.whole(s, whole)
	}
}

func (p *page) origin(o *view.Origin) {
	if o != nil {
		p.text(2, faint, "from "+o.Label)
	}
}

func (p *page) tables(s *view.Section) {
	p.origin(s.Origin)
	for _, t := range s.Full {
		p.panel(t.Workload(), t.Method()+"; "+t.Steadiness(), t.Notes(), t.Grid())
	}
	if len(s.Listed) > 0 {
		p.list(s.Listed)
	}
	for _, sweep := range s.Sweeps {
		p.panel(sweep.Title(), sweep.Method(), append(sweep.Crossings(), sweep.Notes()...), sweep.Grids()...)
	}
}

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

var styles = map[view.Tone]style{view.Strong: bold, view.Faint: faint, view.Won: won, view.Good: green, view.Bad: red, view.Doubtful: yellow}

func (p *page) panel(name, smallPrint string, notes []string, grids ...view.Grid) {
	p.caption(name, smallPrint)
	for _, from := range grids {
		from = from.Brief()
		align, headings := "", []string{}
		for _, c := range from.Columns {
			align, headings = align+map[bool]string{true: "l", false: "r"}[c.Left], append(headings, c.Heading)
		}
		g := newGrid(align, headings...)
		for _, row := range from.Rows {
			var cells []cell
			for i, c := range row {
				if c.Tone == view.Won {
					c.Text = map[bool]string{true: c.Text + " *", false: "*" + c.Text}[i == 0]
				}
				cells = append(cells, cell{c.Text, styles[c.Tone]})
			}
			g.add(cells...)
		}
		p.grid(4, g)
	}
	for _, note := range notes {
		p.text(4, faint, note)
	}
}

func (p *page) list(tables view.Group) { p.panel("", tables.Method(), tables.Notes(), tables.Grid()) }

func (p *page) whole(kernel, whole *view.Section) {
	if whole.Origin != kernel.Origin {
		p.text(2, faint, whole.Name+" is from "+whole.Origin.Label)
	}
	for _, t := range whole.Tables {
		p.panel("worth to the whole program ("+t.Title()+")", t.Method()+"; "+t.Steadiness(), t.Notes(), kernel.WholeGrid(t))
	}
}

// concerns gives an example of each kind of warning, with the advice.
func (p *page) concerns(all []view.Concern) {
	for _, c := range all {
		shown, title := 1, "Warning: "+c.Title()
		if c.Roster() {
			shown = mostListed
		}
		if len(c.Cases) > shown {
			title += fmt.Sprintf(" (%d of %d; report.html has all)", shown, len(c.Cases))
		}
		p.text(0, yellow, title)
		for _, one := range c.Cases[:min(shown, len(c.Cases))] {
			p.text(2, plain, one.Line())
		}
		for _, advice := range c.Advice[:min(mostListed, len(c.Advice))] {
			p.text(2, plain, "→ "+advice)
		}
	}
	if len(all) > 0 {
		p.line("")
	}
}

func (p *page) key(r *view.Report) {
	key := view.Key()
	if slices.ContainsFunc(r.Sections, func(s *view.Section) bool { return len(s.Listed) < len(s.Tables) }) {
		key += " * marks a winner."
	}
	if slices.ContainsFunc(r.Sections, func(s *view.Section) bool { return len(s.Sweeps) > 0 }) {
		key += " " + view.BriefKey + "."
	}
	for _, line := range wrap(key, width) {
		p.line(p.paint(faint, line))
	}
	for _, o := range r.Origins {
		if len(r.Origins) > 1 {
			p.text(0, faint, o.Label+": "+o.Machine)
		} else {
			p.text(0, faint, "Measured on "+o.Machine+".")
		}
	}
	p.line("")
}

func (p *page) headlines(r *view.Report) {
	result := "winner"
	if r.Revisions {
		result = "verdict"
	}
	g := newGrid("llrrll", "", result, "speed-up", view.Confidence()+" interval", "", "whole program")
	var caveats []string
	for _, h := range r.Headlines {
		look := won
		if r.Revisions {
			look = verdictStyle(h.Subject.Standing())
		} else if h.Winner == "" {
			look = yellow
		}
		whole := cell{}
		if w := h.Worth(); w != nil {
			whole = cell{view.Ratio(w.Whole.Value) + " " + string(w.Verdict), verdictStyle(string(w.Verdict))}
		}
		g.add(cell{h.Title(), plain}, cell{h.Result, look}, cell{view.Ratio(h.Speedup.Value), bold},
			cell{view.Bounds(h.Speedup), plain}, cell{h.Versus(), plain}, whole)
		if len(h.Caveats) > 0 {
			caveats = append(caveats, h.Title()+": "+strings.Join(h.Caveats, "; ")+".")
		}
	}
	p.grid(0, g)
	for _, caveat := range append(r.WorthNotes(), caveats...) {
		p.text(0, faint, caveat)
	}
	p.text(0, bold, r.Overview())
}

func verdictStyle(standing string) style {
	switch standing {
	case "faster":
		return green
	case "slower":
		return red
	case "unclear":
		return yellow
	}
	return plain
}
