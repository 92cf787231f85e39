package main

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"example.com/hotpath/bench/internal/cli"
	"example.com/hotpath/bench/internal/profile/store"
	"example.com/hotpath/bench/internal/reach"
	"example.com/hotpath/bench/internal/record/naming"
	"example.com/hotpath/bench/internal/toolchain"
)

// How much of a profile `hotpath cover --from` lists.
const (
	mostHotFunctions = 20
	leastHotShare    = 0.005
	mostSpenders     = 2
)

// coverFlags are the flags of `hotpath cover`.
type coverFlags struct {
	from, tags string
	timeout    time.Duration
}

func newCoverCommand() *cobra.Command {
	var f coverFlags
	cmd := &cobra.Command{
		Use:   "cover [PACKAGE...] [-- TEST FLAGS]",
		Short: "List the functions that no benchmark runs, or find benchmarks for a profile's hot code",
		Long: `Cover runs one operation of each benchmark, and lists the functions that none
of them entered. Without packages it takes ./...

With --from it lists your hottest functions in a Go CPU or heap profile, each
with the benchmarks that spend the largest share in it.`,
		Example: `  hotpath cover ./...
  hotpath cover ./... --from cpu.pprof`,
		RunE: f.run,
	}
	flags := cmd.Flags()
	flags.StringVar(&f.from, "from", "", "start from the profile in `FILE`, such as one from production")
	flags.StringVar(&f.tags, "tags", "", "build with this comma-separated `LIST` of tags")
	flags.DurationVar(&f.timeout, "timeout", 5*time.Minute, "fail if one benchmark process runs longer than `TIME`; 0 for no limit")
	return cmd
}

func (f *coverFlags) run(cmd *cobra.Command, args []string) (err error) {
	ctx, stdout, stderr := cmd.Context(), cmd.OutOrStdout(), cmd.ErrOrStderr()
	patterns, testFlags := splitArguments(cmd, args)
	if len(patterns) == 0 {
		patterns = []string{"./..."}
	}
	if f.timeout < 0 {
		return fmt.Errorf("--timeout cannot be negative: %v", f.timeout)
	}
	var profile *store.Foreign
	if cmd.Flags().Changed("from") {
		if profile, err = store.ReadForeign(f.from); err != nil {
			return fmt.Errorf("--from %w", err)
		}
	}
	tool, err := toolchain.Open(ctx)
	if err != nil {
		return err
	}
	defer tool.Close()
	tool.Tags = f.tags
	tree, err := tool.WorkingTree(ctx, patterns)
	if err != nil {
		return err
	}
	fmt.Fprintln(stderr, "Running each benchmark once")
	coverage, err := reach.Cover(ctx, tree, patterns, reach.Options{TestFlags: testFlags, Timeout: f.timeout, Scratch: tool.Scratch})
	if err != nil {
		return err
	}
	if profile == nil {
		printUncovered(stdout, coverage.Functions, tree.Dir)
		return cli.Failed(errors.Join(coverage.Failures...))
	}
	hot := coverage.Hot(profile)
	if len(hot) == 0 {
		return fmt.Errorf("--from %s: it has no function of %s: run this in a checkout of the code that was profiled", f.from, strings.Join(patterns, " "))
	}
	listed := 1
	for listed < min(len(hot), mostHotFunctions) && hot[listed].Share >= leastHotShare {
		listed++
	}
	if err := coverage.FindSpenders(ctx, hot[:listed], profile.Kind, stderr); err != nil {
		return err
	}
	printShares(stdout, hot, profile.Kind)
	printHot(stdout, hot[:listed], tree.Dir)
	return cli.Failed(errors.Join(coverage.Failures...))
}

func printUncovered(w io.Writer, functions []*reach.Function, dir string) {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	run := 0
	for _, f := range functions {
		if f.Run {
			run++
		} else {
			fmt.Fprintf(table, "%s\t%s\n", position(f, dir), f.Name)
		}
	}
	table.Flush()
	fmt.Fprintf(w, "Benchmarks run %d of %d functions.", run, len(functions))
	if run < len(functions) {
		fmt.Fprint(w, " None runs those above.")
	}
	fmt.Fprintln(w)
}

func printShares(w io.Writer, hot []*reach.HotFunction, kind store.Kind) {
	var run, unrun float64
	for _, f := range hot {
		if f.Run {
			run += 100 * f.Share
		} else {
			unrun += 100 * f.Share
		}
	}
	cost := map[store.Kind]string{store.CPUProfile: "time", store.HeapProfile: "memory"}[kind]
	fmt.Fprintf(w, "%.0f%% of this profile's %s is in code that a benchmark runs.\n", run, cost)
	fmt.Fprintf(w, "%.0f%% is in functions that none runs, and %.0f%% is outside these packages.\n\n", unrun, max(100-run-unrun, 0))
}

func printHot(w io.Writer, hot []*reach.HotFunction, dir string) {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "Share\tFunction\tAt\tBenchmarks that spend most in it")
	for _, f := range hot {
		var spenders []string
		for _, s := range f.Spenders[:min(len(f.Spenders), mostSpenders)] {
			spenders = append(spenders, fmt.Sprintf("%s (%.0f%%)", naming.Short(s.Benchmark), 100*s.Share))
		}
		switch {
		case !f.Run:
			spenders = []string{"none runs it"}
		case len(spenders) == 0:
			spenders = []string{"it is run, but too little to show"}
		}
		fmt.Fprintf(table, "%4.1f%%\t%s\t%s\t%s\n", 100*f.Share, f.Name, position(f.Function, dir), strings.Join(spenders, ", "))
	}
	table.Flush()
	fmt.Fprintln(w, "\nA share includes the libraries that a function calls. Those of benchmarks are rough, from short profiles.")
}

func position(f *reach.Function, dir string) string {
	file, err := filepath.Rel(dir, f.Path)
	if err != nil {
		file = f.Path
	}
	return fmt.Sprintf("%s:%d", file, f.Line)
}
