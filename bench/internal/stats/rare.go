package stats

import (
	"math"
	"slices"

	"example.com/hotpath/bench/internal/record"
)

// A lump is a slice that took far longer than its series' usual, because of a
// collection, a resize or the like.
const (
	lumpFactor = 4
	lumpNs     = 1e6 // the least that a lump exceeds the usual by
	// With fewer slices in a build, nothing can be called usual.
	minSlicesForLumps = 8
	// Lumps matter if they hold this share of a series' time.
	rareShare = 0.10
	// Beyond this many, their mean is known well enough.
	enoughLumps = 100
	// An interval within this share of its estimate has measured a rare cost.
	rareTolerance = 0.10
)

// A rareCost sums up the lumps of a series.
type rareCost struct {
	lumps int
	share float64 // of the series' time
}

func findRareCost(t *record.Table, s *record.Series) rareCost {
	if t.Method != record.Paired && t.Method != record.Turns { // only short slices show lumps
		return rareCost{}
	}
	return findLumps(s.Builds...)
}

func findLumps(builds ...record.Sample) (found rareCost) {
	if len(builds[0].Ops) < minSlicesForLumps {
		return found
	}
	var total float64
	for _, build := range builds {
		usual := medianNsPerOp(build.Slices)
		for i, ops := range build.Ops {
			ns, expected := float64(build.Net(i)), usual*float64(ops)
			total += ns
			if ns > lumpFactor*expected && ns-expected > lumpNs {
				found.lumps++
				found.share += ns - expected
			}
		}
	}
	found.share /= max(1, total)
	return found
}

func medianNsPerOp(s record.Slices) float64 {
	perOp := make([]float64, len(s.Ops))
	for i, ops := range s.Ops {
		perOp[i] = float64(s.Net(i)) / float64(ops)
	}
	slices.Sort(perOp)
	return perOp[len(perOp)/2]
}

// doubtful reports whether the lumps weigh much but were met seldom.
func (r rareCost) doubtful() bool { return r.share >= rareShare && r.lumps < enoughLumps }

// restsOnRareCost reports whether a speed-up is mostly due to a cost that was met
// too seldom to put a figure on. The t-interval is weakest just there.
func restsOnRareCost(t *record.Table, base, variant *record.Series, speedup Interval) bool {
	ofBase, ofVariant := findRareCost(t, base), findRareCost(t, variant)
	if !ofBase.doubtful() && !ofVariant.doubtful() || speedup.High/speedup.Value <= 1+rareTolerance {
		return false
	}
	withoutLumps := speedup.Value * (1 - ofBase.share) / (1 - ofVariant.share)
	return math.Log(withoutLumps)/math.Log(speedup.Value) < 0.5
}
