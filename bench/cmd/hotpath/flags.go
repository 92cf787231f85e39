package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"example.com/hotpath/bench/internal/harness/wire"
	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/record/naming"
	"example.com/hotpath/bench/internal/run"
	"example.com/hotpath/bench/internal/toolchain"
)

// maxBuilds is far more than any verdict needs; a larger number is a slip.
const maxBuilds = 1000

// sessionFlags are the flags of every command that measures and saves a run.
type sessionFlags struct {
	config     run.Config
	out, name  string
	force, all bool
	tags       string
	funcAlign  int
}

func (f *sessionFlags) add(cmd *cobra.Command) {
	flags, c := cmd.Flags(), &f.config
	flags.SortFlags = false
	flags.StringVar(&c.Run, "run", "", "run only the benchmarks whose names match `REGEXP`")
	flags.BoolVar(&f.all, "all", false, "between revisions, time also the benchmarks that the change cannot affect")
	flags.BoolVar(&c.NoProfile, "no-profile", false, "take no profiles")
	flags.BoolVar(&c.Verbose, "verbose", false, "print all figures and warnings, not a summary")
	flags.StringVar(&f.out, "out", ".", "write results/ and profiles/ under `DIR`")
	flags.StringVar(&f.name, "name", record.Latest, "save the run as `NAME`")
	flags.BoolVar(&f.force, "force", false, "replace an earlier run of that name (\"latest\" is replaced without it)")
	flags.IntVar(&c.Builds, "builds", 0, "measure exactly `N` builds, rather than until the result is clear")
	flags.DurationVar(&c.Budget, "budget", 0, "finish within `TIME`, such as 90s, measuring less if need be")
	flags.DurationVar(&c.Timeout, "timeout", 5*time.Minute, "fail a benchmark whose set-up, or one batch of operations, takes longer than `TIME`; 0 for no limit")
	flags.Uint64Var(&c.Seed, "seed", wire.DefaultSeed, "generate the inputs from seed `N`; if given, it also fixes the link orders and the order of runs")
	flags.IntSliceVar(&c.CPUs, "cpu", nil, "run with each GOMAXPROCS in `LIST`, such as 1,2,4 (default: 1, or go test's default if the code uses goroutines)")
	flags.StringVar(&f.tags, "tags", "", "build with this comma-separated `LIST` of tags")
	flags.IntVar(&f.funcAlign, "funcalign", 0, "align functions to `N` bytes, so that link order matters less")
	addMaxMemoryFlag(cmd, &c.MaxMemory)
	flags.StringVar(&c.Key, "key", naming.DefaultKey, "sub-benchmarks whose names differ in `KEY`=value are variants")
	flags.StringSliceVar(&c.Variants, "variants", nil, "compare the benchmarks in this comma-separated `LIST` as variants, the baseline first")
}

// complete checks the flags, and returns the engine's settings and the packages' patterns.
func (f *sessionFlags) complete(cmd *cobra.Command, args []string) (c run.Config, patterns []string, err error) {
	c = f.config
	switch {
	case cmd.Flags().Changed("builds") && (c.Builds < 1 || c.Builds > maxBuilds):
		return c, nil, fmt.Errorf("--builds must be from 1 to %d, not %d", maxBuilds, c.Builds)
	case f.funcAlign < 0 || f.funcAlign&(f.funcAlign-1) != 0:
		return c, nil, fmt.Errorf("--funcalign must be a power of two, such as 64, not %d", f.funcAlign)
	}
	patterns, c.TestFlags = splitArguments(cmd, args)
	c.Started, c.MaxMemoryGiven = time.Now(), cmd.Flags().Changed("max-memory")
	if err := c.Validate(); err != nil || c.Input == "" {
		return c, patterns, err
	}
	c.Input, err = filepath.Abs(c.Input) // test binaries run in their own folders
	return c, patterns, err
}

// splitArguments tells the packages' patterns from the flags for their test binaries.
func splitArguments(cmd *cobra.Command, args []string) (patterns, testFlags []string) {
	dash := cmd.ArgsLenAtDash()
	if dash < 0 {
		return args, nil
	}
	// Packages may follow the dashes too, as long as they come before the flags.
	for dash < len(args) && !strings.HasPrefix(args[dash], "-") {
		dash++
	}
	return args[:dash], toolchain.TestFlags(args[dash:])
}
