package view

import (
	"fmt"
	"slices"

	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/stats"
)

// A History is a table whose rows are commits, the oldest first.
type History struct{ *Table }

// Steps returns the changes in speed from one commit to the next.
func (h History) Steps() []stats.Step {
	return slices.DeleteFunc(slices.Clone(h.Section.analysis.Steps), func(s stats.Step) bool { return h.Section.Tables[s.Table] != h.Table })
}

// panel is the table's, with each step marked at the commit that it leads to.
func (h History) panel() Panel {
	p := h.Table.panel()
	p.Subject = h
	for _, step := range h.Steps() {
		at := slices.Index(h.Rows, h.Row(step.After))
		p.Grids[0].Rows[at].note(verdictTones[step.Verdict], fmt.Sprintf("a step: %s than %s, %s", step.Verdict, step.Before, Estimate(step.Speedup)))
	}
	return p
}

// steps is the opening of a history.
func (r *Report) steps() Panel {
	var all []Headline
	tables, sides := r.tables(), r.sides()
	for _, t := range tables {
		for _, step := range (History{t}).Steps() {
			all = append(all, Headline{t, t.Row(step.After), t.Row(step.Before), step.Speedup, step.Verdict})
		}
	}
	p := Panel{Title: "History", Gist: fmt.Sprintf("%s over %s: %s.", Plural(len(tables), "benchmark"), Plural(len(sides), "commit"), Plural(len(all), "step"))}
	g := tabulate(all,
		words("benchmark", Headline.benchmark),
		phrases("from", func(h Headline) string { return h.Against.Impl }),
		phrases("to", func(h Headline) string { return h.Subject.Impl }),
		words("time", Headline.verdict),
		figures("speed-up", Strong, Headline.ratio),
		figures(intervalHeading, Plain, Headline.bounds),
		figures("allocs/op", Plain, Headline.allocs))
	for i, h := range all {
		if at := slices.IndexFunc(sides, func(s record.Side) bool { return s.Name == h.Subject.Impl }); at >= 0 && sides[at].Subject != "" {
			g.Rows[i].note(Faint, sides[at].Name+" is “"+sides[at].Subject+"”")
		}
	}
	p.warnBeside(&g, all)
	p.add(g)
	p.Notes = append(p.Notes, drifts(tables)...)
	if len(all) > 0 {
		p.Notes = append(p.Notes, "If a slow step spans several commits, hotpath bisect --good FROM --bad TO names the one.")
	}
	return p
}

// drifts names what changed from end to end without showing as a step: a time that
// crept, or another unit.
func drifts(tables []*Table) []string {
	var all []string
	for _, t := range tables {
		first, last := t.Baseline(), t.Last()
		if last.differs() && len(History{t}.Steps()) == 0 {
			all = append(all, fmt.Sprintf("%s has no step, but is %s at %s than at %s: %s.",
				t.Title(), last.Verdict, last.Impl, first.Impl, Estimate(last.Speedup)))
		}
		for _, u := range (Headline{Table: t, Subject: last}).otherChanges() {
			if u.Unit != record.Throughput { // which restates the time
				all = append(all, fmt.Sprintf("%s is %s in %s at %s than at %s: %s.", t.Title(), u.Verdict, u.Unit, last.Impl, first.Impl, u.value()))
			}
		}
	}
	return all
}
