package main

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"example.com/hotpath/bench/internal/cli"
	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/report"
	"example.com/hotpath/bench/internal/results"
	"example.com/hotpath/bench/internal/run"
	"example.com/hotpath/bench/internal/stats"
	"example.com/hotpath/bench/internal/toolchain"
)

// A session is the way from flags to a saved run: start it, make sides of its
// tree, measure them, and publish. Until then, any earlier run of the name stays as it was.
type session struct {
	cmd    *cobra.Command
	config run.Config
	tree   *toolchain.Side  // the working tree, of which all other sides are made
	kind   record.SidesKind // for the record; set by whoever makes the sides
	all    bool             // measure also what a change cannot affect

	progress io.Writer
	warnings []record.Warning // for the record, from whoever makes the sides

	typed []string // the command line, for the record
	tool  *toolchain.Go
	draft *results.Draft
}

// start reserves the run's name and finds the benchmarks. Unless it fails, the caller must close the session.
func (f *sessionFlags) start(cmd *cobra.Command, args []string) (*session, error) {
	config, patterns, err := f.complete(cmd, args)
	if err != nil {
		return nil, err
	}
	s := &session{cmd: cmd, progress: cmd.ErrOrStderr(), config: config, all: f.all}
	if s.tool, err = toolchain.Open(cmd.Context()); err != nil {
		return nil, err
	}
	s.typed = typedArguments(cmd, patterns, args[len(patterns):], &s.tool.Mask)
	s.tool.Tags, s.tool.FuncAlign = f.tags, f.funcAlign
	// Otherwise layouts are new in every run: a second run on the same ones would repeat the first one's luck.
	if cmd.Flags().Changed("seed") {
		s.tool.Seed = config.Seed
	}
	if s.draft, err = results.NewDraft(f.out, f.name, f.force); err != nil {
		s.tool.Close()
		return nil, err
	}
	s.config.OrderSeed, s.config.Scratch, s.config.Profiles = s.tool.Seed, s.tool.Scratch, s.draft.Profiles

	fmt.Fprintln(cmd.ErrOrStderr(), "Finding the benchmarks")
	if s.tree, err = s.tool.WorkingTree(cmd.Context(), patterns); err != nil {
		s.close()
		return nil, err
	}
	return s, nil
}

func (s *session) close() {
	s.draft.Close()
	s.tool.Close()
}

// measure runs the engine on the sides, and says in the record where and how. If
// some benchmarks fail, it returns the others' run together with the error.
func (s *session) measure(ctx context.Context, sides []*toolchain.Side, config run.Config) (*record.Run, error) {
	measure := run.Measure
	if s.kind == record.KindBase || s.kind == record.KindBisect {
		measure = s.measureChange
	}
	measured, err := measure(ctx, sides, config, s.progress)
	if run.IsFailure(err) {
		err = cli.Failed(err)
	}
	if measured == nil {
		return nil, err
	}
	measured.Gate = config.Gate
	measured.Warnings = slices.Concat(measured.Warnings, s.warnings, toolchain.Warnings(sides))
	machine, settings := s.tree.Describe(sides)
	machine.GOMAXPROCS = config.FirstProcs()
	settings.Hotpath, settings.Flags, settings.Seed, settings.Shard = version(), s.typed, config.Seed, config.Shard.String()
	settings.Kind = s.kind
	s.tree.Redact(measured, sides)
	measured.Origins = []record.Origin{{
		Name: s.draft.Name, Machine: machine, Settings: settings,
		Started: s.config.Started.UTC().Truncate(time.Second),
		Seconds: s.seconds(),
	}}
	return measured, err
}

func (s *session) seconds() float64 {
	return time.Since(s.config.Started).Round(100 * time.Millisecond).Seconds()
}

func (s *session) warn(kind record.WarningKind, message, advice string) {
	s.warnings = append(s.warnings, record.Warning{Kind: kind, Message: message, Advice: advice})
}

// publish saves the run with its reports, and prints it.
func (s *session) publish(ctx context.Context, measured *record.Run) (*stats.Summary, error) {
	stdout, stderr := s.cmd.OutOrStdout(), s.cmd.ErrOrStderr()
	fmt.Fprintln(stderr, "Writing the report")
	summary, folders, err := s.draft.Save(ctx, measured, stderr)
	if err != nil {
		return nil, err
	}
	if err := report.Terminal(stdout, summary, folders, s.config.Verbose); err != nil {
		return nil, err
	}
	fmt.Fprintln(stderr, "Report:", filepath.Join(folders.Results, "report.html"))
	return summary, nil
}
