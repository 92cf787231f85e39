package main

import (
	"errors"

	"github.com/spf13/cobra"

	"example.com/hotpath/bench/internal/problems"
)

func newSolveCommand() *cobra.Command {
	var req problems.Request
	var number string
	cmd := &cobra.Command{
		Use:   "solve maze|marble|outline [FILE]",
		Short: "Answer cases of a built-in problem",
		Long: `Solve reads one case or many from FILE, or from standard input, and prints what
the problem's online judge expects for each, in order. If any case is malformed,
or is beyond the solver's limits, nothing is printed but the reason.`,
		Example: `  hotpath solve maze game.txt
  hotpath solve marble boards.txt --judge 15644 --impl baseline
  hotpath solve maze game.txt --replay game.html
  echo '[[1,1,7,4],[3,2,5,5]], 1, 3, 7, 4' | hotpath solve outline`,
		ValidArgsFunction: completeProblem,
		RunE: func(cmd *cobra.Command, args []string) error {
			switch len(args) {
			case 2:
				req.File = args[1]
			case 1:
			default:
				return errors.New("want a problem and at most one file: " + cmd.UseLine())
			}
			judge, err := problems.Find(args[0], number)
			if err != nil {
				return err
			}
			req.Stdin, req.Stderr = cmd.InOrStdin(), cmd.ErrOrStderr()
			out, err := problems.Solve(cmd.Context(), judge, req)
			if err == nil {
				_, err = cmd.OutOrStdout().Write(out)
			}
			return err
		},
	}
	cmd.Flags().StringVar(&req.Solver, "impl", "tuned", "the `NAME` of the solver, as in hotpath list")
	cmd.Flags().StringVar(&req.Replay, "replay", "", "also write a page that shows each step, to `OUT.html`")
	addJudgeFlag(cmd, &number)
	addMaxMemoryFlag(cmd, &req.MaxMemory)
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("impl", completeSolvers))
	return cmd
}

func addJudgeFlag(cmd *cobra.Command, number *string) {
	cmd.Flags().StringVar(number, "judge", "", "marble only: answer Baekjoon problem `N`, 13460 (default), 13459, 15644 or 15653")
	judges := cobra.FixedCompletions([]string{"13460", "13459", "15644", "15653"}, cobra.ShellCompDirectiveNoFileComp)
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("judge", judges))
}

func completeProblem(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveDefault
	}
	var names []string
	for _, p := range problems.All() {
		names = append(names, p.Name())
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}

func completeSolvers(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
	for _, p := range problems.All() {
		if len(args) > 0 && args[0] == p.Name() {
			return p.Solvers(), cobra.ShellCompDirectiveNoFileComp
		}
	}
	return nil, cobra.ShellCompDirectiveNoFileComp
}
