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
func (b *builder) narrow(ctx context.Context) error {
	const halvings = 2
	if !b.config.Full || len(b.notes.sides) > 1 {
		return nil
	}
	failed := map[*comparison]bool{}
	for range halvings {
		var between []*table
		for _, c := range b.comparisons {
			if failed[c] {
				continue
			}
			tables, err := b.addMidpoints(ctx, c)
			if ctx.Err() != nil || disagree(err) {
				return cmp.Or(ctx.Err(), err)
			}
			between, failed[c] = append(between, tables...), err != nil
			if err != nil {
				b.notes.warnOfError("the crossovers of "+c.Name+" were not narrowed", err, "let the sweep's generator accept the sizes between those listed")
			}
		}
		if err := b.measure(ctx, between); err != nil {
			return err
		}
	}
	return nil
}

// addMidpoints surveys the sizes that would narrow a comparison's crossovers, and
// adds their tables, each before the next size of its sweep.
func (b *builder) addMidpoints(ctx context.Context, c *comparison) (added []*table, err error) {
	sampled := c.sampled()
	for _, scaling := range stats.AnalyzeComparison(c.record()).Scalings {
		model := sampled[scaling.Tables[0]]
		library := model.contenders[0].library
		if library == nil || model.Sweep != library.Table.Family() { // only it can make other sizes, and only of its own sweeps
			continue
		}
		var sizes []int
		for _, i := range scaling.Tables {
			sizes = append(sizes, sampled[i].Size)
		}
		for _, size := range midpoints(sizes, scaling.Crossovers) {
			if !b.launcher.clock.hasTimeFor(2*b.schedule.timeOn(model) + b.profileTime()) {
				b.notes.warn(record.OverBudget, "the budget left no time to narrow the crossovers of "+c.Name, "raise --budget")
				return added, nil
			}
			d, id := &discovery{site: model.contenders[0].site}, wire.TableID{Scope: library.Table.Scope, Sweep: library.Table.Sweep, Size: size}
			if err := d.check(ctx, b.launcher, []wire.TableID{id}); err != nil {
				return added, err
			}
			if e := find(d.failures, func(e *failureError) bool { return e.cause != record.CauseSkipped }); e != nil {
				return added, e
			}
			t := &table{comparison: c, Table: record.Table{Workload: id.String(), Procs: model.Procs}}
			for _, variant := range d.benchmarks {
				if slices.ContainsFunc(model.contenders, func(c *contender) bool { return c.variant.Impl == variant.variant.Impl }) {
					t.addSurveyed(variant)
				}
			}
			if len(t.contenders) > 0 {
				t.describe()
				at := slices.IndexFunc(c.tables, func(u *table) bool { return u.Sweep == t.Sweep && u.Procs == t.Procs && u.Size > t.Size })
				c.tables, added = slices.Insert(c.tables, at, t), append(added, t)
			}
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
