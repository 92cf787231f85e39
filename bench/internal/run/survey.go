package run

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/hotpath/bench/internal/cli/progress"
	"example.com/hotpath/bench/internal/harness/wire"
	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/run/job"
	"example.com/hotpath/bench/internal/run/launch"
	"example.com/hotpath/bench/internal/run/paired"
	"example.com/hotpath/bench/internal/run/schedule"
)

// A task is a job, with where it came from and what it may do.
type task struct {
	job.Job
	target       target
	allotment    schedule.Allotment
	wantsProfile bool
}

// Cost is the job's, without a profile that is not wanted.
func (t *task) Cost(effort float64) job.Cost {
	cost := t.Job.Cost(effort)
	if !t.wantsProfile {
		cost.Profile = 0
	}
	return cost
}

// measuresKernelOf reports whether the task is a whole program around a kernel of
// this run. The kernel's own profiles then explain the same variants.
func (r *runner) measuresKernelOf(whole *task) bool {
	return slices.ContainsFunc(r.tasks, func(t *task) bool { return t.Record().Name == whole.Record().Kernel })
}

// survey turns the targets into tasks. Nothing is timed until every comparison
// has shown that its variants agree.
func (r *runner) survey(ctx context.Context, targets []target) error {
	phase := progress.Start(r.stderr, fmt.Sprintf("Checking %s, and finding out how long they take", count(len(targets), "benchmark")), int64(len(targets)))
	defer phase.End()
	enough := r.afterShare(surveyShare)
	for i, t := range targets {
		if len(r.tasks) > 0 && enough() {
			r.leaveOut(targets[i:])
			break
		}
		phase.Step(t.name(), 1)
		// One slow benchmark must not use up the time of the others.
		limited, cancel := r.withinShare(ctx, surveyShare)
		err := r.surveyTarget(limited, t)
		cancel()
		if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
			r.warn(record.OverBudget, fmt.Sprintf("%s hangs, or is too slow for the budget of %v: it was stopped, and not measured", t.name(), r.Budget),
				"run it alone with no --budget, where --timeout ends a hang with status 1")
		} else if err != nil {
			return err
		}
	}
	return nil
}

func (r *runner) surveyTarget(ctx context.Context, t target) error {
	if len(r.Variants) > 0 {
		j, warnings, err := launch.SurveyList(ctx, t.pkg, r.Variants, r.options)
		r.add(t, j, "", warnings)
		return err
	}
	ordinary := launch.Benchmark{Name: t.function, Package: t.pkg, Base: t.base, Key: r.Key}
	suffix := ""
	// Two revisions cannot share a process, so with a base every benchmark is launched.
	if t.pkg.UsesLibrary && t.base == nil {
		description, err := paired.Describe(ctx, r.pairedBenchmark(t))
		if err != nil {
			return err
		}
		if description.UsesLibrary {
			if err := r.surveyPaired(ctx, t, description); err != nil || !description.HasOrdinary {
				return err
			}
			ordinary.Env, suffix = []string{wire.EnvSkip + "=1"}, ".ordinary"
		}
	}
	j, warnings, err := launch.Survey(ctx, ordinary, r.options)
	r.add(t, j, suffix, warnings)
	return err
}

func (r *runner) surveyPaired(ctx context.Context, t target, description *paired.Description) error {
	j, warnings, err := description.Survey(ctx)
	r.warnings = append(r.warnings, warnings...)
	if j != nil {
		r.add(t, j, "", nil)
	}
	return err
}

func (r *runner) add(t target, j job.Job, suffix string, warnings []record.Warning) {
	r.warnings = append(r.warnings, warnings...)
	if j == nil {
		return
	}
	c := j.Record()
	c.Name = t.prefix + c.Name + suffix
	if c.Kernel != "" {
		c.Kernel = t.prefix + c.Kernel
	}
	r.tasks = append(r.tasks, &task{Job: j, target: t})
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
