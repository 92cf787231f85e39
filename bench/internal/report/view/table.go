package view

import (
	"strconv"

	"gonum.org/v1/gonum/stat"

	"example.com/hotpath/bench/internal/explain"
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
	for i, r := range t.Rows {
		table.Rows = append(table.Rows, &Row{
			Row: r, Variant: s.Variant(r.Impl), Baseline: i == 0, table: table,
			Winner: !s.Sided() && t.Winner != "" && t.Winner == r.Impl,
		})
	}
	if rows := s.report.atGate[t.Record]; len(rows) > 0 {
		table.adoptGate(rows)
	}
	return table
}

// Workload names the table within its comparison. It may be empty.
func (t *Table) Workload() string { return t.Record.Workload }

// Label is the workload, with the number of processors unless that is the run's own.
func (t *Table) Label() string { return joinSet(" ", t.Workload(), t.processors()) }

func (t *Table) processors() string {
	usual := t.Section.report.summary.Run.Origins[t.Section.Comparison.Origin].Machine.GOMAXPROCS
	if t.Record.Procs == 0 && (t.Record.RanAt == 0 || t.Record.RanAt == usual) {
		return ""
	}
	return "cpu=" + strconv.Itoa(t.Record.GOMAXPROCS())
}

func (t *Table) size() int { return t.Record.Size }

// Title names the table within its run.
func (t *Table) Title() string { return joinSet("/", t.Section.Name, t.Label()) }

// panel shows the table in full.
func (t *Table) panel() Panel {
	nowhere := func(*Table) string { return "" }
	alone := Group{t}
	p := Panel{
		Title: t.Label(), Gist: t.Outcome(), About: alone.about(nowhere), Grids: []Grid{t.grid()}, Subject: t,
		Method: append(alone.method(nowhere), t.steadiness()...), Notes: alone.notes(nowhere),
	}
	p.addUnits(alone, nowhere)
	return p
}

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

// Outcome says who won, in a sentence, or nothing if there was no contest.
func (t *Table) Outcome() string {
	switch {
	case t.RunnerUp == "" || t.Section.Sided():
		return ""
	case t.Winner != "":
		return t.Winner + " wins, " + Estimate(t.Lead) + " as fast as " + t.RunnerUp + "."
	}
	return "A tie: the measurements cannot rank " + enumerate(t.Leaders, len(t.Leaders)) + "."
}

// profiles returns those that were taken on the table, or nil.
func (t *Table) profiles() *explain.Comparison {
	if t.Section.Profile == nil {
		return nil
	}
	for _, p := range t.Section.Profile.Workloads() {
		if p.Table == t.Record {
			return p
		}
	}
	return nil
}
