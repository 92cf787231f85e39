package run

import (
	"cmp"
	"context"
	"math"
	"slices"

	"example.com/hotpath/bench/internal/harness/wire"
	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/stats"
)

// narrow halves the range of every crossover twice, in a full run.
func (r *runner) narrow(ctx context.Context) error {
	const halvings = 2
	if !r.Full || len(r.sides) > 1 {
		return nil
	}
	given := map[*comparison]bool{} // up on
	for range halvings {
		var between []*table
		for _, c := range r.comparisons {
			if given[c] {
				continue
			}
			tables, err := r.addMidpoints(ctx, c)
			if ctx.Err() != nil || disagree(err) {
				return cmp.Or(ctx.Err(), err)
			}
			if between, given[c] = append(between, tables...), err != nil; given[c] {
				r.warnOfExtra("the crossovers of "+c.Name+" were not narrowed", err, "a sweep's generator must accept the sizes between those listed")
			}
		}
		if err := r.measure(ctx, between); err != nil {
			return err
		}
	}
	return nil
}

// addMidpoints surveys the sizes that would narrow a comparison's crossovers, and
// adds their tables, each before the next size of its sweep.
func (r *runner) addMidpoints(ctx context.Context, c *comparison) (added []*table, err error) {
	sampled := c.sampled()
	for _, scaling := range stats.AnalyzeComparison(c.record()).Scalings {
		model := sampled[scaling.Tables[0]].leaves[0]
		if model.table == nil || !model.served { // only the library can make other sizes
			continue
		}
		var sizes []int
		for _, i := range scaling.Tables {
			sizes = append(sizes, sampled[i].Size)
		}
		var ids []wire.TableID
		for _, size := range midpoints(sizes, scaling.Crossovers) {
			ids = append(ids, wire.TableID{Scope: model.table.Table.Scope, Sweep: model.table.Table.Sweep, Size: size})
		}
		if len(ids) > 0 && !r.hasTimeFor(2*sampled[scaling.Tables[0]].spent+r.profileTime()) {
			r.warn(record.OverBudget, "the budget left no time to narrow the crossovers of "+c.Name, "raise --budget")
			return added, nil
		}
		d := &discovery{site: model.site, descriptions: []*wire.Description{{Serves: true}}}
		if err := r.check(ctx, d, ids); err != nil {
			return added, err
		}
		if i := slices.IndexFunc(d.lapses, func(e *lapseError) bool { return e.cause != record.CauseSkipped }); i >= 0 {
			return added, d.lapses[i]
		}
		known := len(c.tables)
		for _, l := range d.leaves {
			c.addSurveyed(l, r.shownProcs(l.procs))
		}
		fresh := slices.Clone(c.tables[known:])
		c.tables, added = c.tables[:known], append(added, fresh...)
		for _, t := range fresh {
			t.describe()
			at := slices.IndexFunc(c.tables, func(u *table) bool { return u.Sweep == t.Sweep && u.Procs == t.Procs && u.Size > t.Size })
			c.tables = slices.Insert(c.tables, at, t)
		}
	}
	return added, nil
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
