// Package run carries out `hotpath bench`: it finds the benchmarks, surveys them,
// shares out the time, measures, profiles and publishes.
package run

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"time"

	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/results"
	"example.com/hotpath/bench/internal/run/job"
	"example.com/hotpath/bench/internal/stats"
	"example.com/hotpath/bench/internal/toolchain"
)

// A runner is one run under way.
type runner struct {
	Config
	stderr  io.Writer
	scratch string
	tool    *toolchain.Go
	options job.Options
	draft   *results.Draft
	origin  record.Origin

	deadline time.Time // zero without a budget
	tasks    []*task
	warnings []record.Warning
}

// Bench makes a run and returns its summary and where it is. If it fails, nothing
// is saved and any earlier run of the name is left as it was.
func Bench(ctx context.Context, c Config, stderr io.Writer) (*stats.Summary, record.Folders, error) {
	if err := c.validate(); err != nil {
		return nil, record.Folders{}, err
	}
	scratch, err := os.MkdirTemp("", "hotpath")
	if err != nil {
		return nil, record.Folders{}, fmt.Errorf("making a temporary folder: %w", err)
	}
	defer os.RemoveAll(scratch)
	r, err := newRunner(c, scratch, stderr)
	if err != nil {
		return nil, record.Folders{}, err
	}
	defer r.draft.Close()

	if err := r.perform(ctx); err != nil {
		return nil, record.Folders{}, err
	}
	fmt.Fprintln(stderr, "Writing the report")
	run := r.record()
	var folders record.Folders
	summary, err := results.Write(ctx, run, r.draft.Folders, stderr)
	if err == nil {
		folders, err = r.draft.Publish()
	}
	if err != nil && ctx.Err() == nil {
		err = fmt.Errorf("the run cannot be saved: %w%s", err, rescue(run))
	}
	return summary, folders, err
}

// rescue tries to keep the samples in a temporary folder, and says where.
func rescue(run *record.Run) string {
	folder, err := os.MkdirTemp("", "hotpath-samples")
	if err != nil {
		return ""
	}
	if err := run.Save(folder); err != nil {
		_ = os.RemoveAll(folder)
		return ""
	}
	return "\nits samples are kept, without profiles: hotpath report " + folder
}

func newRunner(c Config, scratch string, stderr io.Writer) (*runner, error) {
	r := &runner{Config: c, stderr: stderr, origin: record.Origin{Name: c.Name, Started: time.Now()}}
	var err error
	// Children run in other folders, so their paths must be absolute.
	if r.scratch, err = filepath.Abs(scratch); err != nil {
		return nil, err
	}
	if r.tool, err = toolchain.Find(r.scratch); err != nil {
		return nil, err
	}
	random := rand.New(rand.NewPCG(c.Seed, 0))
	if !c.FixLayouts {
		random = rand.New(rand.NewPCG(rand.Uint64(), 0))
	}
	r.tool.Tags, r.tool.FuncAlign, r.tool.LayoutSeeds = c.Tags, c.FuncAlign, toolchain.LayoutSeeds(random, c.Builds)
	r.options = job.Options{
		Seed: c.Seed, OrderSeed: uint64(r.tool.LayoutSeeds[0]), Builds: c.Builds,
		CPU: c.CPU, Full: c.Full, MaxMemory: c.MaxMemory, Timeout: c.Timeout,
	}
	if c.Input != "" {
		if r.options.Input, err = filepath.Abs(c.Input); err != nil {
			return nil, err
		}
	}
	r.draft, err = results.NewDraft(c.Out, c.Name, c.Force)
	return r, err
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
	text, excused := "nothing was measured", r.Shard.Count > 0 || r.Base != ""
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

func (r *runner) record() *record.Run {
	r.origin.Seconds = time.Since(r.origin.Started).Round(100 * time.Millisecond).Seconds()
	r.origin.Started = r.origin.Started.UTC().Truncate(time.Second)
	run := &record.Run{Format: record.Format, Origins: []record.Origin{r.origin}, Warnings: r.warnings}
	for _, t := range r.tasks {
		run.Comparisons = append(run.Comparisons, *t.Record())
	}
	return run
}
