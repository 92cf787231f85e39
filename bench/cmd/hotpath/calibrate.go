package main

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"example.com/hotpath/bench/internal/calibrate"
)

func newCalibrateCommand() *cobra.Command {
	var trials int
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "calibrate",
		Short: "Try the engine on this machine, on cases whose answers are known",
		Long: `Calibrate measures six cases whose answers are known, on a quiet machine and under
a bursty load of its own making, and counts how often the engine is right. Beside
that it shows how often go test -count=10 with benchstat is.

It exits 1 if the engine was wrong too often.`,
		Example: `  hotpath calibrate                 a few trials, in under a minute
  hotpath calibrate --trials 100    the full check, in about 40 minutes`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if cmd.Flags().Changed("trials") && trials < 1 {
				return fmt.Errorf("--trials must be 1 or more, not %d", trials)
			}
			result, err := calibrate.Run(cmd.Context(), trials, cmd.ErrOrStderr())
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
	cmd.Flags().IntVar(&trials, "trials", 0, "make `N` independent trials of each case (default: as many as fit in a minute)")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the result as JSON")
	return cmd
}
