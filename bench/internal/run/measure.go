package run

import (
	"context"
	"fmt"
	"time"

	"example.com/hotpath/bench/internal/cli/progress"
	"example.com/hotpath/bench/internal/profile"
	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/run/paired"
	"example.com/hotpath/bench/internal/run/schedule"
)

// measure takes the builds in turn and every task within each, so that a task's
// builds are spread over the whole run and no bad minute can spoil them all.
func (r *runner) measure(ctx context.Context) error {
	var measuring, total time.Duration
	builds, tables := 0, 0
	for _, t := range r.tasks {
		measuring += time.Duration(t.allotment.Builds) * t.Cost(t.allotment.Effort).Build
		total += t.allotment.Time(t.Cost)
		builds, tables = max(builds, t.allotment.Builds), tables+len(t.Record().Tables)
	}
	title := fmt.Sprintf("Measuring %s over %s: the run will take about %v more",
		count(tables, "table"), count(builds, "build"), max(time.Second, (total+r.reportTime()).Round(time.Second)))
	phase := progress.Start(r.stderr, title, int64(measuring))
	defer phase.End()

	for build := range builds {
		for _, t := range r.tasks {
			cost := t.Cost(t.allotment.Effort).Build
			// Only the clock ends a task early, never its results.
			if build > 0 && !r.hasTimeFor(cost) {
				t.allotment.Builds = min(t.allotment.Builds, build)
			}
			if build >= t.allotment.Builds {
				continue
			}
			phase.Step(fmt.Sprintf("build %d, %s", build+1, t.Record().Name), int64(cost))
			if err := t.Measure(ctx, build, t.allotment.Effort); err != nil {
				return err
			}
		}
	}
	for _, t := range r.tasks {
		if j, ok := t.Job.(*paired.Job); ok {
			r.warnings = append(r.warnings, j.Warnings()...)
		}
	}
	return nil
}

// narrow halves the range of every crossover twice, in a full run.
func (r *runner) narrow(ctx context.Context) error {
	const halvings = 2
	for _, t := range r.tasks {
		j, ok := t.Job.(*paired.Job)
		if !ok || !r.Full {
			continue
		}
		var err error
		for i := 0; i < halvings && err == nil; i++ {
			err = r.halve(ctx, j, t.allotment)
		}
		if err != nil && (ctx.Err() != nil || paired.Disagree(err)) {
			return err
		}
		if err != nil {
			r.warnOfExtra("the crossovers of "+j.Record().Name+" were not narrowed", err, "a sweep's generator must accept the sizes between those listed")
		}
	}
	return nil
}

func (r *runner) halve(ctx context.Context, j *paired.Job, a schedule.Allotment) error {
	// The survey of a few sizes costs about one build of them all.
	if !r.hasTimeFor(j.Cost(a.Effort).Build + r.profileTime()) {
		return nil
	}
	between, err := j.Between(ctx)
	if between == nil {
		return err
	}
	cost := time.Duration(a.Builds) * between.Cost(a.Effort).Build
	if !r.hasTimeFor(cost + r.profileTime()) {
		r.warn(record.OverBudget, "the budget left no time to narrow the crossovers of "+j.Record().Name, "raise --budget")
		return nil
	}
	title := fmt.Sprintf("Narrowing the crossovers of %s: about %v extra", j.Record().Name, cost.Round(time.Second))
	phase := progress.Start(r.stderr, title, int64(a.Builds))
	defer phase.End()
	for build := range a.Builds {
		phase.Step(fmt.Sprint("build ", build+1), 1)
		if err := between.Measure(ctx, build, a.Effort); err != nil {
			return err
		}
	}
	j.Absorb(between)
	return nil
}

// warnOfExtra reports a failure that is no reason to lose the samples. The cause
// may hold paths, so it goes to the user and not into the record.
func (r *runner) warnOfExtra(what string, cause error, advice string) {
	fmt.Fprintf(r.stderr, "hotpath: %s: %v\n", what, cause)
	r.warn(record.Incomplete, what+", because of an error that the run printed", advice)
}

func (r *runner) profileTime() (total time.Duration) {
	for _, t := range r.tasks {
		if t.allotment.Profile {
			total += t.Cost(t.allotment.Effort).Profile
		}
	}
	return total
}

func (r *runner) profile(ctx context.Context) error {
	if r.NoProfile {
		return nil
	}
	phase := progress.Start(r.stderr, "Profiling", int64(r.profileTime()))
	defer phase.End()
	var unprofiled []target
	for _, t := range r.tasks {
		c, cost := t.Record(), t.Cost(t.allotment.Effort).Profile
		if !t.wantsProfile {
			continue
		}
		if !t.allotment.Profile || !r.hasTimeFor(cost) {
			unprofiled = append(unprofiled, t.target)
			continue
		}
		phase.Step(c.Name, int64(cost))
		var err error
		c.Profiles, err = profile.Take(ctx, r.Profiles, r.Scratch, c.Name, t.Subjects())
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil {
			c.Profiles = nil
			r.warnOfExtra(c.Name+" has no profiles", err, "its timings stand; run it again to get them")
		}
	}
	if len(unprofiled) > 0 {
		r.warn(record.Incomplete, "the budget left no time to profile "+listNames(unprofiled), "raise --budget, or select fewer benchmarks with --run")
	}
	return nil
}
