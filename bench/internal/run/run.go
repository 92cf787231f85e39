// Package run is the engine: it turns binaries into samples.
//
//	targets   the benchmark functions that the flags select (targets.go, select.go)
//	survey    what each holds, and roughly what that costs (survey.go, discover.go)
//	arrange   which benchmarks are compared, in tables (arrange.go)
//	schedule  which tables get a build next, and how long (schedule.go, clock.go)
//	plan      the counts of operations in one build (plan.go)
//	build     its processes (build.go, pool.go), timed by a method (turns.go, solo.go)
//	review    whether a table must start again, or can stop (review.go)
package run

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/toolchain"
	"example.com/hotpath/bench/internal/toolchain/proc"
)

// Measure measures the benchmarks of the sides, the first of which is the
// baseline. The config must be valid. The caller gives the run its origin.
//
// Unless the user interrupts it or variants disagree, no samples are lost to an error. If a benchmark
// fails, or the machine does after the first build, Measure returns the rest of the run with the error.
func Measure(ctx context.Context, sides []*toolchain.Side, c Config, progress io.Writer) (*record.Run, error) {
	launcher := &launcher{config: &c, clock: &clock{now: proc.Awake, timeout: c.Timeout}}
	notes := &notes{sides: sides, config: &c, stderr: progress}
	surveyor := &surveyor{config: &c, sides: sides, launcher: launcher, notes: notes}
	comparisons, err := surveyor.survey(ctx)
	if err == nil {
		err = checkUnits(&c, comparisons, notes)
	}
	if err != nil {
		return nil, err
	}

	b := &builder{config: &c, launcher: launcher, notes: notes, comparisons: comparisons, random: rand.New(rand.NewPCG(c.OrderSeed, 0))}
	err = b.measure(ctx, tablesOf(comparisons))
	if err == nil {
		err = b.narrow(ctx)
	}
	for _, compared := range comparisons {
		warnOfSpecialCases(compared, notes)
	}
	if err == nil {
		err = b.profile(ctx)
	}
	if ctx.Err() != nil || disagree(err) {
		return nil, errors.Join(ctx.Err(), err)
	}
	return assemble(comparisons, notes, err)
}

// checkUnits refuses a limit on a unit that no benchmark has, before time is spent on it.
func checkUnits(c *Config, comparisons []*comparison, n *notes) error {
	if c.Gate == nil {
		return nil
	}
	var printed []record.Unit
	for _, t := range tablesOf(comparisons) {
		for _, contender := range t.contenders {
			printed = slices.AppendSeq(printed, maps.Keys(contender.metrics))
		}
	}
	return c.Gate.Limits.CheckUnits(printed, c.Shard.Count > 0 || len(n.run.Unmeasured)+len(n.run.Unaffected) > 0)
}

// assemble returns the run. cutShort is the error that ended it early, if one did.
func assemble(comparisons []*comparison, n *notes, cutShort error) (*record.Run, error) {
	run := &n.run
	run.Format = record.Format
	for _, c := range comparisons {
		if saved := c.record(); len(saved.Tables) > 0 {
			run.Comparisons = append(run.Comparisons, *saved)
		}
	}
	err := errors.Join(append(n.failures, cutShort)...)
	// Even an empty run can be worth saving: a CI matrix may be wider than the suite, a change
	// may add the first benchmark, and a gate has its own words for what it could not judge.
	mayBeEmpty := n.config.Shard.Count > 0 || len(n.sides) > 1
	if slices.ContainsFunc(run.Unmeasured, func(u record.Unmeasured) bool { return u.Cause == record.CauseOverBudget }) {
		mayBeEmpty = n.config.Gate != nil
	}
	switch {
	case len(run.Comparisons) > 0 && cutShort != nil:
		n.warn(record.Incomplete, "an error that the run printed ended it early; the builds until then are kept", "fix the error, and run it again")
		return run, err
	case len(run.Comparisons) > 0 || mayBeEmpty && cutShort == nil:
		return run, err
	case err != nil:
		return nil, err
	}
	var lines []string
	for _, u := range run.Unmeasured {
		lines = append(lines, fmt.Sprintf("Benchmark%s was not measured (%s): %s", u.Name(), u.Cause, u.Detail))
	}
	return nil, errors.New(list(append([]string{"nothing was measured"}, lines...), 11, "\n  "))
}

// inParallel calls do for every item, on as many cores as there are, and returns
// the first error. After an error it starts no more.
func inParallel[T any](items []T, do func(T) error) error {
	const mostAtOnce = 8 // a link, or a large workload, can take a gigabyte
	group, failed := errgroup.WithContext(context.Background())
	group.SetLimit(min(runtime.GOMAXPROCS(0), mostAtOnce))
	for _, item := range items {
		group.Go(func() error {
			if failed.Err() != nil {
				return nil //nolint:nilerr // the group has the error
			}
			return do(item)
		})
	}
	return group.Wait()
}
