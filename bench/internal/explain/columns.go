package explain

import (
	"slices"

	"example.com/hotpath/bench/internal/profile/stack"
	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/record/figure"
)

// A Column is one kind of cost, as tables show it.
type Column struct {
	Name   string
	of     func(stack.Cost) float64
	format func(float64) string
}

var (
	timeColumn      = Column{"time", func(c stack.Cost) float64 { return c.NS }, figure.Duration}
	bytesColumn     = Column{"allocated", func(c stack.Cost) float64 { return c.Bytes }, figure.Bytes}
	objectsColumn   = Column{"objects", func(c stack.Cost) float64 { return c.Allocs }, figure.Count}
	retainedColumn  = Column{"retained", func(c stack.Cost) float64 { return c.Retained }, figure.Bytes}
	blockedColumn   = Column{"blocked", func(c stack.Cost) float64 { return c.Blocked }, figure.Duration}
	contendedColumn = Column{"contended", func(c stack.Cost) float64 { return c.Contended }, figure.Duration}
)

// columnOf gives the cost by which lines explain a measured unit.
var columnOf = map[record.Unit]Column{
	record.Time: timeColumn, record.CPUTime: timeColumn, record.Throughput: timeColumn,
	record.Bytes: bytesColumn, record.PeakHeap: bytesColumn, record.Allocs: objectsColumn, record.Retained: retainedColumn,
}

// Text formats the column's part of a cost. It is empty for none.
func (c Column) Text(cost stack.Cost) string {
	if c.of(cost) == 0 {
		return ""
	}
	return c.format(c.of(cost))
}

// Columns returns the costs other than time that the variant has.
func (v *Variant) Columns() []Column {
	all := []Column{bytesColumn, objectsColumn, retainedColumn, blockedColumn, contendedColumn}
	return slices.DeleteFunc(all, func(c Column) bool { return c.of(v.Total) == 0 })
}
