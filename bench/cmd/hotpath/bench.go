package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/hotpath/bench/internal/harness/wire"
	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/record/naming"
	"example.com/hotpath/bench/internal/report"
	"example.com/hotpath/bench/internal/run"
	"example.com/hotpath/bench/internal/stats"
	"example.com/hotpath/bench/internal/stats/gate"
)

func newBenchCommand() *cobra.Command {
	var config run.Config
	var threshold gate.Threshold
	cmd := &cobra.Command{
		Use:   "bench [PACKAGE...]",
		Short: "Check, time and profile variants, and write a report",
		Long: `Bench checks that variants agree, times them in turn over many link layouts,
profiles each, and writes a report to results/NAME and profiles/NAME.

Without packages it runs the built-in suite. With packages it runs their
benchmarks, be they written with the bench library or in the ordinary way.`,
		Example: `  hotpath bench --run MazeRotate
  hotpath bench --run MazeSolve --input my-cases.txt
  hotpath bench ./... --budget 2m
  hotpath bench sort --variants SortInts,SlicesSortInts
  hotpath bench ./... --base main --fail-above 5%`,
		RunE: func(cmd *cobra.Command, packages []string) error {
			if cmd.Flags().Changed("base") && config.Base == "" {
				// An unset variable in a CI script must not turn into a run with no base.
				return errors.New("--base is empty: name a git revision")
			}
			gated := cmd.Flags().Changed("fail-above")
			if gated && config.Base == "" {
				return errors.New("--fail-above needs a revision to compare with, as in: --base main")
			}
			config.Packages, config.FixLayouts = packages, cmd.Flags().Changed("seed")
			config.Version, config.Flags = version(), typedArguments(cmd, packages)
			summary, folders, err := run.Bench(cmd.Context(), config, cmd.ErrOrStderr())
			if err != nil {
				return err
			}
			out := cmd.OutOrStdout()
			if err := report.Terminal(out, summary, report.Colour(out)); err != nil {
				return err
			}
			fmt.Fprintln(cmd.ErrOrStderr(), "Report:", filepath.Join(folders.Results, "report.html"))
			if !gated {
				return nil
			}
			result := gate.Check(summary.Run, threshold)
			return errors.Join(result.Write(out), result.Err())
		},
	}
	addBenchFlags(cmd, &config)
	cmd.Flags().Var(&threshold, "fail-above", "with --base, exit with 1 if a benchmark is shown to be slower by more than `PERCENT`")
	return cmd
}

func addBenchFlags(cmd *cobra.Command, c *run.Config) {
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&c.Run, "run", "", "run only the comparisons whose names match `REGEXP`")
	flags.StringVar(&c.Input, "input", "", "make the cases in `FILE` the workload of one comparison")
	flags.BoolVar(&c.Full, "full", false, "add the large workloads, and narrow the crossovers")
	flags.BoolVar(&c.NoProfile, "no-profile", false, "take no profiles")
	flags.StringVar(&c.Out, "out", ".", "write results/ and profiles/ under `DIR`")
	flags.StringVar(&c.Name, "name", record.Latest, "save the run as `NAME`")
	flags.BoolVar(&c.Force, "force", false, "replace an earlier run of that name (latest always is)")
	flags.IntVar(&c.Builds, "builds", stats.WantedBuilds, "measure in `N` link layouts; more give narrower intervals")
	flags.DurationVar(&c.Budget, "budget", 0, "finish within `TIME`, such as 90s, measuring less if need be")
	flags.DurationVar(&c.Timeout, "timeout", 5*time.Minute, "fail if one benchmark process runs longer than `TIME`; 0 for no limit")
	flags.Uint64Var(&c.Seed, "seed", wire.DefaultSeed, "draw the workloads from `N` and, if given, the layouts and order too")
	flags.IntVar(&c.CPU, "cpu", 1, "run with GOMAXPROCS=`N`")
	flags.StringVar(&c.Tags, "tags", "", "build with this comma-separated `LIST` of tags")
	flags.IntVar(&c.FuncAlign, "funcalign", 0, "align functions to `N` bytes, which damps the effect of placement")
	addMaxMemoryFlag(cmd, &c.MaxMemory)
	flags.StringVar(&c.Key, "key", naming.DefaultKey, "tell ordinary benchmarks' variants apart by `KEY`=value in their names")
	flags.StringSliceVar(&c.Variants, "variants", nil, "compare this `LIST` of ordinary benchmarks, the baseline first")
	flags.Var(&c.Shard, "shard", "run only part I of N, for spreading a suite over machines")
	flags.StringVar(&c.Base, "base", "", "compare the working tree with the git revision `REF`")
}

// typedArguments returns the command line for the run's record, which gets shared,
// and so holds no more of a path than its last element.
func typedArguments(cmd *cobra.Command, packages []string) []string {
	var typed []string
	for _, pattern := range packages {
		if filepath.IsAbs(pattern) {
			pattern = filepath.Base(pattern)
		}
		typed = append(typed, pattern)
	}
	cmd.Flags().Visit(func(f *pflag.Flag) {
		value := f.Value.String()
		switch list, isList := f.Value.(pflag.SliceValue); {
		case isList:
			value = strings.Join(list.GetSlice(), ",")
		case f.Name == "input" || f.Name == "out":
			value = filepath.Base(value)
		}
		typed = append(typed, strings.TrimSuffix("--"+f.Name+"="+value, "=true"))
	})
	return typed
}
