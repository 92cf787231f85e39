package run

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"example.com/hotpath/bench/internal/cli/progress"
	"example.com/hotpath/bench/internal/harness/wire"
	"example.com/hotpath/bench/internal/harness/worker"
	"example.com/hotpath/bench/internal/profile"
	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/record/figure"
	"example.com/hotpath/bench/internal/stats"
)

// mostSubjects bounds the profiles of a comparison, beyond those of its first table.
const mostSubjects = 6

func (c *comparison) name() string { return c.Name }

// wantsProfile leaves out a whole program around a kernel of this run, since the
// kernel's own profiles explain the same variants.
func (r *runner) wantsProfile(whole *comparison) bool {
	return !r.NoProfile && !slices.ContainsFunc(r.comparisons, func(c *comparison) bool { return c.Name == whole.Kernel })
}

func (r *runner) profileTime() (total time.Duration) {
	for _, c := range r.comparisons {
		if r.wantsProfile(c) {
			total += profile.Time(r.subjects(c.tables)...)
		}
	}
	return total
}

func (r *runner) profile(ctx context.Context) error {
	if r.profileTime() == 0 {
		return nil
	}
	phase := progress.Start(r.stderr, "Profiling"+r.preview(), int64(r.profileTime()))
	defer phase.End()
	var unprofiled []*comparison
	for _, c := range r.comparisons {
		subjects := r.subjects(c.sampled())
		if !r.wantsProfile(c) || len(subjects) == 0 {
			continue
		}
		if !r.hasTimeFor(profile.Time(subjects...) + r.reportTime()) {
			unprofiled = append(unprofiled, c)
			continue
		}
		phase.Step(c.Name, int64(profile.Time(subjects...)))
		var err error
		if c.Profiles, err = profile.Take(ctx, r.Profiles, r.Scratch, c.Name, subjects); ctx.Err() != nil {
			return ctx.Err()
		}
		if lapse, ok := errors.AsType[*lapseError](err); ok && lapse.cause == record.CauseOverBudget {
			c.Profiles, unprofiled = nil, append(unprofiled, c)
		} else if err != nil {
			c.Profiles = nil
			r.warnOfExtra(c.Name+" has no profiles", err, "its timings stand; run it again to get them")
		}
	}
	if len(unprofiled) > 0 {
		r.warn(record.Incomplete, "the budget left no time to profile "+listNames(unprofiled), "raise --budget, or select fewer benchmarks with --run")
	}
	return nil
}

// preview gives the verdict of a run that has only one, so that nobody need wait for the reason.
func (r *runner) preview() string {
	tables := r.tables()
	if len(tables) != 1 || len(tables[0].Series) != 2 || tables[0].builds() == 0 {
		return ""
	}
	row := stats.AnalyzeComparison(tables[0].comparison.record()).Tables[0].Rows[1]
	if row.Verdict != stats.Faster && row.Verdict != stats.Slower {
		return ""
	}
	return fmt.Sprintf(", to say why %s is %s (%.*f×)", row.Impl, row.Verdict, figure.Decimals(row.Speedup.Value), row.Speedup.Value)
}

// subjects returns what to profile of some of a comparison's tables: every series
// of the one that matters most and, of ordinary benchmarks, as many more as are cheap.
func (r *runner) subjects(tables []*table) (subjects []profile.Subject) {
	tables = slices.DeleteFunc(slices.Clone(tables), func(t *table) bool { return len(t.leaves) == 0 })
	if len(tables) == 0 {
		return nil
	}
	first := tables[r.mostTelling(tables)]
	for _, t := range slices.Concat([]*table{first}, tables) {
		if len(subjects) > 0 && (t == first || t.Procs != first.Procs || t.leaves[0].table != nil || len(subjects)+len(t.leaves) > mostSubjects) {
			continue
		}
		for i := range t.leaves {
			subjects = append(subjects, r.subject(t, i))
		}
	}
	return subjects
}

// mostTelling returns the index of the headline table or, between sides, of the one
// with the surest slowdown if any has one.
func (r *runner) mostTelling(tables []*table) int {
	var c record.Comparison
	for _, t := range tables {
		c.Tables = append(c.Tables, t.Table)
	}
	chosen, worst := c.Headline(), 1+stats.Margin
	for i, t := range tables {
		if len(r.sides) > 1 && t.builds() > 1 {
			if cost := stats.Speedup(&t.Table, &t.Series[len(t.Series)-1], &t.Series[0], 1-stats.Confidence); cost.Low > worst {
				chosen, worst = i, cost.Low
			}
		}
	}
	return chosen
}

func (r *runner) subject(t *table, series int) profile.Subject {
	l := t.leaves[series]
	s := profile.Subject{
		Impl: t.Series[series].Impl, Workload: t.Workload, Package: l.pkg,
		Cost: profile.Cost{NS: l.ns, Bytes: l.bytes, Allocs: l.allocs}, WallNS: l.opTime(), Startup: l.startup + l.perCall,
		Shares: t.pinned && (l.table != nil || t.Method == record.Shared || t.Method == record.Turns),
	}
	if ns, ok := t.Series[series].Mean(record.Time); ok {
		s.Cost.NS = ns
	}
	if l.table == nil {
		s.Ordinary = func(ctx context.Context, ops int64, flags, env []string) error {
			order := worker.Order{Ops: cmp.Or(l.fixedOps, ops), LeadIn: l.warmUp(earlyEffort, 0), Profile: true}
			_, _, err := r.alone(ctx, l, 0, arrival{flags: flags, env: env}, order)
			return err
		}
		return s
	}
	s.Variant = l.variant.Impl
	s.Library = func(ctx context.Context, task wire.Task) (*wire.Result, error) {
		task.Table, task.Inputs = l.table.Table, cmp.Or(l.inputs, l.table.Inputs)
		a, err := r.ask(ctx, l.site, task)
		return a.results[task.Table], err
	}
	return s
}
