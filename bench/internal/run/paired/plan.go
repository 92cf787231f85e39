package paired

import (
	"cmp"
	"math"
	"slices"
	"time"

	"example.com/hotpath/bench/internal/harness/wire"
	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/stats"
)

// Times in nanoseconds, as they are divided by those of operations.
const (
	// A variant's timed share of one table in one build.
	fullEffortNs  = 100e6
	leastEffortNs = 2e6
	rareCostNs    = 80e6 // at least, for a variant whose survey met long pauses

	// A slice is short, so that the machine changes little within a round.
	sliceNs   = 0.5e6
	maxRounds = 50
	// The most slices of a variant that needs a long lead-in before each.
	maxRecoveries = 8

	leadInShare = 0.15 // of a slice
	// A call this long refills the caches in a small part of its time.
	needsNoLeadInNs = 1e6
	needsNoWarmUpNs = 250e6

	// Variants whose surveyed costs lie within this factor get the same counts.
	alike = 1.6

	// The fewest inputs in a window, and the fewest of which a branch predictor
	// learns nothing. Inputs that take unlearnableNs together are as good.
	minWindow         = 16
	unlearnableInputs = 1024
	unlearnableNs     = 0.5e6
)

// planRounds plans one build of a surveyed table, with the control as the last
// series. Every variant makes whole passes through one window of the inputs, so
// all do the same work, however much faster one is.
func planRounds(table *wire.Result, effort float64, build, builds int) *wire.Rounds {
	variants := evenOut(append(slices.Clone(table.Survey.Variants), table.Survey.Variants[0]))
	variantNs := max(leastEffortNs, effort*fullEffortNs)
	plan := &wire.Rounds{Window: window(table, variantNs, builds)}
	plan.First = build * plan.Window % table.Inputs

	for _, v := range variants {
		timedNs, warmUpNs := variantNs, max(leastEffortNs/2, variantNs/10)
		if v.RecoveryNs > 0 {
			timedNs = max(variantNs*2/3, v.RecoveryNs) // its lead-ins take as long again
		}
		// A cost that recurs after so many calls must be met several times, and at
		// another point of its cycle in each build, or all would miscount it alike.
		if effort > 0 && stats.HasRareCost(record.Slices(v.Slices)) {
			timedNs = max(timedNs, rareCostNs)
			warmUpNs += rareCostNs / 2 * (float64(build%builds) + 0.5) / float64(builds)
		}
		series := planSeries(v, timedNs, plan.Window)
		if v.CostPerOp < needsNoWarmUpNs {
			series.WarmUp = int(math.Ceil(warmUpNs / v.CostPerOp))
		}
		plan.Series = append(plan.Series, series)
		plan.Count = max(plan.Count, series.Slices)
	}
	return plan
}

// planSeries fills about timedNs with whole passes, and cuts them into slices.
func planSeries(v wire.Surveyed, timedNs float64, window int) wire.SeriesPlan {
	ops := float64(window) * max(1, math.Round(timedNs/(v.CostPerOp*float64(window))))
	count := max(1, min(maxRounds, ops, math.Round(ops*v.CostPerOp/max(sliceNs, v.RecoveryNs))))
	if v.RecoveryNs > 0 {
		count = min(count, maxRecoveries)
	}
	series := wire.SeriesPlan{Impl: v.Impl, Ops: int(ops), Slices: int(count), BytesPerOp: v.BytesPerOp}
	switch {
	case v.RecoveryNs > 0:
		series.LeadIn = int(math.Ceil(v.RecoveryNs / v.CostPerOp))
	case v.CostPerOp < needsNoLeadInNs:
		series.LeadIn = int(math.Ceil(leadInShare * min(ops/count, needsNoLeadInNs/v.CostPerOp)))
	}
	return series
}

// evenOut gives variants of like cost the same cost and recovery. The survey's
// noise would otherwise give one of two equal variants longer slices, and so
// warmer caches, in every build.
func evenOut(variants []wire.Surveyed) []wire.Surveyed {
	order := make([]*wire.Surveyed, len(variants))
	for i := range variants {
		order[i] = &variants[i]
	}
	slices.SortFunc(order, func(a, b *wire.Surveyed) int { return cmp.Compare(a.CostPerOp, b.CostPerOp) })
	for len(order) > 0 {
		// A group ends only at a gap, so that no two close variants are parted.
		end, recovery := 1, order[0].RecoveryNs
		for ; end < len(order) && order[end].CostPerOp <= alike*order[end-1].CostPerOp; end++ {
			recovery = max(recovery, order[end].RecoveryNs)
		}
		cost := math.Sqrt(order[0].CostPerOp * order[end-1].CostPerOp)
		for _, v := range order[:end] {
			v.CostPerOp, v.RecoveryNs = cost, recovery
		}
		order = order[end:]
	}
	return variants
}

// window returns how many of the inputs one build uses: all, unless a pass of the
// slowest variant would take too long. Then the builds share them out evenly, as
// far as that leaves the fastest variant too many to learn.
func window(table *wire.Result, variantNs float64, builds int) int {
	slowest, fastest := 0.0, math.Inf(1)
	for _, v := range table.Survey.Variants {
		slowest, fastest = max(slowest, v.CostPerOp), min(fastest, v.NsPerOp)
	}
	size := table.Inputs
	for parts := 2; parts <= builds && slowest*float64(size) > 1.5*variantNs; parts++ {
		smaller := (table.Inputs + parts - 1) / parts
		if smaller < minWindow || smaller < unlearnableInputs && fastest*float64(smaller) < unlearnableNs {
			break
		}
		if builds%parts == 0 {
			size = smaller
		}
	}
	return size
}

// roundsCost predicts the time of a plan.
func roundsCost(table *wire.Result, plan *wire.Rounds) time.Duration {
	const heapAgeing = 3 * time.Millisecond
	variants, ns := table.Survey.Variants, 0.0
	for i, series := range plan.Series {
		ops := series.Ops + series.LeadIn*series.Slices + series.WarmUp
		ns += float64(ops) * variants[i%len(variants)].CostPerOp
	}
	return table.SetUp + heapAgeing + time.Duration(ns)
}
