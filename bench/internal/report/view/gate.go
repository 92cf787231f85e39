package view

import (
	"fmt"
	"slices"
	"strings"

	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/stats"
)

type outcome struct {
	stats.Outcome
	tone    Tone
	counted string
}

// outcomes lists the gate's, the gravest first, with the words that count them.
var outcomes = []outcome{
	{stats.Regressed, Bad, "regressed"},
	{stats.Broken, Bad, "broken"},
	{stats.Uncertain, Doubtful, "uncertain"},
	{stats.NotJudged, Doubtful, "not judged"},
	{stats.Within, Good, "within the limit"},
	{stats.Unaffected, Good, "unaffected"},
}

// gravity is lowest for the gravest outcome.
func gravity(o stats.Outcome) int {
	return slices.IndexFunc(outcomes, func(known outcome) bool { return known.Outcome == o })
}

func outcomeCell(o stats.Outcome) Cell {
	return Cell{Text: strings.ReplaceAll(string(o), "-", " "), Tone: outcomes[gravity(o)].tone}
}

// gate gives the decision, and counts each benchmark once, by its gravest outcome.
func (r *Report) gate() Panel {
	g := r.summary.Gate
	decision, tone := string(g.Decision), Doubtful
	switch g.Decision {
	case stats.Failed:
		decision, tone = strings.ToUpper(decision), Bad
	case stats.Passed:
		tone = Good
	case stats.Incomplete:
	}
	p := Panel{Title: fmt.Sprintf("Gate at %v: %s.", g.Limits, decision), Tone: tone, Gist: "Nothing was judged."}

	var counts []string
	counted := map[string]bool{}
	for _, o := range outcomes {
		before := len(counted)
		for _, row := range g.With(o.Outcome) {
			counted[row.Name] = true
		}
		if n := len(counted) - before; n > 0 {
			counts = append(counts, fmt.Sprint(n, " ", o.counted))
		}
	}
	if len(counts) > 0 {
		p.Gist = strings.Join(counts, ", ") + "."
	}
	for _, unit := range g.Unreported {
		p.About = append(p.About, fmt.Sprintf("No benchmark reports %s.", unit))
	}
	switch {
	case g.Decision == stats.Incomplete && g.Strict:
		p.About = append(p.About, "Nothing was shown to regress, but not everything was judged, which fails the run under --strict.")
	case g.Decision == stats.Incomplete:
		p.About = append(p.About, "Nothing was shown to regress, but not everything was judged. With --strict that fails the run.")
	}
	return p
}

// broken returns the benchmarks that fail the gate because they do not run.
func (r *Report) broken() []delta {
	var all []delta
	for _, row := range r.summary.Gate.With(stats.Regressed, stats.Broken) {
		if row.Table == nil {
			all = append(all, delta{outcome: row.Outcome, missing: row})
		}
	}
	return all
}

// withheld says why the gate does not go by the interval of the time, if it does not.
func (d delta) withheld() string {
	pastLimit := func(r stats.GateRow) bool {
		return r.Limit.Unit == record.Time && r.Outcome == stats.Uncertain && r.Ratio.Low > 1+r.Limit.Percent/100
	}
	const because = "uncertain whatever its interval, because "
	switch shared := d.Subject.Disturbed; {
	case d.outcome != stats.Uncertain || d.readings[0].Unit != record.Time:
		return ""
	case stats.Contradicted(d.Table.Record):
		return because + "base and head compare otherwise when each runs alone"
	case !slices.ContainsFunc(d.Subject.atGate, pastLimit):
		return ""
	case stats.OnlyDisturbed(d.Table.Record, &d.Table.Record.Series[0], &d.Table.Record.Series[1]):
		return because + "another program shared the core throughout, and slows code that allocates more than other code"
	case shared != nil && shared.Value > 1:
		return because + "head is slower only with a core to itself: while another program shares the core, it is faster (" +
			Percent(1/shared.Value) + " in time)"
	}
	return because + "the difference comes from rare long pauses, met too seldom to measure"
}

// unlimited says which of the losses no limit covers, and how to cover them.
func (r *Report) unlimited(deltas []delta) string {
	limits := r.summary.Gate.Limits
	var covered, units, flags []string
	for _, limit := range limits {
		covered = append(covered, unitName(limit.Unit))
	}
	for _, d := range deltas {
		u := d.first(func(u reading) bool { return u.worse() && u.outcome() == "" })
		if u != nil && !slices.Contains(units, unitName(u.Unit)) {
			units = append(units, unitName(u.Unit))
			flags = append(flags, fmt.Sprint("--fail-above ", record.Limit{Unit: u.Unit, Percent: limits[0].Percent}))
		}
	}
	if len(units) == 0 {
		return ""
	}
	return fmt.Sprintf("The gate limits only %s. To limit %s too, add %s.",
		enumerate(covered, len(covered)), enumerate(units, len(units)), strings.Join(flags, " "))
}

// adoptGate gives head the gate's intervals and verdicts in the units that have a
// limit. They allow for all the run's benchmarks, and so differ from the table's
// own, which would be a second answer.
func (t *Table) adoptGate(rows []stats.GateRow) {
	base, head := t.Baseline(), t.Last()
	head.atGate, base.Units, head.Units = rows, slices.Clone(base.Units), slices.Clone(head.Units)
	for _, row := range rows {
		unit := row.Limit.Unit
		if row.Outcome == stats.NotJudged {
			continue
		}
		if head.figure(unit) == nil { // a throughput that follows from the time
			base.Units = append(base.Units, stats.Figure{Unit: unit, Value: row.Base, Better: row.Better, Verdict: stats.Same})
			head.Units = append(head.Units, stats.Figure{Unit: unit, Value: row.Head, Better: row.Better, Verdict: stats.Unclear})
		}
		f := head.figure(unit)
		f.Ratio = row.Ratio
		switch holdsOne := row.Ratio.Low <= 1 && row.Ratio.High >= 1; {
		case row.Outcome == stats.Regressed && unit == record.Time:
			f.Verdict = stats.Slower
		case row.Outcome == stats.Regressed:
			f.Verdict = stats.Worse
		case row.Outcome == stats.Uncertain, holdsOne && row.Ratio.Verdict() != stats.Same:
			f.Verdict = stats.Unclear
		}
		if unit == record.Time {
			head.Speedup, head.Verdict = f.Ratio.Inverse(), f.Verdict
		}
	}
	analysis := *t.Table // the summary keeps the table's own, for summary.json
	analysis.Rows = []stats.Row{base.Row, head.Row}
	t.Table = &analysis
}
