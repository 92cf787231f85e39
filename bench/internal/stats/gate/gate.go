// Package gate decides whether a run against a base revision shows a regression.
package gate

import (
	"fmt"
	"math"
	"path"

	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/stats"
)

// risk is the chance that a gate fails although nothing is slower by more than
// its threshold, over all the benchmarks of all the shards.
const risk = 1 - stats.Confidence

// A Result is the gate's finding on each benchmark that both revisions have.
type Result struct {
	Threshold Threshold
	Findings  []Finding
	Partial   bool     // the budget left benchmarks out
	Unseen    []string // what never reached the gate, and why
}

// A Finding is one benchmark at the gate.
type Finding struct {
	Name string
	// Cost is the time of head over that of base. Each bound holds by itself.
	Cost    stats.Interval
	Outcome Outcome
	Settle  string // for an Undecided outcome, what would decide it
}

// An Outcome is where a benchmark's interval lies beside the threshold.
type Outcome int

// The outcomes. Only Regressed fails the gate.
const (
	Within Outcome = iota
	Undecided
	Regressed
)

// Check holds every table of base against head to the threshold.
func Check(run *record.Run, threshold Threshold) Result {
	type candidate struct {
		name  string
		table *record.Table
	}
	var candidates []candidate
	for _, c := range run.Comparisons {
		for i, t := range c.Tables {
			if len(t.Series) == 2 && t.Series[0].Impl == record.Base && t.Series[1].Impl == record.Head {
				candidates = append(candidates, candidate{path.Join(c.Name, t.Workload), &c.Tables[i]})
			}
		}
	}
	// Twice, because only one side of the interval can fail the gate.
	alpha := 2 * risk * shareOfShards(run) / float64(len(candidates))
	result := Result{Threshold: threshold}
	for _, w := range run.Warnings {
		if w.Kind == record.OverBudget || w.Kind == record.Skipped || w.Kind == record.OneSided {
			result.Unseen = append(result.Unseen, w.Message)
			result.Partial = result.Partial || w.Kind == record.OverBudget
		}
	}
	for _, c := range candidates {
		result.Findings = append(result.Findings, judge(c.name, c.table, 1+float64(threshold), alpha))
	}
	return result
}

// shareOfShards returns the part of the risk that this run may spend. A shard
// cannot know how many benchmarks the others hold, so each takes an equal part.
func shareOfShards(run *record.Run) (share float64) {
	for _, origin := range run.Origins {
		_, count := origin.Settings.ShardOf()
		share += 1 / float64(count)
	}
	return min(1, share)
}

func judge(name string, t *record.Table, limit, alpha float64) Finding {
	f := Finding{Name: name, Cost: stats.Speedup(t, &t.Series[1], &t.Series[0], alpha)}
	switch {
	case f.Cost.Low > limit:
		f.Outcome = Regressed
	case f.Cost.High > limit:
		f.Outcome, f.Settle = Undecided, settle(f.Cost, limit, len(t.Series[0].Builds))
	}
	return f
}

// settle says what would move a bound past the limit, if the estimate stays.
func settle(cost stats.Interval, limit float64, builds int) string {
	const mostBuilds = 400
	if builds < stats.WantedBuilds {
		return fmt.Sprintf("measure with %d builds or more (--builds, and a --budget that allows them)", stats.WantedBuilds)
	}
	// The width falls with the root of the count. Leave the estimate room to move.
	tooWide := 1.25 * math.Log(cost.High/cost.Value) / math.Log(limit/cost.Value)
	if wanted := math.Ceil(float64(builds) * tooWide * tooWide); wanted <= mostBuilds {
		return fmt.Sprintf("about %.0f builds (--builds %.0f) should settle it", wanted, wanted)
	}
	return "more builds are unlikely to settle it: use a quieter machine, --funcalign 64, or another threshold"
}
