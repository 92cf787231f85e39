package main

import (
	"github.com/spf13/cobra"

	"example.com/hotpath/bench/internal/problems"
)

func newListCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "list",
		Short: "List the built-in problems, solvers, comparisons and variants",
		Example: `  hotpath list
  hotpath list --json | jq -r '.comparisons[].name'`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if asJSON {
				return problems.List().WriteJSON(cmd.OutOrStdout())
			}
			return problems.List().WriteText(cmd.OutOrStdout())
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}
