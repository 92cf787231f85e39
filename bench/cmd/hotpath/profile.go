package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"example.com/hotpath/bench/internal/explain"
	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/results"
)

type profileFlags struct {
	out, name, vs, http string
	asm                 bool
}

func newProfileCommand() *cobra.Command {
	var flags profileFlags
	cmd := &cobra.Command{
		Use:   "profile [COMPARISON [IMPL]] [-- PPROF FLAGS]",
		Short: "Show where a variant's time and allocations go",
		Long: `Profile shows the top functions and hot lines of one variant, per operation, with
what the compiler decided about them. It reads a saved run, and needs neither the
source code nor Go. Without a name it lists the profiles; one name is enough where
it is unique. What follows -- goes to "go tool pprof", with the saved source and code.`,
		Example: `  hotpath profile                                    what there is
  hotpath profile MazeRotate copy                    top functions and hot lines
  hotpath profile MazeRotate inplace --vs copy       what changed from copy to inplace
  hotpath profile MazeRotate simd --asm              samples by instruction
  hotpath profile MazeRotate copy -- -list .         go tool pprof -list
  hotpath profile MazeSolve tuned --http :8080       pprof's web interface, on loopback
  hotpath profile MazeSolve tuned --name reference   from another run than the latest`,
		ValidArgsFunction: flags.complete,
		RunE:              flags.run,
	}
	cmd.Flags().StringVar(&flags.out, "out", ".", "read the run from results/ and profiles/ under `DIR`")
	cmd.Flags().StringVar(&flags.name, "name", record.Latest, "the run's `NAME`")
	cmd.Flags().StringVar(&flags.vs, "vs", "", "show the difference from the variant `IMPL`")
	cmd.Flags().StringVar(&flags.http, "http", "", "serve pprof's web interface on `ADDR`; loopback unless it names a host")
	cmd.Flags().BoolVar(&flags.asm, "asm", false, "show the hot functions' assembly, with the samples and the source")
	cmd.MarkFlagsMutuallyExclusive("asm", "http")
	cmd.MarkFlagsMutuallyExclusive("asm", "vs")
	return cmd
}

func (f *profileFlags) run(cmd *cobra.Command, args []string) error {
	names, dash := args, cmd.ArgsLenAtDash()
	if dash >= 0 {
		names = args[:dash]
	}
	switch {
	case len(names) > 2:
		return errors.New("name a comparison and one of its variants, as in: hotpath profile MazeSolve tuned")
	case dash >= 0 && (f.asm || f.http != ""):
		return errors.New("what follows -- is for go tool pprof, which takes the place of --asm and --http")
	}
	at, err := results.Find(f.out, f.name)
	if err != nil {
		return err
	}
	catalog, err := explain.Open(at, 0)
	if err != nil {
		return err
	}
	if len(names) == 0 && dash < 0 && !f.asm && f.http+f.vs == "" {
		return show(cmd)(catalog.List())
	}
	comparison, variant, err := catalog.Find(names...)
	if err != nil {
		return err
	}
	var base *explain.Variant
	if f.vs != "" {
		if base, err = comparison.Choose(f.vs); err != nil {
			return err
		}
	}
	switch {
	case dash >= 0:
		return comparison.Pprof(cmd.Context(), variant, base, args[dash:], cmd.InOrStdin(), cmd.OutOrStdout(), cmd.ErrOrStderr())
	case f.http != "":
		return comparison.Serve(cmd.Context(), f.http, variant, base, cmd.ErrOrStderr())
	case f.asm:
		return show(cmd)(comparison.AssemblyText(variant))
	}
	return show(cmd)(comparison.Text(variant, base), nil)
}

// show returns a function that prints a text, unless it comes with an error.
func show(cmd *cobra.Command) func(string, error) error {
	return func(text string, err error) error {
		if err == nil {
			_, err = fmt.Fprint(cmd.OutOrStdout(), text)
		}
		return err
	}
}

// complete offers what the run has profiled, and then its variants.
func (f *profileFlags) complete(_ *cobra.Command, args []string, _ string) (choices []string, _ cobra.ShellCompDirective) {
	catalog, err := explain.Open(record.At(f.out, f.name), 0)
	switch {
	case err != nil:
	case len(args) == 0:
		choices = catalog.Names()
	case len(args) == 1:
		choices = catalog.Impls(args[0])
	}
	return choices, cobra.ShellCompDirectiveNoFileComp
}
