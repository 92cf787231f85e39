package main

import (
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/record/naming"
	"example.com/hotpath/bench/internal/report"
	"example.com/hotpath/bench/internal/results"
)

func newReportCommand() *cobra.Command {
	var o results.Options
	var verbose bool
	cmd := &cobra.Command{
		Use:   "report [RUN...]",
		Short: "Write a run's reports again, merge runs, or read `go test -bench` text",
		Long: `Report writes the reports of what was measured earlier, and needs no Go.

A RUN is a results folder, its samples file, its name, or a folder that holds
results/latest; the default is latest. One run has its files written again where
it is. Several, such as shards, are merged into a new run.

A RUN may also be a file of "go test -bench" output, or - for standard input.
Text makes a new run, whose verdicts are less sure, since its samples were not
interleaved. If several files hold the same benchmark, each file is a variant and
the first is the baseline.`,
		Example: `  hotpath report results/latest                write its files again
  hotpath report shard1 shard2 --name all      merge two runs into results/all
  hotpath report old.txt new.txt               compare saved text, as benchstat does
  hotpath report saved.txt --key algo          variants are named by algo=`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				args = []string{record.Latest}
			}
			o.Stdin, o.Stderr = cmd.InOrStdin(), cmd.ErrOrStderr()
			summary, at, err := results.Report(cmd.Context(), args, o)
			if err != nil {
				return err
			}
			err = report.Terminal(cmd.OutOrStdout(), summary, at, verbose)
			fmt.Fprintln(o.Stderr, "Report:", filepath.Join(at.Results, "report.html"))
			return err
		},
	}
	cmd.Flags().StringVar(&o.Out, "out", "", "write a new run into results/ and profiles/ under `DIR` (default \".\")")
	cmd.Flags().StringVar(&o.Name, "name", "", "the new run's `NAME` (default \"latest\", or a lone run's own)")
	cmd.Flags().BoolVar(&o.Force, "force", false, "replace a run of that name, unless it is an input")
	cmd.Flags().StringVar(&o.Key, "key", naming.DefaultKey, "in text, tell variants apart by `KEY`=… in their names")
	cmd.Flags().BoolVar(&verbose, "verbose", false, "print all figures and warnings, not a summary")
	return cmd
}
