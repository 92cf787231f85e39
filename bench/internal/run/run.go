// Package run is the engine: it turns binaries into samples.
//
// A survey finds the leaves of each benchmark on each side, and what they cost.
// Leaves that are to be compared form a table. Then, build by build, every leaf
// gets a process, the processes of a table are timed against each other, and the
// tables that have settled drop out.
package run

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/toolchain"
)

// A runner is one run under way.
type runner struct {
	Config
	clock
	sides  []*toolchain.Side
	stderr io.Writer
	random *rand.Rand

	comparisons []*comparison
	measured    record.Run // its warnings and what it lacks; the samples are in comparisons
	failures    []error
	mu          sync.Mutex // for the two above, as benchmarks are surveyed side by side
}

// Measure measures the benchmarks of the sides, the first of which is the
// baseline. The config must be valid. The caller gives the run its origin.
//
// A benchmark that fails costs the others nothing: Measure then returns their
// run, if there is any, together with an error for which [IsFailure] is true.
func Measure(ctx context.Context, sides []*toolchain.Side, c Config, progress io.Writer) (*record.Run, error) {
	r := &runner{Config: c, sides: sides, stderr: progress, random: rand.New(rand.NewPCG(c.OrderSeed, 0))}
	if err := r.perform(ctx); err != nil {
		return nil, err
	}
	r.measured.Format = record.Format
	for _, c := range r.comparisons {
		if saved := c.record(); len(saved.Tables) > 0 {
			r.measured.Comparisons = append(r.measured.Comparisons, *saved)
		}
	}
	failed := errors.Join(r.failures...)
	if len(r.measured.Comparisons) == 0 && !r.mayBeEmpty() {
		if failed != nil {
			return nil, failed
		}
		return nil, r.nothingMeasured()
	}
	return &r.measured, failed
}

func (r *runner) perform(ctx context.Context) error {
	targets, err := r.findTargets(ctx)
	if err != nil {
		return err
	}
	r.clock = startClock(&r.Config)
	if r.comparisons, err = r.survey(ctx, targets); err != nil {
		return err
	}
	if err := r.measure(ctx, r.tables()); err != nil {
		return err
	}
	if err := r.narrow(ctx); err != nil {
		return err
	}
	for _, c := range r.comparisons {
		r.warnOfHabits(c)
	}
	return r.profile(ctx)
}

func (r *runner) tables() (all []*table) {
	for _, c := range r.comparisons {
		all = append(all, c.tables...)
	}
	return all
}

// mayBeEmpty reports whether a run without samples is still worth saving: a CI
// matrix may be wider than the suite, a change may add the first benchmark, and a
// gate has its own words for what it could not judge.
func (r *runner) mayBeEmpty() bool {
	for _, u := range r.measured.Unmeasured {
		if u.Cause == record.CauseOverBudget {
			return r.Gate != nil
		}
	}
	return r.Shard.Count > 0 || len(r.sides) > 1
}

func (r *runner) nothingMeasured() error {
	const most = 10
	text := "nothing was measured"
	for i, u := range r.measured.Unmeasured {
		if i == most {
			text += fmt.Sprintf("\n  and %d more", len(r.measured.Unmeasured)-most)
			break
		}
		text += fmt.Sprintf("\n  Benchmark%s was not measured (%s): %s", u.Name(), u.Cause, u.Detail)
	}
	return errors.New(text)
}

func (r *runner) warn(kind record.WarningKind, message, advice string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.measured.Warnings = append(r.measured.Warnings, record.Warning{Kind: kind, Message: message, Advice: advice})
}

// warnOfExtra reports a failure that is no reason to lose the samples. The cause
// may hold paths, so it goes to the user and not into the record.
func (r *runner) warnOfExtra(what string, cause error, advice string) {
	fmt.Fprintf(r.stderr, "hotpath: %s: %v\n", what, cause)
	r.warn(record.Incomplete, what+", because of an error that the run printed", advice)
}

// inParallel calls do for every item, on as many cores as there are, and returns
// the first error. After an error it starts no more.
func inParallel[T any](items []T, do func(T) error) error {
	const mostAtOnce = 8 // a link, or a large workload, can take a gigabyte
	group, failed := errgroup.WithContext(context.Background())
	group.SetLimit(min(runtime.GOMAXPROCS(0), mostAtOnce))
	for _, item := range items {
		group.Go(func() error {
			if failed.Err() == nil {
				return do(item)
			}
			return nil
		})
	}
	return group.Wait()
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
