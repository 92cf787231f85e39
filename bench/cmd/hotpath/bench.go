package main

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"example.com/hotpath/bench/internal/cli"
	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/stats"
	"example.com/hotpath/bench/internal/toolchain"
)

// benchFlags are the flags of `hotpath bench`.
type benchFlags struct {
	sessionFlags
	base      string
	baseRun   string
	try       []string
	settings  []toolchain.Setting // of try
	history   string
	failAbove []string
	strict    bool
}

// sideFlags are the flags that each make a list of sides.
var sideFlags = []string{"base", "base-run", "try", "history"}

func newBenchCommand() *cobra.Command {
	var f benchFlags
	cmd := &cobra.Command{
		Use:   "bench [PACKAGE...] [-- TEST FLAGS]",
		Short: "Run benchmarks, compare and profile them, and write a report",
		Long: `Bench times and profiles benchmarks, and writes a report to results/NAME and
profiles/NAME. It compares variants, which are implementations of one thing, or
else revisions or settings. It measures many builds, each with the functions
linked in another order, since that alone can change a program's speed.

Without packages it runs the built-in suite. With packages it runs their
benchmarks. Sub-benchmarks named impl=a and impl=b are variants, and the first is
the baseline. If they are written with bench.Compare, their answers are checked too.`,
		Example: `  hotpath bench --run MazeRotate
  hotpath bench --run MazeSolve --input my-cases.txt
  hotpath bench ./... --budget 2m
  hotpath bench sort --variants SortInts,SlicesSortInts
  hotpath bench . --base-run latest
  hotpath bench . --try GOGC=400 --try=-gcflags=-B --try pgo
  hotpath bench . --history v1.2..HEAD
  hotpath bench ./... --base main --fail-above 5%`,
		RunE: f.run,
	}
	f.add(cmd)
	flags, c := cmd.Flags(), &f.config
	flags.StringVar(&c.Input, "input", "", "time the cases in `FILE` instead of generated ones; select one comparison with --run")
	flags.BoolVar(&c.Full, "full", false, "add the large inputs, and find more exactly the size at which one variant overtakes another")
	flags.Var(&c.Shard, "shard", "run only part I of N, for spreading a suite over machines")
	flags.StringVar(&f.base, "base", "", "compare the working tree with the git revision `REF`")
	flags.StringVar(&f.baseRun, "base-run", "", "compare the working tree with the code that the saved run `NAME` measured")
	flags.StringArrayVar(&f.try, "try", nil, "compare the default with `SETTING`: environment variables, build flags, a Go version or pgo; may be repeated")
	flags.StringVar(&f.history, "history", "", "compare the commits of `RANGE`, such as v1.2..HEAD")
	flags.StringArrayVar(&f.failAbove, "fail-above", nil, "with --base or --base-run, exit with 1 if a benchmark is shown to be worse by more than `[UNIT=]PERCENT`; may be repeated")
	flags.BoolVar(&f.strict, "strict", false, "with --fail-above, exit with 1 also if a benchmark could not be judged")
	return cmd
}

func (f *benchFlags) run(cmd *cobra.Command, args []string) error {
	if err := f.validate(cmd); err != nil {
		return err
	}
	if err := f.readGate(); err != nil {
		return err
	}
	s, err := f.start(cmd, args)
	if err != nil {
		return err
	}
	defer s.close()
	s.saveCode(cmd.Context())
	sides, err := f.sides(cmd.Context(), s)
	if err != nil {
		return err
	}
	measured, failure := s.measure(cmd.Context(), sides, s.config)
	if measured == nil {
		return failure
	}
	summary, err := s.publish(cmd.Context(), measured)
	if err != nil {
		return err
	}
	if err = summary.Gate.Err(); errors.Is(err, stats.ErrUnreported) {
		return errors.Join(err, failure)
	}
	return errors.Join(failure, cli.Failed(err))
}

func (f *benchFlags) readGate() error {
	if len(f.failAbove) > 0 {
		f.config.Gate = &record.Gate{Strict: f.strict}
	}
	for _, text := range f.failAbove {
		if err := f.config.Gate.Limits.Set(text); err != nil {
			return fmt.Errorf("--fail-above %s: %w", text, err)
		}
	}
	return nil
}

func (f *benchFlags) validate(cmd *cobra.Command) (err error) {
	switch {
	case cmd.Flags().Changed("base") && f.base == "":
		// An unset variable in a CI script must not turn into a run with no base.
		return errors.New("--base is empty: name a git revision")
	case cmd.Flags().Changed("base-run") && f.baseRun == "":
		return errors.New("--base-run is empty: name a saved run, such as latest")
	case len(f.failAbove) > 0 && f.base == "" && f.baseRun == "":
		return errors.New("--fail-above needs a revision to compare with, as in: --base main")
	case f.strict && len(f.failAbove) == 0:
		return errors.New("--strict needs a gate, as in: --base main --fail-above 5%")
	}
	if given := slices.DeleteFunc(slices.Clone(sideFlags), func(name string) bool { return !cmd.Flags().Changed(name) }); len(given) > 1 {
		return fmt.Errorf("--%s and --%s each say what to compare: give one of them", given[0], given[1])
	}
	f.settings, err = parseSettings(f.try)
	return err
}

// sides returns what the flags ask to compare, the baseline first.
func (f *benchFlags) sides(ctx context.Context, s *session) ([]*toolchain.Side, error) {
	switch {
	case s.tree.Carried() && (f.base != "" || f.baseRun != "" || len(f.config.Variants) > 0):
		return nil, errors.New("--base, --base-run and --variants need the packages to measure, such as ./... for a whole module")
	case f.base != "":
		return s.againstRevision(ctx, f.base)
	case f.baseRun != "":
		return s.againstRun(ctx, f.baseRun, f.out)
	case s.cmd.Flags().Changed("history"):
		return s.overHistory(ctx, f.history)
	case len(f.settings) > 0:
		return s.underSettings(ctx, f.settings)
	}
	return []*toolchain.Side{s.tree}, nil
}
