package view

import (
	"fmt"
	"slices"
	"strings"

	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/stats"
)

// outcomes lists the gate's, the gravest first, with the words that count them.
var outcomes = []struct {
	stats.Outcome
	tone    Tone
	counted string
}{
	{stats.Regressed, Bad, "regressed"},
	{stats.Broken, Bad, "broken"},
	{stats.Uncertain, Doubtful, "too uncertain to tell"},
	{stats.NotJudged, Doubtful, "not judged"},
	{stats.Unaffected, Good, "unaffected"},
	{stats.Within, Good, "within the limit"},
}

// mostWithin is how many rows that passed stay in view; more would bury the rest.
const mostWithin = 10

// gate gives the decision with its rows.
func (r *Report) gate() Panel {
	g := r.summary.Gate
	if g == nil {
		return Panel{}
	}
	decision, tone := string(g.Decision), Doubtful
	switch g.Decision {
	case stats.Failed:
		decision, tone = strings.ToUpper(decision), Bad
	case stats.Passed:
		tone = Good
	case stats.Incomplete:
	}
	p := Panel{Title: fmt.Sprintf("Gate at %v: %s.", g.Limits, decision), Tone: tone, Gist: "Nothing was judged."}

	var rows []stats.GateRow
	var counts []string
	for _, o := range outcomes {
		with := g.With(o.Outcome)
		if len(with) == 0 {
			continue
		}
		counts = append(counts, fmt.Sprint(len(with), " ", o.counted))
		if o.Outcome == stats.Within && len(with) > mostWithin {
			p.fold(Plural(len(with), "row")+" within the limit", Panel{Grids: []Grid{r.gateGrid(with)}})
		} else {
			rows = append(rows, with...)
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
		p.About = append(p.About, "Not everything was judged, which fails the run under --strict.")
	case g.Decision == stats.Incomplete:
		p.About = append(p.About, "Nothing was shown to regress, but not everything was judged. With --strict that fails the run.")
	}
	p.add(r.gateGrid(rows))
	p.Notes = r.adviceOnUnmeasured()
	return p
}

func (r *Report) gateGrid(rows []stats.GateRow) Grid {
	judged := func(text func(stats.GateRow) string) func(stats.GateRow) string {
		return func(row stats.GateRow) string {
			if row.Table == nil {
				return ""
			}
			return text(row)
		}
	}
	g := tabulate(rows,
		words("outcome", outcomeCell),
		words("benchmark", func(row stats.GateRow) Cell { return Cell{Text: row.Name, Section: r.section(row.Comparison)} }),
		phrases("unit", judged(gatedUnit)),
		figures(record.Base, Plain, judged(func(row stats.GateRow) string { return amount(row.Limit.Unit, row.Base) })),
		figures(record.Head, Plain, judged(func(row stats.GateRow) string { return amount(row.Limit.Unit, row.Head) })),
		figures("change", Strong, judged(func(row stats.GateRow) string { return change(row.Ratio.Value) })),
		figures("interval", Plain, judged(func(row stats.GateRow) string { return changeBounds(row.Ratio) })))
	for i, row := range rows {
		g.Rows[i].note(Faint, row.Why)
	}
	return g
}

func outcomeCell(row stats.GateRow) Cell {
	cell := Cell{Text: strings.ReplaceAll(string(row.Outcome), "-", " ")}
	for _, o := range outcomes {
		if o.Outcome == row.Outcome {
			cell.Tone = o.tone
		}
	}
	return cell
}

func gatedUnit(row stats.GateRow) string {
	switch {
	case row.Limit.Unit == record.Time:
		return "time"
	case row.Better == record.Higher:
		return string(row.Limit.Unit) + ", higher is better"
	}
	return string(row.Limit.Unit)
}

// section returns the section of that name, or nil.
func (r *Report) section(name string) *Section {
	if i := slices.IndexFunc(r.Sections, func(s *Section) bool { return s.Name == name }); i >= 0 {
		return r.Sections[i]
	}
	return nil
}

// change writes a ratio as a rise or a fall, since a gate's limits are written so.
func change(ratio float64) string {
	if ratio >= stats.Unbounded {
		return fromNothing
	}
	return fmt.Sprintf("%+.1f%%", 100*(ratio-1))
}

func changeBounds(i stats.Interval) string {
	if i.Low == i.High || !i.Bounded() {
		return unitBounds(i)
	}
	return change(i.Low) + " to " + change(i.High)
}
