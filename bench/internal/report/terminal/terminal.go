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

// mostUnasked is in lines of tables. A user's few benchmarks stay under it.
const mostUnasked = 80

// Options say how a report is printed.
type Options struct {
	Colour  bool // with ANSI sequences
	Verbose bool // every table and warning, and how each table was measured
}

// Write prints the report.
func Write(w io.Writer, r *view.Report, o Options) error {
	p, most := &page{Options: o}, view.OneScreen
	if o.Verbose {
		most = view.All
	}
	p.panels(r.Opening(most))
	blocks := r.Blocks()
	all := len(blocks)
	trial := &page{Options: o}
	if trial.blocks(blocks); !o.Verbose && (r.Sided() || strings.Count(trial.String(), "\n") > mostUnasked) {
		blocks = slices.DeleteFunc(blocks, func(b view.Block) bool {
			return !slices.ContainsFunc(b.Sections, func(s *view.Section) bool { return !r.SpeaksFor(s) })
		})
	}
	p.blocks(blocks)
	p.panels(r.Closing(most))
	key := r.Key()
	if len(blocks) > 0 && len(r.Headlines()) > 0 {
		key += " * marks a winner."
	}
	p.text(0, faint, key)
	p.text(0, faint, strings.Join(r.Conditions(), " "))
	if len(blocks) < all {
		p.text(0, faint, "This is a summary. The report has each benchmark's figures in full, and --verbose prints them.")
	}
	_, err := io.WriteString(w, p.String())
	return err
}

func (p *page) panels(panels []view.Panel) {
	for _, panel := range panels {
		before := p.Len()
		if p.panel(0, panel); p.Len() > before {
			p.line("")
		}
	}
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
	p.text(indent, plain, panel.Omitted)
	for _, note := range panel.Notes {
		p.text(indent, plain, note)
	}
	if panel.Command != "" { // never wrapped, so that it can be pasted
		p.line(strings.Repeat(" ", indent) + view.Printable(panel.Command))
	}
	if p.Verbose {
		p.text(indent, faint, strings.Join(panel.Method, " "))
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

func (p *page) concern(indent int, c view.Concern) {
	p.caption(indent, cell{"Warning: " + c.Title + ".", yellow}, c.Standing)
	for _, line := range c.Lines {
		p.text(indent+2, plain, line)
	}
	if len(c.More) > 0 {
		p.text(indent+2, plain, fmt.Sprintf("And %d more, in report.html.", len(c.More)))
	}
	for _, advice := range c.Advice {
		p.text(indent+2, plain, "→ "+advice)
	}
}
