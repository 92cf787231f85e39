package view

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/hotpath/bench/internal/record"
)

var causes = map[record.Cause]string{
	record.CauseAbsent:     "absent",
	record.CauseOverBudget: "left out by the budget",
}

// unmeasured names all that lacks samples, with the cause. What has some, on
// another side or for another workload, is never called not measured.
func (r *Report) unmeasured() []Panel {
	if r.summary.Gate != nil {
		return nil // its rows say the same
	}
	var whole, part tally
	for _, u := range r.summary.Run.Unmeasured {
		fate := joinSet(": ", joinSet(" at ", cmp.Or(causes[u.Cause], string(u.Cause)), u.Side), u.Detail)
		if r.hasSamples(u) {
			part.add(fate, u.Name())
		} else {
			whole.add(fate, u.Name())
		}
	}
	panel := func(title string, fates tally) Panel {
		p := Panel{Title: title, Tone: Doubtful}
		for _, fate := range fates {
			line := enumerate(fate.items, len(fate.items)) + ": " + fate.key
			if len(fate.items) > mostNamed {
				line = fmt.Sprintf("%s (%d in all)", line, len(fate.items))
			}
			p.About = append(p.About, sentence(line))
		}
		return p
	}
	panels := nonEmpty([]Panel{panel("Not measured", whole), panel("Measured only in part", part)})
	if len(panels) > 0 {
		panels[len(panels)-1].Notes = r.adviceOnUnmeasured()
	}
	return panels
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

func (r *Report) adviceOnUnmeasured() []string {
	var all []string
	for _, w := range r.summary.Warnings {
		if advice := sentence(Concern{Kind: w.Kind}.Title() + ": " + w.Advice); r.restatesUnmeasured(w) && !slices.Contains(all, advice) {
			all = append(all, advice)
		}
	}
	return all
}
