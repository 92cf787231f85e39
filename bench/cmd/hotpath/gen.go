package main

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"example.com/hotpath/bench/internal/check"
	"example.com/hotpath/bench/internal/problems"
)

// maxCount keeps the cases within memory, and their making within seconds.
const maxCount = 100_000

// genFlags choose generated cases.
type genFlags struct {
	count int
	seed  uint64
}

func (f *genFlags) addTo(cmd *cobra.Command) {
	cmd.Flags().IntVar(&f.count, "count", check.DefaultCount, "generate `N` cases")
	cmd.Flags().Uint64Var(&f.seed, "seed", 1, "draw the random cases from seed `N`")
}

func (f *genFlags) cases(cmd *cobra.Command, judge problems.Judge) ([]problems.Case, error) {
	if f.count < 1 || f.count > maxCount {
		return nil, fmt.Errorf("--count is %d, but must be from 1 to %d", f.count, maxCount)
	}
	var cases []problems.Case
	for c := range judge.Generate(f.seed, f.count) {
		if err := cmd.Context().Err(); err != nil {
			return nil, err
		}
		cases = append(cases, c)
	}
	return cases, nil
}

func newGenCommand() *cobra.Command {
	var flags genFlags
	cmd := &cobra.Command{
		Use:   "gen maze|marble|outline",
		Short: "Print test cases of a built-in problem",
		Long: `Gen prints the cases that "hotpath check" would try, with a blank line between
them. All are within the problem's constraints. Corner cases come first, but take
at most half of the count, so --count 1 is one random case.`,
		Example: `  hotpath gen maze > cases.txt
  hotpath gen marble --count 1 --seed 7 | ./a.out`,
		ValidArgsFunction: completeProblem,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New("want one problem: " + cmd.UseLine())
			}
			judge, err := problems.Find(args[0], "")
			if err != nil {
				return err
			}
			cases, err := flags.cases(cmd, judge)
			for i, gap := 0, ""; err == nil && i < len(cases); i, gap = i+1, "\n" {
				_, err = io.WriteString(cmd.OutOrStdout(), gap+cases[i].Input())
			}
			return err
		},
	}
	flags.addTo(cmd)
	return cmd
}
