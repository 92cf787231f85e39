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
		p.table(t)
	}
	if len(s.Listed) > 0 {
		p.list(s.Listed)
	}
	for _, sweep := range s.Sweeps {
		p.sweep(sweep)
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
