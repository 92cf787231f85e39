package view

import (
	"cmp"
	"math"
	"slices"

	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/stats"
)

// A delta is one benchmark on one side against another side, in all its units.
// It is the one answer that the report gives for that benchmark.
type delta struct {
	Headline               // empty if the benchmark has no samples
	outcome  stats.Outcome // its worst at the gate; empty without one
	readings []reading     // the one that decides, then the others worth showing
	missing  stats.GateRow // why it has no samples
}

func newDelta(t *Table, against, subject *Row) delta {
	d := delta{Headline: Headline{Table: t, Subject: subject, Against: against}}
	all := d.beside()
	time := all[0]
	d.Speedup, d.Verdict = time.Ratio.Inverse(), time.Verdict
	d.readings = slices.DeleteFunc(all, func(u reading) bool { return u.Unit != record.Time && !u.notable(time.Ratio) })
	slices.SortStableFunc(d.readings, func(a, b reading) int { return cmp.Compare(a.rank(), b.rank()) })
	for _, row := range subject.atGate {
		if d.outcome == "" || gravity(row.Outcome) < gravity(d.outcome) {
			d.outcome = row.Outcome
		}
	}
	return d
}

// deltas sets each side against the first, the worst change first.
func (r *Report) deltas() []delta {
	var all []delta
	for _, t := range r.tables() {
		for _, row := range t.Rows[1:] {
			all = append(all, newDelta(t, t.Baseline(), row))
		}
	}
	return worstFirst(all)
}

func worstFirst(all []delta) []delta {
	slices.SortStableFunc(all, func(a, b delta) int {
		return cmp.Or(cmp.Compare(a.class(), b.class()), cmp.Compare(b.size(), a.size()))
	})
	return all
}

// A class is where a delta stands in the first screen.
type class int

const (
	failing class = iota // past a limit of the gate
	worse                // in any unit, even if better in another
	better
	uncertain // at the gate
	unchanged // as far as the samples tell
)

func (d delta) class() class {
	switch {
	case d.outcome == stats.Regressed || d.outcome == stats.Broken:
		return failing
	case d.outcome == stats.Uncertain && d.first(reading.worse) == nil:
		return uncertain
	case d.first(reading.worse) != nil:
		return worse
	case d.first(reading.better) != nil:
		return better
	}
	return unchanged
}

// size orders the deltas of a class. What does not run at all comes first.
func (d delta) size() float64 {
	if d.Table == nil {
		return math.Inf(1)
	}
	lead := d.readings[0]
	size := math.Log(lead.Ratio.Value)
	if lead.Better == record.Higher {
		size = -size
	}
	if d.class() == better {
		return -size
	}
	return size
}

func (d delta) first(is func(reading) bool) *reading {
	if i := slices.IndexFunc(d.readings, is); i >= 0 {
		return &d.readings[i]
	}
	return nil
}

// standing is the answer in a word or, for a trade, in a few.
func (d delta) standing() Cell {
	if d.outcome != "" && d.outcome != stats.Within {
		return outcomeCell(d.outcome)
	}
	loss, gain := d.first(reading.worse), d.first(reading.better)
	switch {
	case loss != nil && gain != nil && gain.Unit == record.Time:
		return Cell{Text: "faster, " + loss.gist(), Tone: Doubtful}
	case loss != nil && gain != nil && loss.Unit == record.Time:
		return Cell{Text: "slower, " + gain.gist(), Tone: Doubtful}
	case loss != nil && gain != nil:
		return Cell{Text: gain.gist() + ", " + loss.gist(), Tone: Doubtful}
	case loss != nil || gain != nil:
		changed := cmp.Or(loss, gain)
		cell := verdictCell(changed.Verdict)
		if changed.Unit != record.Time { // a bare "worse" would be read as a verdict on the time
			cell.Text = changed.gist()
			if d.readings[0].Unit == record.Time { // the figures beside it are times
				cell.Text = map[stats.Verdict]string{stats.Same: "same time, ", stats.Unclear: "time unclear, "}[d.Verdict] + cell.Text
			}
		}
		return cell
	case d.outcome != "":
		return outcomeCell(d.outcome)
	}
	return verdictCell(d.Verdict)
}

func (d delta) name() Cell {
	if d.Table == nil {
		return Cell{Text: d.missing.Name}
	}
	return d.benchmark()
}

// deltaGrid gives each delta a row in the unit that decides it, with its other units in notes.
func (r *Report) deltaGrid(all []delta) Grid {
	const mostExplained = 3 // a sentence for each of more would bury the figures
	lead := func(text func(reading) string) func(delta) string {
		return func(d delta) string {
			if d.Table == nil {
				return ""
			}
			return text(d.readings[0])
		}
	}
	only := func(kind record.SidesKind, text func(reading) string) func(delta) string {
		if r.kind != kind {
			text = func(reading) string { return "" }
		}
		return lead(text)
	}
	before, after := record.Base, record.Head
	if r.kind == record.KindTry || r.kind == record.KindHistory {
		before, after = "before", "after"
	}
	timeOnly := !slices.ContainsFunc(all, func(d delta) bool { return d.Table != nil && d.readings[0].Unit != record.Time })
	g := tabulate(all,
		words("result", delta.standing),
		words("benchmark", delta.name),
		phrases("setting", only(record.KindTry, func(u reading) string { return u.row.Impl })),
		phrases("commits", only(record.KindHistory, func(u reading) string { return u.against.Impl + ".." + u.row.Impl })),
		phrases("unit", lead(func(u reading) string {
			if timeOnly {
				return ""
			}
			return u.name()
		})),
		figures(before, Plain, lead(func(u reading) string { return u.against.amount(u.Unit) })),
		figures(after, Plain, lead(func(u reading) string { return u.row.amount(u.Unit) })),
		figures("change", Strong, lead(reading.ratio)),
		figures(r.intervalHeading(), Plain, lead(reading.bounds)))
	var headlines []Headline
	for i, d := range all {
		line := &g.Rows[i]
		if headlines = append(headlines, d.Headline); d.Table == nil {
			line.note(Plain, d.missing.Why)
			continue
		}
		if r.kind == record.KindHistory {
			line.note(Faint, r.subject(d.Subject.Impl))
		}
		for _, u := range d.readings[1:] {
			line.note(u.tone(), u.brief())
		}
		if why := d.withheld(); why != "" {
			line.note(Doubtful, why)
			headlines[i] = Headline{} // its warning would only say that again
		} else {
			line.note(Faint, d.disturbed())
		}
		if len(all) <= mostExplained {
			line.explain(d.Headline)
		}
	}
	warnBeside(&g, headlines)
	return g
}

// list shows the first so many deltas, and leaves the others to a fold.
func (r *Report) list(p *Panel, all []delta, most int) {
	shown, rest := all[:min(most, len(all))], all[min(most, len(all)):]
	p.add(r.deltaGrid(shown))
	if len(rest) == 0 {
		return
	}
	p.fold(Plural(len(rest), "other"), Panel{Grids: []Grid{r.deltaGrid(rest)}})
	p.Omitted = "And " + Plural(len(rest), "other") + ", in report.html."
	if rest[0].class() == failing {
		names := make([]string, len(rest))
		for i, d := range rest {
			names[i] = d.name().Text
		}
		p.Omitted = "Also: " + enumerate(names, max(1, 4*most)) + "."
	}
}
