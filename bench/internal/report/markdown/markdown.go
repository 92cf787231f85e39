// Package markdown writes report.md and its charts. The verdicts are in plain
// view and the rest is folded, as suits a pull request. Charts are linked and
// not shown, as a job's summary cannot load them.
package markdown

import (
	"cmp"
	"strings"

	"example.com/hotpath/bench/internal/report/chart"
	"example.com/hotpath/bench/internal/report/view"
)

// Folder holds the charts.
const Folder = "charts"

const mostSizes = 10 // columns of a sweep that fit a comment's width

// Files returns report.md and its charts, by their path in the results folder.
func Files(r *view.Report, name string) map[string][]byte {
	d := newDocument("")
	d.block("# Benchmark results: " + text(name))
	d.opening(r, "## ")
	if c := chart.Headlines(r.Headlines()); c != nil {
		d.block("<sub>Chart: " + d.chart(c) + "</sub>")
	}
	d.block(text(strings.Join(r.Conditions(), " ")))
	for _, b := range r.Blocks() {
		if s := b.Sections[0]; b.List == nil {
			d.fold(s.Name, gist(s), func() { d.section(s) })
		} else {
			d.fold(b.Title(), "", func() { d.joined(b) })
		}
	}
	d.fold("About this run", "", func() {
		d.block(text(view.Key()))
		d.origins(r.Origins)
	})
	d.charts["report.md"] = []byte(strings.TrimSuffix(d.String(), "\n"))
	return d.charts
}

// Headlines returns the opening of report.md for use in another file, from
// which root leads to the run's results folder.
func Headlines(r *view.Report, root string) string {
	d := newDocument(root + "/")
	d.opening(r, "### ")
	if c := chart.Headlines(r.Headlines()); c != nil {
		d.block("!" + d.chart(c))
	}
	d.block(text(strings.Join(r.Conditions(), " ")))
	return strings.TrimSpace(d.String())
}

func (d *document) opening(r *view.Report, level markup) {
	for _, p := range r.Opening() {
		if p.Title != "" {
			d.block(level + text(p.Title))
		}
		d.block(text(p.Gist))
		d.panel(p)
	}
}

// panel writes all of a panel but its title.
func (d *document) panel(p view.Panel) {
	for _, paragraph := range p.About {
		d.block(text(paragraph))
	}
	for _, g := range p.Grids {
		for _, block := range g.Brief().Blocks(mostSizes) {
			d.grid(block)
		}
	}
	smallPrint := text(p.SmallPrint)
	for _, c := range chart.Of(p) {
		smallPrint += " · " + d.chart(c)
	}
	if smallPrint != "" {
		d.block("<sub>" + smallPrint + "</sub>")
	}
	d.list(texts(p.Notes...))
	for _, c := range p.Concerns {
		d.block(strong("Warning: "+c.Title()+".") + " " + text(strings.Join(c.Advice, " ")))
		d.list(texts(c.Lines()...))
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
		d.block("**Where the time goes.** " + text(why))
	}
	d.panels(s.Further())
}

// joined lists many benchmarks, and explains only those in which something changed.
func (d *document) joined(b view.Block) {
	d.origin(b.Sections[0].Origin)
	d.panel(b.Panel())
	for _, s := range b.Sections {
		if s.Differs() {
			for _, why := range s.Explanation() {
				d.block(strong(s.Name+":") + " " + text(why))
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
