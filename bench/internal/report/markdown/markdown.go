// Package markdown writes report.md with its charts, and comment.md. The verdicts
// are in plain view and the rest is folded. Charts are linked and
// not shown, as a job's summary cannot load them.
package markdown

import (
	"cmp"
	"fmt"
	"strings"

	"example.com/hotpath/bench/internal/report/chart"
	"example.com/hotpath/bench/internal/report/view"
)

// Folder holds the charts.
const Folder = "charts"

const (
	mostSizes = 10 // columns of a sweep that fit a comment's width
	mostRows  = 50 // of one table
	// Past so many bytes the remaining sections are left to report.html. Between
	// sides the opening has every answer, so they get less.
	room, roomBetweenSides = 100_000, 12_000
)

// Files returns report.md and its charts, by their path in the results folder.
func Files(r *view.Report, name string) map[string][]byte {
	d := newDocument("")
	d.block("# Benchmark results: " + text(name))
	d.opening(r.Opening(2 * view.OneScreen))
	if c := chart.Headlines(r.Headlines()); c != nil {
		d.block("<sub>Chart: " + d.chart(c) + "</sub>")
	}
	d.block(text(r.Key()))
	d.block(text(strings.Join(r.Conditions(), " ")))
	for _, b := range r.Blocks() {
		if d.Len() > room || r.Sided() && d.Len() > roomBetweenSides {
			d.block("The other tables are in report.html.")
			break
		}
		if s := b.Sections[0]; b.List == nil {
			d.fold(s.Name, gist(s), func() { d.section(s) })
		} else {
			d.fold(b.Title(), "", func() { d.joined(b) })
		}
	}
	d.opening(r.Closing(2 * view.OneScreen))
	d.fold("About this run", "", func() { d.origins(r.Origins) })
	d.charts["report.md"] = []byte(strings.TrimSuffix(d.String(), "\n"))
	return d.charts
}

func (d *document) opening(panels []view.Panel) {
	level := markup("## ")
	for _, p := range panels {
		if p.Title != "" {
			d.block(level + text(d.clip(p.Title, longestLine)))
		}
		if d.comment {
			level = "#### "
		}
		d.block(text(d.clip(p.Gist, longestLine)))
		d.panel(p)
	}
}

// panel writes all of a panel but its title.
func (d *document) panel(p view.Panel) {
	for _, paragraph := range p.About {
		d.block(text(d.clip(paragraph, longestLine)))
	}
	for _, g := range p.Grids {
		left := max(0, len(g.Rows)-mostRows)
		g.Rows = g.Rows[:len(g.Rows)-left]
		for _, block := range g.Brief().Blocks(mostSizes) {
			d.grid(block)
		}
		if left > 0 {
			d.block(text("And " + view.Plural(left, "more row") + ", in report.html."))
		}
	}
	d.block(text(p.Omitted))
	d.list(texts(p.Notes...))
	if p.Command != "" {
		d.block(markup("    " + view.Printable(p.Command))) // nothing can end an indented block of one line
	}
	var links []string
	for _, c := range append(chart.Of(p), chart.Pictures(p)...) {
		links = append(links, string(d.chart(c)))
	}
	if len(links) > 0 {
		d.block("<sub>" + markup(strings.Join(links, " · ")) + "</sub>")
	}
	for _, c := range p.Concerns {
		d.block(strong("Warning: "+c.Title+".") + " " + text(c.Standing))
		for _, line := range c.Lines {
			d.WriteString("- " + string(text(d.clip(line, longestLine))) + "\n")
		}
		if len(c.More) > 0 {
			fmt.Fprintf(d, "- And %d more, in report.html.\n", len(c.More))
		}
		d.WriteString("\n")
		for _, advice := range c.Advice {
			d.block("→ " + text(advice))
		}
	}
}

func (d *document) panels(all []view.Panel) {
	for _, p := range all {
		d.block(markup(strings.TrimSpace(string(strong(p.Title) + " " + text(p.Gist)))))
		d.panel(p)
	}
}

func gist(s *view.Section) string {
	outcome := s.Headline.Outcome()
	if outcome != "" && s.Headline.Label() != "" {
		return "on " + s.Headline.Label() + ": " + outcome
	}
	return outcome
}

func (d *document) section(s *view.Section) {
	d.block(text(s.About))
	d.origin(s.Origin)
	if s.HasIdeas() {
		var ideas []markup
		for _, v := range s.Variants {
			ideas = append(ideas, strong(v.Title())+": "+text(cmp.Or(v.Idea, "a variant")))
		}
		d.list(ideas)
	}
	d.panels(s.Results())
	for _, why := range s.Explanation() {
		d.block("**Where the time goes.** " + text(why.Text))
	}
	d.panels(s.Further())
}

// joined lists many benchmarks, and explains only those in which something changed.
func (d *document) joined(b view.Block) {
	d.origin(b.Sections[0].Origin)
	d.panel(b.Panel())
	for _, s := range b.Sections {
		if s.Differs() && d.Len() < roomBetweenSides {
			for _, why := range s.Explanation() {
				d.block(strong(s.Name+":") + " " + text(why.Text))
			}
		}
	}
}

func (d *document) origin(o *view.Origin) {
	if o != nil {
		d.block(text("From " + o.Label + ": " + o.Machine + "."))
	}
}

func (d *document) origins(origins []view.Origin) {
	for _, o := range origins {
		if len(origins) > 1 {
			d.block(strong(o.Label))
		}
		facts := texts("Machine: " + o.Machine)
		for _, fact := range o.Facts {
			facts = append(facts, text(fact.Name+": "+fact.Value))
		}
		d.list(facts)
	}
}
