package stats

import (
	"fmt"

	"example.com/hotpath/bench/internal/record"
)

// The collector's pacer has several steady states. Every build ages its heap alike and
// tends to the same state, which need not be that of the user's program. So no
// interval covers this, and it cancels only between variants that allocate alike.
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
	baseRate := rate(0)
	for i, row := range t.Rows[1:] {
		rivalRate := rate(i + 1)
		isClose := max(row.Speedup.Value, 1/row.Speedup.Value) < collectorSway
		more, less := max(baseRate, rivalRate), min(baseRate, rivalRate)
		if row.Verdict != Unclear && isClose && more >= briskRate && more > unlikeRates*less {
			t.addWarning(record.Collector, row.Impl,
				fmt.Sprintf("it is close to %s but allocates at quite another rate, and what garbage costs can differ by %.0f%% from one program to the next",
					t.Rows[0].Impl, 100*(collectorSway-1)),
				"if it trades allocation for other work, confirm the verdict in your own program")
		}
	}
}
