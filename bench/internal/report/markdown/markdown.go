// Package markdown writes report.md and its charts. The verdicts are in plain
// view and the rest is folded, as suits a pull request.
package markdown

import (
	"cmp"
	"slices"
	"strings"

	"example.com/hotpath/bench/internal/report/chart"
	"example.com/hotpath/bench/internal/report/view"
)

// Folder holds the charts.
const Folder = "charts"

// Files returns report.md and its charts, by their path in the results folder.
func Files(r *view.Report, name string) map[string][]byte {
	d := newDocument("")
	d.block("# Benchmark results: " + text(name))
	d.headlines(r)
	d.block(text(view.Key()))
	for _, b := range r.Blocks() {
		if s := b.Sections[0]; b.List == nil {
			d.fold(s.Name, gist(s), func() { d.section(s, !r.Revisions) })
		} else {
			d.fold(b.Title(), "", func() { d.joined(b, r.Headlines) })
		}
	}
	for _, c := range r.Concerns {
		d.fold("Warning: "+c.Title(), "", func() {
			d.list(texts(c.Lines()...))
			for _, advice := range c.Advice {
				d.block(text("→ " + advice))
			}
		})
	}
	d.fold("About this run", "", func() { d.origins(r.Origins) })
	d.charts["report.md"] = []byte(strings.TrimSuffix(d.String(), "\n"))
	return d.charts
}

// Headlines returns the opening of report.md for use in another file, from
// which root leads to the run's results folder.
func Headlines(r *view.Report, root string) string {
	d := newDocument(root + "/")
	d.headlines(r)
	return strings.TrimSpace(d.String())
}

func (d *document) headlines(r *view.Report) {
	d.block(text(r.Overview()))
	rows := [][]markup{texts("Comparison", "Workload", "Winner", "Speed-up", view.Confidence()+" interval", "Of what", "Whole program", "Note")}
	if r.Revisions {
		rows[0][0], rows[0][2] = "Benchmark", "Verdict"
	}
	for _, h := range r.Headlines {
		whole := ""
		if w := h.Worth(); w != nil {
			whole = view.Ratio(w.Whole.Value) + " (" + string(w.Verdict) + ")" + h.WorthOn()
		}
		rows = append(rows, []markup{
			text(h.Section.Name), text(h.Workload()), strong(h.Result), strong(view.Ratio(h.Speedup.Value)),
			text(view.Bounds(h.Speedup)), text(h.Subject.Impl + " over " + h.Against), text(whole), text(strings.Join(h.Caveats, "; ")),
		})
	}
	d.table("lllrrlll", rows)
	d.chart(chart.Headlines(r.Headlines))
	if len(r.Origins) == 1 {
		d.block(text("Measured on " + r.Origins[0].Machine + "."))
	} else {
		d.block("Merged from several runs; each comparison says from which.")
	}
}

func gist(s *view.Section) string {
	switch outcome := s.Headline.Outcome(); {
	case outcome == "" || len(s.Listed) > 1:
		return ""
	case s.Headline.Workload() != "":
		return "on " + s.Headline.Workload() + ": " + outcome
	default:
		return outcome
	}
}

func (d *document) section(s *view.Section, charts bool) {
	d.block(text(s.About))
	d.origin(s.Origin)
	if s.HasIdeas() {
		var ideas []markup
		for _, v := range s.Variants {
			ideas = append(ideas, strong(v.Title())+": "+text(cmp.Or(v.Idea, "a variant")))
		}
		d.list(ideas)
	}
	for _, t := range s.Featured() {
		d.grid(t.Workload(), t.Grid())
		d.smallPrint(t.Method()+"; "+t.Steadiness(), t.Notes())
		if t == s.Headline && charts {
			d.chart(chart.Speedups(t))
		}
	}
	if len(s.Listed) > 0 {
		d.listed(s.Listed)
	}
	for _, why := range s.Explanation() {
		d.block("**Where the time goes.** " + text(why))
	}
	for _, sweep := range s.Sweeps {
		d.sweep(sweep)
		if charts {
			d.chart(chart.Times(sweep))
		}
	}
	for _, whole := range s.Wholes {
		d.whole(s, whole)
	}
}

// joined lists many benchmarks, and explains only those that made a headline.
func (d *document) joined(b view.Block, headlines []view.Headline) {
	d.origin(b.Sections[0].Origin)
	d.listed(b.List)
	for _, s := range b.Sections {
		if slices.ContainsFunc(headlines, func(h view.Headline) bool { return h.Section == s }) {
			for _, why := range s.Explanation() {
				d.block(strong(s.Name+":") + " " + text(why))
			}
		}
	}
}

func (d *document) listed(tables view.Group) {
	d.grid("Benchmark", tables.Grid())
	d.smallPrint(tables.Method(), tables.Notes())
}

func (d *document) sweep(s *view.Sweep) {
	for _, g := range s.Grids() {
		d.grid(s.Title(), g)
	}
	d.smallPrint(s.Method()+". "+view.BriefKey+", and a winner is bold.", slices.Concat(s.Crossings(), s.Notes(), s.Withheld()))
}

func (d *document) whole(kernel, whole *view.Section) {
	d.block("**Worth to the whole program.** " + text(whole.About))
	if whole.Origin != kernel.Origin {
		d.origin(whole.Origin)
	}
	for _, t := range whole.Tables {
		d.grid(t.Title(), kernel.WholeGrid(t))
		d.smallPrint(t.Method()+"; "+t.Steadiness(), t.Notes())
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
