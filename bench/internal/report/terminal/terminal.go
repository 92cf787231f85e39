// Package terminal prints a report within 100 columns: its opening, and its
// tables if they are few or asked for.
package terminal

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"example.com/hotpath/bench/internal/report/view"
)

const (
	mostUnasked = 80 // lines of tables; a user's few benchmarks stay under it
	mostCases   = 5  // lines for one kind of warning
)

// Options say how a report is printed.
type Options struct {
	Colour  bool // with ANSI sequences
	Verbose bool // every table and warning, however long
}

// Write prints the report.
func Write(w io.Writer, r *view.Report, o Options) error {
	p := &page{Options: o}
	for _, panel := range r.Opening() {
		p.panel(0, panel)
		p.line("")
	}
	blocks := r.Blocks()
	all := len(blocks)
	trial := &page{Options: o}
	if trial.blocks(blocks); !o.Verbose && (r.Searched() || strings.Count(trial.String(), "\n") > mostUnasked) {
		blocks = slices.DeleteFunc(blocks, func(b view.Block) bool {
			return !slices.ContainsFunc(b.Sections, func(s *view.Section) bool { return !r.SpeaksFor(s) })
		})
	}
	p.blocks(blocks)
	if slices.ContainsFunc(blocks, func(b view.Block) bool { return b.Sections[0].Headline.Compares() }) {
		key := view.Key()
		if len(r.Headlines()) > 0 {
			key += " * marks a winner."
		}
		p.text(0, faint, key)
	}
	for _, line := range r.Conditions() {
		p.text(0, faint, line)
	}
	if len(blocks) < all {
		p.text(0, faint, "The tables are in the report. To print them, give --verbose to bench or to report.")
	}
	_, err := io.WriteString(w, p.String())
	return err
}

func (p *page) blocks(blocks []view.Block) {
	for _, b := range blocks {
		s := b.Sections[0]
		var panels []view.Panel
		if b.List == nil {
			p.text(0, bold, s.Name)
			p.text(2, faint, s.About)
			panels = append(s.Results(), s.Further()...)
		} else {
			p.text(0, bold, b.Title())
			panels = []view.Panel{b.Panel()}
		}
		if s.Origin != nil {
			p.text(2, faint, "from "+s.Origin.Label)
		}
		for _, panel := range panels {
			p.panel(2, panel)
		}
		p.line("")
	}
}

var styles = map[view.Tone]style{view.Strong: bold, view.Faint: faint, view.Won: won, view.Good: green, view.Bad: red, view.Doubtful: yellow}

// panel writes a title at the indent, and the rest two columns further in.
func (p *page) panel(indent int, panel view.Panel) {
	look := styles[panel.Tone]
	if indent == 0 && look == plain {
		look = bold
	}
	p.caption(indent, cell{panel.Title, look}, panel.Gist)
	if panel.Title != "" || indent > 0 {
		indent += 2
	}
	for _, paragraph := range panel.About {
		p.text(indent, plain, paragraph)
	}
	for _, g := range panel.Grids {
		p.grid(indent, g.Brief())
	}
	p.text(indent, faint, panel.SmallPrint)
	for _, note := range panel.Notes {
		p.text(indent, faint, note)
	}
	for _, c := range panel.Concerns {
		p.concern(indent, c)
	}
}

// caption writes a title with its gist, on one line if they fit.
func (p *page) caption(indent int, title cell, gist string) {
	title.text, gist = view.Printable(title.text), view.Printable(gist)
	if both := title.text + gap + gist; title.text != "" && fitting(both, width-indent) == len(both) {
		p.line(strings.Repeat(" ", indent) + p.paint(title.style, title.text) + gap + gist)
		return
	}
	p.text(indent, title.style, title.text)
	p.text(indent, plain, gist)
}

// concern writes a kind of warning, with the advice that has not been given yet.
func (p *page) concern(indent int, c view.Concern) {
	lines := c.Lines()
	if !p.Verbose && len(lines) > mostCases {
		lines = append(lines[:mostCases-1], fmt.Sprintf("%d more are in the report.", len(lines)-mostCases+1))
	}
	p.text(indent, yellow, "Warning: "+c.Title())
	for _, line := range lines {
		p.text(indent+2, plain, line)
	}
	for _, advice := range c.Advice {
		if !slices.Contains(p.advised, advice) {
			p.advised = append(p.advised, advice)
			p.text(indent+2, plain, "→ "+advice)
		}
	}
}
