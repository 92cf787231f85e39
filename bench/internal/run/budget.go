package run

import (
	"context"
	"fmt"
	"slices"
	"time"

	"example.com/hotpath/bench/internal/cli/progress"
	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/run/schedule"
	"example.com/hotpath/bench/internal/stats"
	"example.com/hotpath/bench/internal/toolchain"
)

// Without a budget a run aims at these times for the usual number of builds, and
// overruns them rather than measure too briefly.
const (
	usualAim = 225 * time.Second
	fullAim  = 10 * time.Minute
)

// The most that a step may take of what is left of a budget.
const (
	compileShare = 0.25 // the first compile cannot be cut short, so the rest of it is extra
	surveyShare  = 0.5
	linkShare    = 0.6
	measureShare = 0.9 // predictions fall short at times
)

// startClock sets the deadline, once the packages have been compiled.
func (r *runner) startClock() {
	if r.Budget > 0 {
		spent := min(time.Since(r.Started), scale(r.Budget, compileShare))
		r.deadline = time.Now().Add(r.Budget - spent)
	}
}

// withinShare returns a context that ends after that share of the time now left.
func (r *runner) withinShare(ctx context.Context, share float64) (context.Context, context.CancelFunc) {
	if r.deadline.IsZero() {
		return context.WithCancel(ctx)
	}
	return context.WithTimeout(ctx, scale(time.Until(r.deadline), share))
}

// afterShare returns a test of whether that share of the time now left has passed.
func (r *runner) afterShare(share float64) func() bool {
	end := time.Now().Add(scale(time.Until(r.deadline), share))
	return func() bool { return !r.deadline.IsZero() && time.Now().After(end) }
}

// hasTimeFor reports whether a step of this length leaves time for the report.
func (r *runner) hasTimeFor(step time.Duration) bool {
	return r.deadline.IsZero() || step+r.reportTime() <= time.Until(r.deadline)
}

// reportTime predicts how long it takes to write the report.
func (r *runner) reportTime() time.Duration {
	const fixed, perComparison, perProfile = 400 * time.Millisecond, 20 * time.Millisecond, 40 * time.Millisecond
	total := fixed
	for _, t := range r.tasks {
		total += perComparison
		if t.allotment.Profile {
			total += perProfile * time.Duration(len(t.Record().Variants))
		}
	}
	return total
}

// plan links the builds, fixes what each task may do, and says how long it will take.
func (r *runner) plan(ctx context.Context) error {
	if len(r.tasks) == 0 {
		return nil
	}
	builds, err := r.link(ctx)
	if err != nil {
		return err
	}
	wanted := schedule.Allotment{Builds: builds, Profile: !r.NoProfile}
	var costings []schedule.Costing
	for _, t := range r.tasks {
		t.allotment = wanted
		t.wantsProfile = !r.NoProfile && !r.measuresKernelOf(t)
		costings = append(costings, t.Cost)
	}
	var allotments []schedule.Allotment
	if r.deadline.IsZero() {
		allotments = schedule.Aim(costings, wanted, r.aim()-time.Since(r.Started))
	} else {
		allotments = schedule.Keep(costings, wanted, scale(time.Until(r.deadline)-r.reportTime(), measureShare))
	}
	var dropped []target
	for i, t := range r.tasks {
		if t.allotment = allotments[i]; t.allotment.Builds == 0 {
			dropped = append(dropped, t.target)
		}
	}
	r.tasks = slices.DeleteFunc(r.tasks, func(t *task) bool { return t.allotment.Builds == 0 })
	r.leaveOut(dropped)
	return nil
}

// aim grows with the builds, so that asking for more of them adds evidence rather
// than spread the same time thinner.
func (r *runner) aim() time.Duration {
	aim := usualAim
	if r.Full {
		aim = fullAim
	}
	return scale(aim, max(1, float64(r.Builds)/stats.WantedBuilds))
}

// link makes as many of the wanted builds as the budget allows, and says how many.
func (r *runner) link(ctx context.Context) (builds int, err error) {
	var targets []target
	cheapest := r.tasks[0].Cost(0).Build
	for _, t := range r.tasks {
		targets, cheapest = append(targets, t.target), min(cheapest, t.Cost(0).Build)
	}
	packages := packagesOf(targets)
	phase := progress.Start(r.stderr, "Linking "+count(r.Builds, "layout"), int64(r.Builds))
	defer phase.End()
	late := r.afterShare(linkShare)
	// A layout that nothing has time to be measured in only takes time from the rest.
	enough := func() bool { return late() || !r.hasTimeFor(time.Duration(builds+1)*cheapest) }
	for linked := 0; err == nil && builds < r.Builds && (builds == 0 || !enough()); linked = builds {
		builds, err = toolchain.LinkBuilds(ctx, packages, linked, r.Builds)
		phase.Step(fmt.Sprintf("layout %d", builds), int64(builds-linked))
	}
	return builds, err
}

func (r *runner) leaveOut(targets []target) {
	if len(targets) > 0 {
		r.warn(record.OverBudget, fmt.Sprintf("the budget of %v left no time for %s", r.Budget, listNames(targets)),
			"raise --budget, or select fewer benchmarks with --run or --shard")
	}
}

func scale(d time.Duration, factor float64) time.Duration { return time.Duration(float64(d) * factor) }
