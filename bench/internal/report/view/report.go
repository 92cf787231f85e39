// Package view arranges and words a summary once, so that the terminal, the
// Markdown and the HTML report cannot disagree about what may be claimed.
package view

import (
	"fmt"
	"slices"

	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/stats"
)

// A Report is a summary laid out for reading.
type Report struct {
	Origins  []Origin
	Sections []*Section

	summary *stats.Summary
	kind    record.SidesKind // empty if the run compares variants, and not sides
}

// New lays out a summary.
func New(s *stats.Summary) *Report {
	r := &Report{Origins: newOrigins(s.Run), summary: s, kind: kindOf(s.Run.Origins)}
	styles, ids := assignStyles(s.Run), Slugs{}
	var all []*Section
	for i := range s.Comparisons {
		c := &s.Comparisons[i]
		section := newSection(c, ids.For(c.Record.Name), styles, r.kind)
		if len(r.Origins) > 1 {
			section.Origin = &r.Origins[c.Record.Origin]
		}
		all = append(all, section)
	}
	r.Sections = nestWholes(all)
	return r
}

// Opening returns the first screen: what was found, and what limits all of it.
func (r *Report) Opening() []Panel {
	var warnings concerns
	warnings.add("", slices.DeleteFunc(slices.Clone(r.summary.Warnings), r.restatesUnmeasured))
	var found Panel
	switch r.kind {
	case "":
		found = r.fastest()
	case record.KindHistory:
		found = r.steps()
	default:
		found = r.changes()
	}
	if len(r.Sections) == 0 {
		found.About = []string{"Nothing was measured."}
	}
	return nonEmpty(slices.Concat([]Panel{r.gate(), r.finding(), r.pairs(), found, r.grown()}, r.unmeasured(), []Panel{{Concerns: warnings}}))
}

// SpeaksFor reports whether the opening sums up a section, so that a short form
// of the report may leave the section out.
func (r *Report) SpeaksFor(s *Section) bool {
	return s.Headline.RunnerUp != "" || s.sided() && s.Headline.Compares()
}

// tables returns every table of the run.
func (r *Report) tables() []*Table {
	var all []*Table
	for _, s := range r.Sections {
		all = append(all, s.withWholes()...)
	}
	return all
}

// nestWholes moves each whole-program comparison into its kernel's section. One
// whose kernel was not run keeps a section of its own.
func nestWholes(all []*Section) []*Section {
	var top []*Section
	for _, s := range all {
		var kernel *Section
		for _, k := range all {
			if k.Comparison == s.analysis.Kernel && k.Kernel == "" {
				kernel = k
			}
		}
		if kernel != nil {
			kernel.Wholes = append(kernel.Wholes, s)
		} else {
			top = append(top, s)
		}
	}
	return top
}

// Confidence is the confidence of every interval, as a percentage.
func Confidence() string { return fmt.Sprintf("%.0f%%", stats.Confidence*100) }

// Key explains the figures of a table.
func Key() string {
	return fmt.Sprintf("A speed-up is the baseline's time over the variant's. A table's intervals all hold with %s confidence; "+
		"“same” means within %.0f%%. Noise is the baseline timed against itself; spread is how far a result moves from build to build.",
		Confidence(), stats.Margin*100)
}
