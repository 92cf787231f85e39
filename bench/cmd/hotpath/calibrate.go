package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"

	"github.com/spf13/cobra"

	"example.com/hotpath/bench/internal/calibrate"
)

func newCalibrateCommand() *cobra.Command {
	plan := calibrate.Plan{Log: io.Discard}
	var run string
	var asJSON, verbose bool
	cmd := &cobra.Command{
		Use:   "calibrate",
		Short: "Test how often hotpath's verdicts are right on this machine",
		Long: `Calibrate compares pairs of functions whose true difference is known, on a quiet
machine and under a bursty load of its own making, and counts how often hotpath
is right. Beside that it shows how often go test -count=10 with benchstat is.

The trials take in turn the three ways to compare (bench.Compare, ordinary
benchmarks, two binaries). With --trials they also take in turn seven samples of
everyday code that allocates.

It exits 1 if hotpath was wrong too often.`,
		Example: `  hotpath calibrate                                      a quick look, in under a minute
  hotpath calibrate --trials 21 --run 'everyday.*quiet'  every sample in every way
  hotpath calibrate --trials 100                         the full check, in about 6 hours`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			if cmd.Flags().Changed("trials") && plan.Trials < 1 {
				return fmt.Errorf("--trials must be 1 or more, not %d", plan.Trials)
			}
			if !cmd.Flags().Changed("stock") {
				plan.Stock = plan.Trials / 10
			}
			if plan.Run, err = regexp.Compile(run); err != nil {
				return fmt.Errorf("--run: %w", err)
			}
			if verbose {
				plan.Log = cmd.ErrOrStderr()
			}
			result, err := calibrate.Run(cmd.Context(), plan, cmd.ErrOrStderr())
			if err != nil {
				return err
			}
			if asJSON {
				encoder := json.NewEncoder(cmd.OutOrStdout())
				encoder.SetIndent("", "  ")
				return errors.Join(encoder.Encode(result), result.Err())
			}
			return errors.Join(result.Write(cmd.OutOrStdout()), result.Err())
		},
	}
	flags := cmd.Flags()
	flags.IntVar(&plan.Trials, "trials", 0, "make `N` independent trials of each case (default: one, without the everyday code)")
	flags.IntVar(&plan.Stock, "stock", 0, "try go test too in `N` of the trials, which takes 25 s a case (default: a tenth)")
	flags.StringVar(&run, "run", "", "make only the checks whose names match `REGEXP`, such as twice/quiet")
	flags.BoolVar(&verbose, "verbose", false, "print every finding")
	flags.BoolVar(&asJSON, "json", false, "print the result as JSON")
	return cmd
}
