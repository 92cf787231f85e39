package view

import (
	"slices"

	"gonum.org/v1/gonum/stat"

	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/record/figure"
	"example.com/hotpath/bench/internal/stats"
)

// A Table is one workload of a comparison.
type Table struct {
	*stats.Table
	Section *Section
	Rows    []*Row // the baseline first
}

func newTable(s *Section, t *stats.Table) *Table {
	table := &Table{Table: t, Section: s}
	// Text taken without -benchmem cannot be told from text that counted nothing.
	memoryUnknown := t.Record.Method == record.Unpaired && !slices.ContainsFunc(t.Rows, func(r stats.Row) bool { return r.BytesPerOp > 0 })
	for i, r := range t.Rows {
		table.Rows = append(table.Rows, &Row{
			Row: r, Variant: s.Variant(r.Impl), Baseline: i == 0,
			Winner: t.Winner != "" && t.Winner == r.Impl, memoryUnknown: memoryUnknown,
		})
	}
	return table
}

// Workload names the table within its comparison. It may be empty.
func (t *Table) Workload() string { return t.Record.Workload }

// Title names the table within its run.
func (t *Table) Title() string { return joinSet("/", t.Section.Name, t.Workload()) }

// Baseline returns the row against which the others are measured.
func (t *Table) Baseline() *Row { return t.Rows[0] }

// Last returns the last row: of two, the one compared.
func (t *Table) Last() *Row { return t.Rows[len(t.Rows)-1] }

// Row returns the named variant's row, or nil if it is absent.
func (t *Table) Row(impl string) *Row {
	for _, r := range t.Rows {
		if r.Impl == impl {
			return r
		}
	}
	return nil
}

// Compares reports whether the table has anything beside its baseline.
func (t *Table) Compares() bool { return len(t.Rows) > 1 }

// Noise says how far from 1 the control's interval reaches.
func (t *Table) Noise() string {
	switch {
	case t.Control == nil:
		return figure.None
	case !t.Control.Bounded():
		return "unknown"
	}
	return plusOrMinus(max(t.Control.High-1, 1-t.Control.Low))
}

// Spread is the largest spread across builds among the speed-ups or, where
// there are none, that of the time itself.
func (t *Table) Spread() string {
	if t.Builds < 2 {
		return figure.None
	}
	if !t.Compares() {
		var times []float64
		for _, build := range t.Record.Series[0].Builds {
			times = append(times, build.NsPerOp())
		}
		mean, deviation := stat.MeanStdDev(times, nil)
		return plusOrMinus(deviation / mean)
	}
	widest := 0.0
	for _, r := range t.Rows[1:] {
		widest = max(widest, r.Spread)
	}
	return plusOrMinus(widest)
}

// rowSpread is the spread across builds of one row's speed-up.
func (t *Table) rowSpread(r *Row) string {
	if r.Baseline || t.Builds < 2 {
		return ""
	}
	return plusOrMinus(r.Spread)
}

// Method says how the table was measured, and whether answers were compared.
func (t *Table) Method() string {
	how := "paired rounds, " + Plural(t.Builds, "build")
	switch t.Record.Method {
	case record.Launched:
		how = "launched in random order, " + Plural(t.Builds, "build")
	case record.Unpaired:
		how = "unpaired, " + Plural(t.Builds, "result")
	case record.Paired:
	}
	if t.Record.Checked {
		return how + ", answers checked"
	}
	return how + ", answers not checked"
}

// Steadiness gives the timing noise and the spread across builds.
func (t *Table) Steadiness() string {
	noise, spread := "noise "+t.Noise(), "spread "+t.Spread()
	if t.Control == nil {
		noise = "no control"
	}
	if t.Builds < 2 {
		spread = "spread unknown"
	}
	return noise + ", " + spread
}

// Outcome says who won, in a sentence, or nothing if there was no contest.
func (t *Table) Outcome() string {
	switch {
	case t.RunnerUp == "":
		return ""
	case t.Winner != "":
		return t.Winner + " wins, " + Estimate(t.Lead) + " as fast as " + t.RunnerUp + "."
	}
	return "No winner among " + enumerate(t.Leaders, len(t.Leaders)) + "."
}

// Notes says why variants are absent, what would settle unclear verdicts, and
// what else the benchmark reported.
func (t *Table) Notes() []string { return notesOn([]*Table{t}, "", func(*Table) string { return "" }) }
