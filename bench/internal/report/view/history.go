package view

import (
	"fmt"
	"slices"

	"example.com/hotpath/bench/internal/explain"
	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/stats"
)

// A History is a table whose rows are commits, the oldest first.
type History struct{ *Table }

// Steps returns the changes in speed from one commit to the next.
func (h History) Steps() []stats.Step {
	return slices.DeleteFunc(slices.Clone(h.Section.analysis.Steps), func(s stats.Step) bool { return h.Section.Tables[s.Table] != h.Table })
}

// Before returns the row against which a row is explained: the commit before it
// in a history, and otherwise the baseline. It is nil for the first.
func (t *Table) Before(r *Row) *Row {
	switch i := slices.Index(t.Rows, r); {
	case i <= 0:
		return nil
	case t.Section.kind == record.KindHistory:
		return t.Rows[i-1]
	}
	return t.Baseline()
}

// chain sets each commit's differential flame graph against the commit before it.
func (h History) chain(p *explain.Comparison) {
	for _, row := range h.Rows[1:] {
		if v := p.Variant(row.Impl); v != nil {
			v.SetAgainst(p.Variant(h.Before(row).Impl))
		}
	}
}

// changes returns the steps in any unit, the oldest first.
func (h History) changes() []delta {
	var all []delta
	for _, row := range h.Rows[1:] {
		if d := newDelta(h.Table, h.Before(row), row); d.class() != unchanged {
			all = append(all, d)
		}
	}
	return all
}

// explain says where the time goes on both sides of the worst step that has profiles.
func (h History) explain(p *explain.Comparison) []string {
	for _, d := range worstFirst(h.changes()) {
		if before, after := p.Variant(d.Against.Impl), p.Variant(d.Subject.Impl); before != nil && after != nil {
			return explain.Contrast(before, after, &stats.Row{Speedup: d.Speedup, Verdict: d.Verdict})
		}
	}
	return p.Explain(h.Table.Table)
}

func (h History) panel() Panel {
	against := func(other func(*Row) *Row) func(*Row) Cell {
		return func(r *Row) Cell {
			if r.Baseline {
				return Cell{}
			}
			d := newDelta(h.Table, other(r), r)
			return Cell{Text: Percent(1 / d.Speedup.Value), Aside: string(d.Verdict), Tone: verdictTones[d.Verdict]}
		}
	}
	p := h.Table.panel()
	p.Subject, p.Grids[0] = h, tabulate(h.Rows,
		words("commit", (*Row).name),
		phrases("subject", func(r *Row) string { return h.Section.report.side(r.Impl).Subject }),
		figures("time/op", Plain, (*Row).Time),
		words("against the one before", against(h.Before)),
		words("against the first", against(func(*Row) *Row { return h.Baseline() })),
		figures("its interval", Plain, (*Row).Bounds).detail(),
		figures("memory/op", Plain, (*Row).Memory).detail(),
		figures("allocs/op", Plain, (*Row).Allocs).detail())
	return p
}

// steps is the opening of a history.
func (r *Report) steps(most int) []Panel {
	var all []delta
	var drifts []string
	tables := r.tables()
	for _, t := range tables {
		own := History{t}.changes()
		all, drifts = append(all, own...), append(drifts, drift(t, own)...)
	}
	p := Panel{
		Title: "History", Gist: fmt.Sprintf("%s over %s: %s.", Plural(len(tables), "benchmark"), Plural(len(r.sides()), "commit"), Plural(len(all), "step")),
		About: []string{"A step is a change from one measured commit to the next."},
	}
	r.list(&p, worstFirst(all), most)
	if len(drifts) > most {
		p.fold("More that changed without a step", Panel{Notes: drifts[most:]})
		drifts = append(drifts[:most:most], fmt.Sprintf("%d more changed without a step.", len(drifts)-most))
	}
	if p.Notes = drifts; len(all) > 0 && all[0].class() == worse {
		p.Notes = append(p.Notes, "If a step spans several commits, hotpath bisect --good FROM --bad TO names the one.")
	}
	return []Panel{p, r.grown(all, most/2)}
}

// drift names the units that changed from end to end without showing as a step.
func drift(t *Table, steps []delta) []string {
	if !t.Compares() {
		return nil
	}
	var all []string
	for _, u := range newDelta(t, t.Baseline(), t.Last()).readings {
		stepped := slices.ContainsFunc(steps, func(d delta) bool {
			return d.first(func(v reading) bool { return v.Unit == u.Unit && (v.worse() || v.better()) }) != nil
		})
		if !stepped && (u.worse() || u.better()) {
			all = append(all, fmt.Sprintf("%s changes gradually from %s to %s: %s.", t.Title(), t.Baseline().Impl, t.Last().Impl, u.brief()))
		}
	}
	return all
}

// subject quotes the first line of a commit's message, if that is known.
func (r *Report) subject(commit string) string {
	if subject := r.side(commit).Subject; subject != "" {
		return commit + " is “" + subject + "”"
	}
	return ""
}
