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
	atGate  map[*record.Table][]stats.GateRow
}

// New lays out a summary.
func New(s *stats.Summary) *Report {
	r := &Report{Origins: newOrigins(s.Run), summary: s, kind: kindOf(s.Run.Origins)}
	if s.Gate != nil {
		r.atGate = map[*record.Table][]stats.GateRow{}
		for _, row := range s.Gate.Rows {
			r.atGate[row.Table] = append(r.atGate[row.Table], row)
		}
	}
	styles, ids := assignStyles(s.Run), Slugs{}
	var all []*Section
	for i := range s.Comparisons {
		c := &s.Comparisons[i]
		section := newSection(c, ids.For(c.Record.Name), styles, r)
		if len(r.Origins) > 1 {
			section.Origin = &r.Origins[c.Record.Origin]
		}
		all = append(all, section)
	}
	r.Sections = nestWholes(all)
	return r
}

// How many rows of a kind an opening may list.
const (
	OneScreen = 10
	All       = 1 << 20
)

// Opening returns the first screen: what was found, and what limits all of it. No
// list in it has more than so many rows.
func (r *Report) Opening(most int) []Panel {
	var found []Panel
	switch {
	case r.Revisions():
		found = r.changes(most)
	case r.kind == record.KindTry:
		found = []Panel{r.settings(most)}
	case r.kind == record.KindHistory:
		found = r.steps(most)
	default:
		found = []Panel{r.pairs(), r.fastest()}
		if found[1].Gist != "" && found[1].Gist == found[0].Gist {
			found[1].Gist = "Inputs as above."
		}
	}
	if len(r.Sections)+len(r.summary.Run.Unaffected) == 0 {
		found[0].About = append(found[0].About, "Nothing was measured.")
	}
	rerun := r.rerun()
	advised := rerun.Title != ""
	found = slices.Concat([]Panel{r.finding()}, found, r.unmeasured(most, advised), []Panel{rerun})
	if !r.onlyTables() {
		found = append(found, r.warnings(most, advised)...)
	}
	return nonEmpty(found)
}

// Closing returns what follows the tables: the warnings, if the opening had no result for them to follow.
func (r *Report) Closing(most int) []Panel {
	if !r.onlyTables() {
		return nil
	}
	return nonEmpty(r.warnings(most, r.rerun().Title != ""))
}

func (r *Report) onlyTables() bool {
	return !r.Sided() && !r.Revisions() && len(r.Sections) > 0 && !slices.ContainsFunc(r.tables(), (*Table).Compares)
}

// Revisions reports whether the run compares head with a base.
func (r *Report) Revisions() bool {
	return r.kind == record.KindBase || r.kind == record.KindBisect || r.summary.Gate != nil
}

// Sided reports whether the run compares sides. Its opening then has all its answers.
func (r *Report) Sided() bool { return r.kind != "" }

// SpeaksFor reports whether the opening sums up a section, so that a short form
// of the report may leave the section out.
func (r *Report) SpeaksFor(s *Section) bool {
	return s.Headline.RunnerUp != "" || s.Sided() && s.Headline.Compares()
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

// IntervalKey says what the interval of a change means. A gate's bounds each hold by themselves.
func (r *Report) IntervalKey() string {
	key := "The true change lies in the interval, with " + Confidence() + " confidence"
	if r.summary.Gate != nil {
		key += " at each end"
	}
	return key + "."
}

// Key explains the terms of the figures. It is empty if nothing was compared.
func (r *Report) Key() string {
	const builds = " It allows for noise, and for the linker's layout of the code, which differs in each build measured."
	same := fmt.Sprintf(" “Same” is within %.0f%%; “unclear” may be the same or not.", stats.Margin*100)
	switch {
	case !slices.ContainsFunc(r.tables(), (*Table).Compares):
		return ""
	case r.summary.Gate != nil:
		return r.IntervalKey() + builds +
			" A benchmark has regressed if its whole interval is past the limit, and is uncertain if the interval holds the limit. Chance alone fails at most 1 run in 100."
	case r.Sided():
		return r.IntervalKey() + builds + same
	}
	return "A speed-up is the baseline's time over the variant's. The true one lies in the interval, with " + Confidence() + " confidence." + builds + same
}
