package view

import (
	"slices"

	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/record/figure"
	"example.com/hotpath/bench/internal/stats"
)

// A Row is one variant on one workload.
type Row struct {
	stats.Row
	Variant  *Variant
	Baseline bool
	Winner   bool

	table  *Table
	atGate []stats.GateRow // one for each limit that applies to it
}

// Time is the mean time of an operation. The row may be nil.
func (r *Row) Time() string {
	if r == nil {
		return figure.None
	}
	return figure.Duration(r.NsPerOp)
}

// Table returns the table that holds the row.
func (r *Row) Table() *Table { return r.table }

// Ratio is the speed-up or, between sides, the change in time. The baseline has none.
func (r *Row) Ratio() string {
	switch {
	case r.Baseline:
		return ""
	case r.table.Section.Sided():
		return Percent(1 / r.Speedup.Value)
	}
	return Ratio(r.Speedup.Value)
}

// Bounds is the interval of Ratio.
func (r *Row) Bounds() string {
	switch {
	case r.Baseline:
		return ""
	case r.table.Section.Sided():
		return percentBounds(r.Speedup.Inverse())
	}
	return Bounds(r.Speedup)
}

// disturbed gives the result on a shared core, if that is another.
func (r *Row) disturbed() string {
	if r.Disturbed == nil {
		return ""
	}
	ratio := "a speed-up of " + Ratio(r.Disturbed.Value)
	if r.table.Section.Sided() {
		ratio = Percent(1/r.Disturbed.Value) + " in time"
	}
	return ratio + " while another program shares the core"
}

// Standing is the row's verdict, or its role if it does not compete.
func (r *Row) Standing() Cell {
	switch {
	case r.Baseline:
		return Cell{Text: "baseline"}
	case r.Reference:
		return Cell{Text: "reference"}
	case r.table.Section.Sided():
		return newDelta(r.table, r.table.Baseline(), r).standing()
	}
	return verdictCell(r.Verdict)
}

// figure returns the row in a unit, or nil if that was not measured.
func (r *Row) figure(unit record.Unit) *stats.Figure {
	if i := slices.IndexFunc(r.Units, func(f stats.Figure) bool { return f.Unit == unit }); i >= 0 {
		return &r.Units[i]
	}
	return nil
}

func (r *Row) amount(unit record.Unit) string {
	if f := r.figure(unit); f != nil {
		return amount(unit, f.Value)
	}
	return figure.None
}

// Memory is the bytes allocated in an operation.
func (r *Row) Memory() string { return r.amount(record.Bytes) }

// Allocs is the number of allocations in an operation.
func (r *Row) Allocs() string { return r.amount(record.Allocs) }

// rate is the throughput, or nothing if that is unknown.
func (r *Row) rate() string {
	if r.Throughput == 0 {
		return ""
	}
	return figure.Throughput(r.Throughput)
}

func (r *Row) differs() bool { return r.Verdict == stats.Faster || r.Verdict == stats.Slower }

// matches reports whether a row is the same as its baseline in a unit, or lacks the unit.
func (r *Row) matches(unit record.Unit) bool {
	f := r.figure(unit)
	return f == nil || f.Verdict == stats.Same
}
