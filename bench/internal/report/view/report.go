// Package view arranges and words a summary once, so that the terminal, the
// Markdown and the HTML report cannot disagree about what may be claimed.
package view

import (
	"fmt"
	"slices"

	"example.com/hotpath/bench/internal/stats"
)

// A Report is a summary laid out for reading.
type Report struct {
	Origins []Origin
	// Revisions is set if the run compares two revisions, not rival variants.
	Revisions bool
	Headlines []Headline
	Sections  []*Section
	Concerns  []Concern // of the whole run and of every table

	caveats []string // that all the headlines share
}

// New lays out a summary.
func New(s *stats.Summary) *Report {
	r := &Report{Origins: newOrigins(s.Run.Origins)}
	r.Revisions = len(r.Origins) > 0 && !slices.ContainsFunc(r.Origins, func(o Origin) bool { return o.Base == "" })

	styles, ids := assignStyles(s.Run), Slugs{}
	var all []*Section
	var warnings concerns
	warnings.add("", s.Warnings)
	for i := range s.Comparisons {
		c := &s.Comparisons[i]
		section := newSection(c, ids.For(c.Record.Name), styles, r.Revisions)
		if len(r.Origins) > 1 {
			section.Origin = &r.Origins[c.Record.Origin]
		}
		for _, t := range section.Tables {
			warnings.add(t.Title(), t.Warnings)
		}
		all = append(all, section)
	}
	r.Sections, r.Concerns = nestWholes(all), warnings
	r.Headlines = r.headlines()
	r.caveats = hoistCaveats(r.Headlines)
	return r
}

// nestWholes moves each whole-program comparison into its kernel's section. One
// whose kernel was not run keeps a section of its own.
func nestWholes(all []*Section) []*Section {
	kernels := map[string]*Section{}
	for _, s := range all {
		if s.Kernel == "" {
			kernels[s.Name] = s
		}
	}
	var top []*Section
	for _, s := range all {
		if kernel := kernels[s.Kernel]; kernel != nil {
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
