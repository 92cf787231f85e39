// Package calibrate tries the measuring engine, and the stock method beside it,
// on cases whose answers are known.
package calibrate

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"time"

	"example.com/hotpath/bench/internal/cli/progress"
	"example.com/hotpath/bench/internal/run/job"
	"example.com/hotpath/bench/internal/stats"
	"example.com/hotpath/bench/internal/toolchain"
	"example.com/hotpath/impl/variant"
)

// quickTime is how long a calibration may take when no number of trials is given.
// The rest of the minute is for linking the last trial.
const quickTime = 53 * time.Second

// A trial is what both methods found in every check, on layouts of its own.
type trial struct {
	quiet, loaded []findings // in the order of checks
	steady        []float64  // slowdowns
}

type findings struct{ engine, stock finding }

// Run makes so many trials, or with zero as many as fit into a minute.
func Run(ctx context.Context, trials int, stderr io.Writer) (Result, error) {
	start := time.Now()
	title, expected := fmt.Sprintf("Calibrating: %d trials of about 23 s each", trials), trials
	if trials == 0 {
		title, expected = "Calibrating for under a minute", 2
	}
	phase := progress.Start(stderr, title, int64(expected))
	defer phase.End()
	var done []trial
	for more := true; more; {
		phase.Step(fmt.Sprint("trial ", len(done)+1), 1)
		b, err := newBench(ctx)
		if err != nil {
			return Result{}, err
		}
		began := time.Now()
		t, err := b.runTrial(ctx, expected)
		if err != nil {
			return Result{}, err
		}
		done = append(done, t)
		more = len(done) < trials || trials == 0 && time.Since(start)+time.Since(began) < quickTime
	}
	return score(done), nil
}

// runTrial uses up the bench.
func (b *bench) runTrial(ctx context.Context, trials int) (t trial, err error) {
	defer b.tool.Close()
	if t.quiet, err = b.tryAll(ctx); err != nil {
		return t, err
	}
	// The trials pool their steady runs, so with many of them one each will do.
	for build := range max(1, 8/trials) {
		slowdown, err := b.steady(ctx, build)
		if err != nil {
			return t, err
		}
		t.steady = append(t.steady, slowdown)
	}
	stop := startLoad()
	defer stop()
	t.loaded, err = b.tryAll(ctx)
	return t, err
}

// A bench is the known cases, linked in fresh layouts.
type bench struct {
	pkg     *toolchain.Package
	options job.Options
	tool    *toolchain.Go
}

func newBench(ctx context.Context) (_ *bench, err error) {
	tool, err := toolchain.Open(ctx)
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			tool.Close()
		}
	}()
	side, err := tool.Builtin(ctx, "./bench/internal/calibrate/known")
	if err != nil {
		return nil, err
	}
	packages := side.Packages
	// The first link compiles; doing that once spares the others from repeating it.
	err = packages[0].Link(ctx, 0)
	for linked := 1; err == nil && linked < stats.WantedBuilds; {
		linked, err = toolchain.LinkBuilds(ctx, packages, linked, stats.WantedBuilds)
	}
	options := job.Options{
		Seed: rand.Uint64(), OrderSeed: rand.Uint64(), Builds: stats.WantedBuilds,
		CPU: 1, MaxMemory: variant.DefaultMaxMemory, Timeout: time.Minute,
	}
	return &bench{pkg: packages[0], options: options, tool: tool}, err
}

func (b *bench) tryAll(ctx context.Context) ([]findings, error) {
	engine, err := b.engine(ctx)
	if err != nil {
		return nil, err
	}
	all := make([]findings, len(checks))
	for i, c := range checks {
		all[i].engine = engine[i]
		if all[i].stock, err = b.stock(ctx, c.benchmark); err != nil {
			return nil, err
		}
	}
	return all, nil
}
