package stats

import (
	"fmt"
	"math"

	"example.com/hotpath/bench/internal/record"
)

// garbageRate returns the bytes that a series allocates in a nanosecond.
func garbageRate(s *record.Series) float64 {
	bytes, _ := s.Mean(record.Bytes)
	return bytes / mean(buildMeans(s))
}

// BriskGarbage is a rate of allocation, in bytes a nanosecond, far below which the collector has little to do.
const BriskGarbage = 0.1

// unlikeness tells, from 0 to 1, how differently two benchmarks use the caches and the
// collector. The rates at which they make garbage are all that is known of that.
func unlikeness(rateA, rateB float64) float64 {
	return math.Abs(rateA-rateB) / (rateA + rateB + BriskGarbage)
}

// Unlike reports whether two rates of allocation differ enough, about twofold, for pauses and neighbours to cost the code unequally.
func Unlike(rateA, rateB float64) bool { return unlikeness(rateA, rateB) > 0.3 }

// bias returns by how much the method may misjudge one series against another, however many
// builds there are. What turns and short batches do to the times cancels as far as the two are alike.
func bias(t *record.Table, a, b *record.Series) float64 {
	if t.Bias == 0 {
		return 0
	}
	// Code that does little but fill the heap, at 7 bytes a nanosecond, also moves by a
	// sixth with what other programs do to the shared cache.
	const flood, most = 4, 3
	rateA, rateB := garbageRate(a), garbageRate(b)
	return t.Bias * min(most, math.Hypot(unlikeness(rateA, rateB), (rateA-rateB)/flood))
}

// warnOfCollector is for older runs, whose bias was larger and is not in their intervals.
func (t *Table) warnOfCollector() {
	const collectorSway, unlikeRates = 1.3, 2
	if t.Record.Bias > 0 {
		return
	}
	baseRate := garbageRate(&t.Record.Series[0])
	for i, row := range t.Rows[1:] {
		rivalRate := garbageRate(&t.Record.Series[i+1])
		isClose := max(row.Speedup.Value, 1/row.Speedup.Value) < collectorSway
		more, less := max(baseRate, rivalRate), min(baseRate, rivalRate)
		if row.Verdict != Unclear && isClose && more >= BriskGarbage && more > unlikeRates*less {
			t.addWarning(record.Collector, row.Impl,
				fmt.Sprintf("it is close to %s but allocates at quite another rate, and what garbage costs can differ by %.0f%% from one program to the next",
					t.Rows[0].Impl, 100*(collectorSway-1)),
				"if it trades allocation for other work, confirm the verdict in your own program")
		}
	}
}
