package harness

import (
	"math"
	"time"

	"example.com/hotpath/bench/internal/harness/wire"
)

// The lead-ins that Recovery chooses among, besides the usual short one.
const (
	mediumLeadIn = 1500 * time.Microsecond
	longLeadIn   = 6 * time.Millisecond
)

// A variant that allocates this many bytes a nanosecond cycles through the whole
// heap. In its absence the pages leave the cache, or are given back to the system,
// so it needs a long lead-in whatever a short trial shows.
const briskAllocation = 0.05

// Recovery finds out to which variants short slices would be unfair: those that
// stay slow for a while after the others have run, as one with a large table
// does. It sets the RecoveryNs of each to a lead-in that is long enough.
func Recovery(subjects []Subject, surveyed []wire.Surveyed) {
	// A variant counts as slow if it is so in nearly every round: noise is not.
	const rounds, mostRounds, slower = 5, 4, 1.05
	if len(subjects) < 2 {
		return
	}
	slowAtFirst, slowLater := make([]int, len(subjects)), make([]int, len(subjects))
	for range rounds {
		for i, s := range subjects {
			first, later, settled := speedsAfterASwitch(s, surveyed[i].CostPerOp)
			if first > slower*settled {
				slowAtFirst[i]++
			}
			if later > slower*settled {
				slowLater[i]++
			}
		}
	}
	for i := range surveyed {
		switch {
		case surveyed[i].BytesPerOp > briskAllocation*surveyed[i].NsPerOp:
			surveyed[i].RecoveryNs = float64(longLeadIn)
		case slowAtFirst[i] < mostRounds:
		case slowLater[i] < mostRounds:
			surveyed[i].RecoveryNs = float64(mediumLeadIn)
		default:
			surveyed[i].RecoveryNs = float64(longLeadIn)
		}
	}
}

// speedsAfterASwitch returns the nanoseconds per operation after a short lead-in,
// after a medium one, and some milliseconds on.
func speedsAfterASwitch(s Subject, cost float64) (first, later, settled float64) {
	const ms = time.Millisecond
	if cost > float64(longLeadIn) {
		return 0, 0, 0 // one call outlasts any recovery
	}
	run := func(length time.Duration) float64 {
		ops := math.Ceil(float64(length) / cost)
		return float64(timeSlice(s, int(ops)).net()) / ops
	}
	if cost < float64(ms) {
		run(ms / 10)
	}
	first = run(ms / 2)
	run(ms)
	later = run(ms)
	run(2 * ms)
	return first, later, run(ms)
}
