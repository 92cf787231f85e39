package view

import (
	"slices"

	"example.com/hotpath/bench/internal/explain"
	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/stats"
)

// A Section is one comparison. Each of its tables is in exactly one of full,
// listed and sweeps.
type Section struct {
	*record.Comparison
	ID       string  // a slug, unique in the report
	Origin   *Origin // nil unless runs were merged
	Variants []*Variant
	Tables   []*Table
	Headline *Table

	Wholes []*Section // the whole programs in which this comparison is the kernel

	Profile *explain.Comparison // nil without profiles; see Report.LoadProfiles

	report   *Report
	analysis *stats.Comparison
	kind     record.SidesKind // empty unless its variants are the sides of the run
	full     []*Table         // a line for each variant
	listed   Group            // a line for each table, which has one variant or two
	sweeps   []*Sweep
}

// mostInFull is how many two-variant tables a section shows at length.
const mostInFull = 3

func newSection(c *stats.Comparison, id string, styles map[string]int, r *Report) *Section {
	s := &Section{Comparison: c.Record, ID: id, report: r, analysis: c, kind: r.kind}
	for _, v := range variantsOf(c.Record) {
		s.Variants = append(s.Variants, &Variant{Variant: v, Style: styles[v.Name]})
	}
	for i := range c.Tables {
		s.Tables = append(s.Tables, newTable(s, &c.Tables[i]))
	}
	s.Headline = s.Tables[c.Record.Headline()]

	if s.kind == record.KindHistory {
		s.full = s.Tables
		return s
	}
	loose := slices.Clone(s.Tables)
	for _, scaling := range c.Scalings {
		if len(scaling.Tables) < 2 {
			continue
		}
		sweep := &Sweep{Scaling: scaling}
		for _, i := range scaling.Tables {
			sweep.Group, loose[i] = append(sweep.Group, s.Tables[i]), nil
		}
		s.sweeps = append(s.sweeps, sweep)
	}
	loose = slices.DeleteFunc(loose, func(t *Table) bool { return t == nil })
	if n := len(s.Variants); n == 1 || n == 2 && (s.Sided() || len(loose) > mostInFull) {
		s.listed = loose
	} else {
		s.full = loose
	}
	return s
}

// Sided reports whether the section compares sides, and so writes changes in
// time as percentages rather than as speed-ups.
func (s *Section) Sided() bool { return s.kind != "" }

// Variant returns the variant with the given name, or nil.
func (s *Section) Variant(name string) *Variant {
	for _, v := range s.Variants {
		if v.Name == name {
			return v
		}
	}
	return nil
}

// Results returns the panels that a reader wants before the profiles: the tables
// outside the sweeps, or else the headline table of a sweep.
func (s *Section) Results() []Panel {
	var panels []Panel
	for _, t := range s.full {
		if s.kind == record.KindHistory {
			panels = append(panels, History{t}.panel())
		} else {
			panels = append(panels, t.panel())
		}
	}
	if len(s.listed) > 0 {
		panels = append(panels, s.listed.panel())
	}
	if len(panels) == 0 && s.Headline.Compares() {
		panels = append(panels, s.Headline.panel())
	}
	return panels
}

// Further returns the other panels: how the results change with the size and
// with the processors, and what they are worth to the whole program.
func (s *Section) Further() []Panel {
	var panels []Panel
	for _, sweep := range s.sweeps {
		panels = append(panels, sweep.panel())
	}
	for _, scale := range s.scales() {
		panels = append(panels, scale.panel())
	}
	for _, whole := range s.Wholes {
		for _, t := range whole.Tables {
			p := t.panel()
			p.Title, p.Gist, p.Grids[0] = "Effect on the whole program", t.Title(), s.wholeGrid(t)
			p.About = append(paragraphs(whole.About), p.About...)
			if whole.Origin != s.Origin {
				p.Notes = append(p.Notes, "From "+whole.Origin.Label+".")
			}
			panels = append(panels, p)
		}
	}
	return panels
}

// withWholes returns the section's tables and those of the sections nested in it.
func (s *Section) withWholes() []*Table {
	all := slices.Clone(s.Tables)
	for _, whole := range s.Wholes {
		all = append(all, whole.Tables...)
	}
	return all
}

// alone returns the kernel's own speed-up for a row of one of its wholes, or
// nothing if there is none.
func (s *Section) alone(whole *Table, r *Row) string {
	for _, w := range s.analysis.Worth {
		if w.Impl == r.Impl && w.Workload == whole.Workload() && !r.Baseline {
			return Ratio(w.Kernel.Value)
		}
	}
	return ""
}

// HasIdeas reports whether there is anything to say of the variants but their names.
func (s *Section) HasIdeas() bool {
	return slices.ContainsFunc(s.Variants, func(v *Variant) bool { return v.Idea != "" })
}

// Differs reports whether any row is faster or slower than its baseline.
func (s *Section) Differs() bool {
	return slices.ContainsFunc(s.Tables, func(t *Table) bool { return slices.ContainsFunc(t.Rows, (*Row).differs) })
}
