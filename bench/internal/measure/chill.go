package measure

import (
	"math"
	"slices"
	"time"

	"example.com/hotpath/bench/internal/wire"
)

// Chill finds out whether short slices would be unfair to a variant: whether it
// is still slow just after the others have run, as one with a large table is.
// It returns the worst ratio of such a time to that of a few milliseconds later.
func Chill(subjects []Subject, surveyed []wire.Surveyed) float64 {
	const (
		rounds = 5
		leadIn = 100 * time.Microsecond
		early  = 500 * time.Microsecond
		settle = 3 * time.Millisecond
		late   = 1500 * time.Microsecond
	)
	if len(subjects) < 2 {
		return 1
	}
	ratios := make([][]float64, len(subjects))
	for range rounds {
		for i, s := range subjects {
			cost := surveyed[i].CostPerOp
			if cost > float64(2*settle) {
				continue // one call outlasts any chill
			}
			nsPerOp := func(length time.Duration) float64 {
				ops := math.Ceil(float64(length) / cost)
				return float64(max(1, timeSlice(s, int(ops)).net())) / ops
			}
			if cost < float64(2*early) {
				nsPerOp(leadIn)
			}
			chilled := nsPerOp(early)
			nsPerOp(settle)
			ratios[i] = append(ratios[i], chilled/nsPerOp(late))
		}
	}
	worst := 1.0
	for _, own := range ratios {
		if slices.Sort(own); len(own) > 0 {
			worst = max(worst, own[len(own)/2])
		}
	}
	return worst
}
