package paired

import (
	"context"
	"math"
	"slices"

	"example.com/hotpath/bench/internal/harness/wire"
	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/stats"
)

// Between surveys the sizes that would narrow the crossovers found so far, and
// returns a job for them, to be measured and given to Absorb. It returns nil if
// there are none.
func (j *Job) Between(ctx context.Context) (*Job, error) {
	var ids []wire.TableID
	for _, scaling := range stats.AnalyzeComparison(&j.comparison).Scalings {
		var measured []int
		for _, i := range scaling.Tables {
			measured = append(measured, j.tables[i].Table.Size)
		}
		id := j.tables[scaling.Tables[0]].Table
		for _, id.Size = range midpoints(measured, scaling.Crossovers) {
			ids = append(ids, id)
		}
	}
	if len(ids) == 0 {
		return nil, nil
	}
	between := &Job{benchmark: j.benchmark, launchTime: j.launchTime, comparison: record.Comparison{Variants: j.comparison.Variants}}
	if _, err := between.survey(ctx, ids); err != nil || len(between.tables) == 0 {
		return nil, err
	}
	return between, nil
}

// midpoints halves, on a log scale, the gap at each end of each crossover. Sizes
// further in were too close to call, so nothing is to be learnt beside them.
func midpoints(measured []int, crossovers []stats.Crossover) []int {
	const narrowEnough = 1.1
	var sizes []int
	for i := 1; i < len(measured); i++ {
		below, above := measured[i-1], measured[i]
		atAnEnd := slices.ContainsFunc(crossovers, func(c stats.Crossover) bool { return c.UpTo == below || c.From == above })
		middle := int(math.Round(math.Sqrt(float64(below) * float64(above))))
		if atAnEnd && float64(above) > narrowEnough*float64(below) && below < middle && middle < above {
			sizes = append(sizes, middle)
		}
	}
	return sizes
}

// Absorb takes over the tables of a job from Between, each before the next size
// of its sweep.
func (j *Job) Absorb(between *Job) {
	for i, table := range between.comparison.Tables {
		at := slices.IndexFunc(j.comparison.Tables, func(t record.Table) bool { return t.Sweep == table.Sweep && t.Size > table.Size })
		j.comparison.Tables = slices.Insert(j.comparison.Tables, at, table)
		j.tables = slices.Insert(j.tables, at, between.tables[i])
	}
}
