// Package run turns binaries into samples: it selects the benchmarks, surveys
// them, shares out the time, measures and profiles.
package run

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/run/job"
	"example.com/hotpath/bench/internal/stats"
	"example.com/hotpath/bench/internal/toolchain"
)

// IsFailure reports whether an error of Measure is the fault of the measured code.
func IsFailure(err error) bool { return job.IsFailure(err) }

// A runner is one run under way.
type runner struct {
	Config
	sides   []*toolchain.Side
	stderr  io.Writer
	options job.Options

	deadline time.Time // zero without a budget
	tasks    []*task
	warnings []record.Warning
}

// Measure measures the benchmarks of the sides, the first of which is the
// baseline. The config must be valid. The caller gives the run its origin.
func Measure(ctx context.Context, sides []*toolchain.Side, c Config, progress io.Writer) (*record.Run, error) {
	c.Builds = cmp.Or(c.Builds, stats.WantedBuilds)
	r := &runner{Config: c, sides: sides, stderr: progress, options: job.Options{
		Seed: c.Seed, OrderSeed: c.OrderSeed, Builds: c.Builds, Input: c.Input,
		CPU: c.CPUs[0], Full: c.Full, MaxMemory: c.MaxMemory, Timeout: c.Timeout,
	}}
	if err := r.perform(ctx); err != nil {
		return nil, err
	}
	run := &record.Run{Format: record.Format, Warnings: r.warnings}
	for _, t := range r.tasks {
		run.Comparisons = append(run.Comparisons, *t.Record())
	}
	return run, nil
}

func (r *runner) perform(ctx context.Context) error {
	targets, err := r.findTargets(ctx)
	if err != nil {
		return err
	}
	if len(targets) == 0 {
		return r.nothingMeasured()
	}
	r.startClock()
	if err := r.survey(ctx, targets); err != nil {
		return err
	}
	if err := r.plan(ctx); err != nil {
		return err
	}
	if len(r.tasks) == 0 {
		return r.nothingMeasured()
	}
	if err := r.measure(ctx); err != nil {
		return err
	}
	if err := r.narrow(ctx); err != nil {
		return err
	}
	return r.profile(ctx)
}

// nothingMeasured is an error, unless other shards or the base revision explain it:
// a CI matrix may be wider than the suite, and a change may add the first benchmark.
func (r *runner) nothingMeasured() error {
	text, excused := "nothing was measured", r.Shard.Count > 0 || len(r.sides) > 1
	for _, w := range r.warnings {
		text += fmt.Sprintf("\n  %s (%s)", w.Message, w.Advice)
		excused = excused && w.Kind != record.OverBudget
	}
	if excused {
		return nil
	}
	return errors.New(text)
}

func (r *runner) warn(kind record.WarningKind, message, advice string) {
	r.warnings = append(r.warnings, record.Warning{Kind: kind, Message: message, Advice: advice})
}
