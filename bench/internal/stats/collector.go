package stats

import (
	"fmt"

	"example.com/hotpath/bench/internal/record"
)

// The collector's pacer has several steady states. Which one a process reaches turns
// on accidents, such as the size of its globals, and every build has the same ones.
// So no interval covers this, and it cancels only between variants that allocate alike.
const (
	collectorSway = 1.3 // the factor by which it may move a variant's time
	briskRate     = 0.1 // bytes a nanosecond; below it the collector has little to do
	unlikeRates   = 2
)

// warnOfCollector warns of a verdict that the collector's state alone could overturn.
func (t *Table) warnOfCollector() {
	rate := func(series int) float64 {
		bytes, _ := t.Record.Series[series].Mean(record.Bytes)
		return bytes / t.Rows[series].NsPerOp
	}
	for i, row := range t.Rows {
		isClose := max(row.Speedup.Value, 1/row.Speedup.Value) < collectorSway
		more, less := max(rate(0), rate(i)), min(rate(0), rate(i))
		if row.Verdict != Unclear && isClose && more >= briskRate && more > unlikeRates*less {
			t.addWarning(record.Collector, row.Impl,
				fmt.Sprintf("it is close to %s but allocates at quite another rate, and what garbage costs can differ by %.0f%% from one program to the next",
					t.Rows[0].Impl, 100*(collectorSway-1)),
				"if it trades allocation for other work, confirm the verdict in your own program")
		}
	}
}
