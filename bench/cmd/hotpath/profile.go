package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"example.com/hotpath/bench/internal/profile"
	"example.com/hotpath/bench/internal/record"
)

type profileFlags struct {
	out, name, vs, http string
}

func newProfileCommand() *cobra.Command {
	var flags profileFlags
	cmd := &cobra.Command{
		Use:   "profile COMPARISON IMPL",
		Short: "Show where a variant's time and allocations go",
		Long: `Profile shows the top functions and hot lines of one variant, per operation, from
the profiles of a saved run. It needs neither the source code nor Go.`,
		Example: `  hotpath profile MazeRotate copy                    top functions and hot lines
  hotpath profile MazeRotate inplace --vs copy       what changed from copy to inplace
  hotpath profile MazeSolve tuned --http :8080       pprof's web interface, on loopback
  hotpath profile MazeSolve tuned --name reference   from another run than the latest`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 2 {
				return errors.New("name a comparison and one of its variants, as in: hotpath profile MazeSolve tuned")
			}
			return nil
		},
		ValidArgsFunction: flags.complete,
		RunE:              flags.run,
	}
	cmd.Flags().StringVar(&flags.out, "out", ".", "read the run from results/ and profiles/ under `DIR`")
	cmd.Flags().StringVar(&flags.name, "name", record.Latest, "the run's `NAME`")
	cmd.Flags().StringVar(&flags.vs, "vs", "", "show the difference from the variant `IMPL`")
	cmd.Flags().StringVar(&flags.http, "http", "", "serve pprof's web interface on `ADDR`; loopback unless it names a host")
	return cmd
}

func (f *profileFlags) run(cmd *cobra.Command, args []string) error {
	comparison, err := profile.Open(record.At(f.out, f.name), args[0])
	if err != nil {
		return err
	}
	variant, err := comparison.Choose(args[1])
	if err != nil {
		return err
	}
	var base *profile.Variant
	if f.vs != "" {
		if base, err = comparison.Choose(f.vs); err != nil {
			return err
		}
	}
	if f.http != "" {
		return comparison.Serve(cmd.Context(), f.http, variant, base, cmd.ErrOrStderr())
	}
	_, err = fmt.Fprint(cmd.OutOrStdout(), comparison.Text(variant, base))
	return err
}

// complete offers the run's profiled comparisons, and then their variants.
func (f *profileFlags) complete(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
	run, err := record.Load(record.At(f.out, f.name).Results)
	if err != nil {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	var choices []string
	for _, c := range run.Comparisons {
		if len(args) == 0 && len(c.Profiles) > 0 {
			choices = append(choices, c.Name)
		}
		if len(args) == 1 && args[0] == c.Name {
			for _, p := range c.Profiles {
				choices = append(choices, p.Impl)
			}
		}
	}
	return choices, cobra.ShellCompDirectiveNoFileComp
}
