package view

import (
	"slices"

	"example.com/hotpath/bench/internal/profile"
	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/stats"
)

// A Section is one comparison. Each of its tables is in exactly one of Full,
// Listed and Sweeps.
type Section struct {
	*record.Comparison
	ID       string  // a slug, unique in the report
	Origin   *Origin // nil unless runs were merged
	Variants []*Variant
	Tables   []*Table
	Headline *Table

	Full   []*Table // a line for each variant
	Listed Group    // a line for each table, which has one variant or two
	Sweeps []*Sweep

	Worth  []Worth
	Wholes []*Section // the comparisons from which Worth comes

	Profile *profile.Comparison // nil without profiles; see Report.LoadProfiles
}

// A Worth is what one variant of a kernel does for the whole program.
type Worth struct {
	stats.Worth
	Variant *Variant
}

// mostInFull is how many two-variant tables a section shows at length.
const mostInFull = 3

func newSection(c *stats.Comparison, id string, styles map[string]int, revisions bool) *Section {
	s := &Section{Comparison: c.Record, ID: id}
	for _, v := range variantsOf(c.Record) {
		s.Variants = append(s.Variants, &Variant{Variant: v, Style: styles[v.Name]})
	}
	for i := range c.Tables {
		s.Tables = append(s.Tables, newTable(s, &c.Tables[i]))
	}
	s.Headline = s.Tables[c.Record.Headline()]

	loose := slices.Clone(s.Tables)
	for _, scaling := range c.Scalings {
		if len(scaling.Tables) < 2 {
			continue
		}
		sweep := &Sweep{Scaling: scaling}
		for _, i := range scaling.Tables {
			sweep.Group, loose[i] = append(sweep.Group, s.Tables[i]), nil
		}
		s.Sweeps = append(s.Sweeps, sweep)
	}
	loose = slices.DeleteFunc(loose, func(t *Table) bool { return t == nil })
	if n := len(s.Variants); n == 1 || n == 2 && (revisions || len(loose) > mostInFull) {
		s.Listed = loose
	} else {
		s.Full = loose
	}

	for _, w := range c.Worth {
		if v := s.Variant(w.Impl); v != nil {
			s.Worth = append(s.Worth, Worth{Worth: w, Variant: v})
		}
	}
	return s
}

// Variant returns the variant with the given name, or nil.
func (s *Section) Variant(name string) *Variant {
	for _, v := range s.Variants {
		if v.Name == name {
			return v
		}
	}
	return nil
}

// Concerns merges the warnings of the section's tables, and its wholes'.
func (s *Section) Concerns() []Concern {
	var all concerns
	for _, t := range s.Tables {
		all.add(t.Workload(), t.Warnings)
	}
	for _, whole := range s.Wholes {
		for _, t := range whole.Tables {
			all.add(t.Title(), t.Warnings)
		}
	}
	return all
}

// alone returns the kernel's own speed-up for a row of one of its wholes, or
// nothing if there is none.
func (s *Section) alone(whole *Table, r *Row) string {
	for _, w := range s.Worth {
		if w.Impl == r.Impl && w.Workload == whole.Workload() && !r.Baseline {
			return Ratio(w.Kernel.Value)
		}
	}
	return ""
}

// Featured returns the tables that a long report shows in full: those of Full,
// or else the headline table of a sweep.
func (s *Section) Featured() []*Table {
	if len(s.Full) == 0 && len(s.Listed) == 0 && s.Headline.Compares() {
		return []*Table{s.Headline}
	}
	return s.Full
}

// HasIdeas reports whether there is anything to say of the variants but their names.
func (s *Section) HasIdeas() bool {
	return slices.ContainsFunc(s.Variants, func(v *Variant) bool { return v.Idea != "" })
}
