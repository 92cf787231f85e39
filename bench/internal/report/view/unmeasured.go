package view

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/stats"
)

var causes = map[record.Cause]string{
	record.CauseAbsent:     "absent",
	record.CauseOverBudget: "left out by the budget",
}

// unmeasured names what lacks samples, by the cause. What has some, on another side
// or for another workload, is never called not measured.
func (r *Report) unmeasured(most int, advised bool) []Panel {
	var whole, part, unjudged tally
	if g := r.summary.Gate; g != nil {
		for _, row := range g.With(stats.NotJudged) {
			unjudged.add(row.Why, row.Name)
		}
	} else {
		for _, u := range r.summary.Run.Unmeasured {
			cause := joinSet(": ", joinSet(" at ", cmp.Or(causes[u.Cause], string(u.Cause)), u.Side), u.Detail)
			if r.hasSamples(u) {
				part.add(cause, u.Name())
			} else {
				whole.add(cause, u.Name())
			}
		}
	}
	panels := nonEmpty([]Panel{byCause("Not judged", unjudged, most), byCause("Not measured", whole, most), byCause("Measured only in part", part, most)})
	if advice := r.adviceOnUnmeasured(advised); len(panels) > 0 {
		panels[len(panels)-1].Notes = advice
	} else {
		panels = []Panel{{Notes: advice}}
	}
	return panels
}

func byCause(title string, causes tally, most int) Panel {
	p, room := Panel{Title: title, Tone: Doubtful}, max(1, most/2)
	var full []string
	for i, cause := range causes {
		full = append(full, sentence(enumerate(cause.items, len(cause.items))+": "+cause.key))
		if i < room {
			p.About = append(p.About, sentence(enumerate(cause.items, room)+": "+cause.key))
		}
	}
	if !slices.Equal(full, p.About) {
		p.fold("All their names", Panel{About: full})
	}
	if len(causes) > room {
		p.Omitted = fmt.Sprintf("And others, for %s, in report.html.", Plural(len(causes)-room, "more cause"))
	}
	return p
}

func (r *Report) hasSamples(u record.Unmeasured) bool {
	return slices.ContainsFunc(r.summary.Run.Comparisons, func(c record.Comparison) bool {
		return c.Name == u.Comparison && slices.ContainsFunc(c.Tables, func(t record.Table) bool {
			return (u.Workload == "" || t.Workload == u.Workload) && (u.Procs == 0 || t.Procs == u.Procs)
		})
	})
}

// restatesUnmeasured reports whether a warning of the summary was made from Run.Unmeasured.
func (r *Report) restatesUnmeasured(w record.Warning) bool {
	kinds := []record.WarningKind{record.Skipped, record.OneSided, record.Failure, record.OverBudget}
	return slices.Contains(kinds, w.Kind) && !slices.Contains(r.summary.Run.Warnings, w)
}

// adviceOnUnmeasured leaves what the budget left out to the command, if one is advised.
func (r *Report) adviceOnUnmeasured(advised bool) []string {
	var all []string
	for _, w := range r.summary.Warnings {
		advice := sentence(warningTitle(w.Kind) + ": " + w.Advice)
		if r.restatesUnmeasured(w) && !slices.Contains(all, advice) && (!advised || w.Kind != record.OverBudget) {
			all = append(all, advice)
		}
	}
	return all
}
