package run

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"example.com/hotpath/bench/internal/cli/progress"
	"example.com/hotpath/bench/internal/harness/wire"
	"example.com/hotpath/bench/internal/harness/worker"
	"example.com/hotpath/bench/internal/profile"
	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/stats"
)

// toProfile returns the comparisons that get profiles, the worst slowdown first. It leaves
// out a whole program around a kernel of this run, whose own profiles explain the same variants.
func (b *builder) toProfile() []*comparison {
	wanted := slices.DeleteFunc(slices.Clone(b.comparisons), func(whole *comparison) bool {
		return b.config.NoProfile || slices.ContainsFunc(b.comparisons, func(c *comparison) bool { return c.Name == whole.Kernel })
	})
	worst := map[*comparison]float64{}
	for _, c := range wanted {
		_, worst[c] = b.worstSlowdown(c.tables)
	}
	slices.SortStableFunc(wanted, func(x, y *comparison) int { return cmp.Compare(worst[y], worst[x]) })
	if b.config.Gate == nil {
		return wanted
	}
	const most = 3
	if b.schedule != nil { // they have been measured, and nobody waits for the profiles of what passed
		wanted = slices.DeleteFunc(wanted, func(c *comparison) bool { return worst[c] == 0 })
	}
	return wanted[:min(len(wanted), most)]
}

// worstSlowdown returns the table in which the last side is most surely slower, if there is one, and by how much at least.
func (b *builder) worstSlowdown(tables []*table) (worst *table, least float64) {
	for _, t := range tables {
		if len(b.notes.sides) == 1 || t.builds() == 0 {
			continue
		}
		samples := t.record()
		slowdown := stats.Speedup(samples, &samples.Series[len(samples.Series)-1], &samples.Series[0], 1-stats.Confidence)
		if slowdown.Value > glaring { // too few builds for an interval must not hide it
			slowdown.Low = slowdown.Value
		}
		if _, failed := b.atGate(samples); failed { // perhaps in another unit than time
			slowdown.Low = max(slowdown.Low, 1+2*stats.Margin)
		}
		if slowdown.Low > max(least, 1+stats.Margin) {
			worst, least = t, slowdown.Low
		}
	}
	return worst, least
}

func (b *builder) profileTime() (total time.Duration) {
	for _, c := range b.toProfile() {
		total += profile.Time(b.subjects(c.tables)...)
	}
	return total
}

func (b *builder) profile(ctx context.Context) error {
	predicted := b.profileTime()
	if predicted == 0 {
		return nil
	}
	phase := progress.Start(b.notes.stderr, "Profiling"+b.preview(", to say why "), int64(predicted))
	defer phase.End()
	var unprofiled []*comparison
	clock, deadline := b.launcher.clock, b.launcher.clock.deadline
	for i, c := range b.toProfile() {
		subjects := b.subjects(c.sampled())
		clock.deadline = deadline
		if worst, _ := b.worstSlowdown(c.tables); i == 0 && worst != nil && b.config.Gate != nil {
			clock.deadline = 0 // a failed gate must show the line, whatever the budget
		}
		if len(subjects) == 0 {
			continue
		}
		if !clock.hasTimeFor(profile.Time(subjects...) + reportTime(len(tablesOf(b.comparisons)))) {
			unprofiled = append(unprofiled, c)
			continue
		}
		phase.Step(c.Name, int64(profile.Time(subjects...)))
		profiles, err := profile.Take(ctx, b.config.Profiles, b.config.Scratch, c.Name, subjects)
		switch failure, isFailure := errors.AsType[*failureError](err); {
		case ctx.Err() != nil:
			return ctx.Err()
		case isFailure && failure.cause == record.CauseOverBudget:
			unprofiled = append(unprofiled, c)
		case err != nil:
			b.notes.warnOfError(c.Name+" has no profiles", err, "run it again to get them")
		default:
			c.Profiles = profiles
		}
	}
	if len(unprofiled) > 0 {
		b.notes.warn(record.Incomplete, "the budget left no time to profile "+listNames(unprofiled), "give a larger --budget")
	}
	return nil
}

// preview gives the verdict of a run that has only one, after some words, so that nobody need wait for the report.
func (b *builder) preview(words string) string {
	tables := tablesOf(b.comparisons)
	if len(tables) != 1 || len(tables[0].contenders) != 2 || tables[0].builds() == 0 {
		return ""
	}
	row := stats.AnalyzeComparison(tables[0].comparison.record()).Tables[0].Rows[1]
	if row.Verdict != stats.Faster && row.Verdict != stats.Slower {
		return ""
	}
	return fmt.Sprintf("%s%s is %s (%+.1f%% in time)", words, row.Impl, row.Verdict, 100/row.Speedup.Value-100)
}

// subjects returns what to profile of some of a comparison's tables: the one that matters
// most and, of ordinary benchmarks or other counts of cores, as many more as are cheap.
func (b *builder) subjects(tables []*table) (subjects []profile.Subject) {
	const most = 6
	tables = slices.DeleteFunc(slices.Clone(tables), func(t *table) bool { return len(t.contenders) == 0 })
	if len(tables) == 0 {
		return nil
	}
	first, _ := b.worstSlowdown(tables)
	if first == nil {
		var c record.Comparison
		for _, t := range tables {
			c.Tables = append(c.Tables, *t.record())
		}
		first = tables[c.Headline()]
	}
	for i, t := range slices.Concat([]*table{first}, tables) {
		alike := t.contenders[0].library == nil && b.config.Gate == nil || t.Workload == first.Workload
		if i == 0 || t != first && alike && len(subjects)+len(t.contenders) <= most {
			for _, c := range t.contenders {
				subjects = append(subjects, b.subject(t, c))
			}
		}
	}
	return subjects
}

func (b *builder) subject(t *table, c *contender) profile.Subject {
	s := profile.Subject{
		Impl: c.series.Impl, Workload: t.Workload, Procs: t.Procs, Package: c.pkg, Variant: c.variant.Impl,
		Cost:   profile.Cost{NS: cmp.Or(stats.NsPerOp(t.record(), c.series.Impl), c.cost.ns), Bytes: c.cost.bytes, Allocs: c.cost.allocs},
		WallNS: c.cost.opTime(), Startup: c.startUp + c.cost.perCall, Shares: t.procs == 1 && t.Method != record.Solo && t.Method != record.Launched,
	}
	s.Cost.Retained, _ = c.series.Mean(record.Retained)
	if c.library == nil {
		s.Ordinary = func(ctx context.Context, ops int64, env []string) error {
			order := planBatches([]cost{c.cost}, leastLength, rand.New(rand.NewPCG(0, 0)))[0]
			order.Purpose, order.Prefault, order.Ops = worker.Profiled, false, cmp.Or(c.cost.fixedOps, ops)
			return b.runOnce(ctx, t.entry(c, 0, order), env...)
		}
		return s
	}
	s.Library = func(ctx context.Context, task wire.Task) (*wire.Result, error) {
		task.Table, task.Inputs = c.library.Table, int(c.cost.inputs)
		a, err := askLibrary(ctx, b.launcher, site{pkg: c.pkg, function: c.function, procs: t.procs}, task)
		return a.results[task.Table], err
	}
	return s
}
