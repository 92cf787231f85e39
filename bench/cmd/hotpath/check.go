package main

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"example.com/hotpath/bench/internal/check"
	"example.com/hotpath/bench/internal/problems"
)

func newCheckCommand() *cobra.Command {
	var (
		c             check.Check
		program       check.Command
		generated     genFlags
		number, input string
	)
	cmd := &cobra.Command{
		Use:   "check maze|marble|outline [flags] -- COMMAND...",
		Short: "Test your own solution to a built-in problem, in any language",
		Long: `Check runs COMMAND once for each case, with the case on standard input as the
problem's online judge gives it, and compares what it prints with the right answer.
Spacing and standard error make no difference.

On a wrong answer, a crash or a time-out it shrinks the case, prints it, saves it
with a page that shows each step of the right answer, and exits with 1. Otherwise
it gives the program's time and memory.

For outline the input is n, then n lines "x1 y1 x2 y2", then "characterX
characterY itemX itemY". docs/check.md has the lines that pass it to a function.`,
		Example: `  hotpath check marble -- java Main.java
  hotpath check marble --judge 15644 --count 2000 -- ./a.out
  hotpath check maze --input cases.txt -- python3 main.py`,
		ValidArgsFunction: completeProblem,
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			switch {
			case cmd.ArgsLenAtDash() != 1 || len(args) < 2:
				return errors.New(`want a problem, then "--" and the command to run, as in: hotpath check marble -- python3 main.py`)
			case program.Timeout <= 0:
				return errors.New("--timeout must be more than 0")
			case c.Jobs < 1:
				return errors.New("--jobs must be at least 1")
			}
			if c.Judge, err = problems.Find(args[0], number); err != nil {
				return err
			}
			switch {
			case !cmd.Flags().Changed("input"):
				c.Source = fmt.Sprint("seed ", generated.seed)
				c.Cases, err = generated.cases(cmd, c.Judge)
			case cmd.Flags().Changed("count") || cmd.Flags().Changed("seed"):
				return errors.New("--count and --seed are for generated cases: leave them out with --input")
			case input == "":
				return errors.New("--input needs the name of a file, or - for standard input")
			default:
				if c.Source = input; input == "-" {
					c.Source = "standard input"
				}
				c.Cases, err = c.Judge.Read(cmd.Context(), input, cmd.InOrStdin())
			}
			if err != nil {
				return err
			}
			program.Args = args[1:]
			c.Program, c.Stdout, c.Stderr = program, cmd.OutOrStdout(), cmd.ErrOrStderr()
			if source := args[len(args)-1]; args[1] == "java" && strings.HasSuffix(source, ".java") {
				fmt.Fprintf(c.Stderr, "java compiles %s again for each case. It is much quicker to run javac once, and check the class.\n", source)
			}
			return c.Run(cmd.Context())
		},
	}
	generated.addTo(cmd)
	addJudgeFlag(cmd, &number)
	cmd.Flags().StringVar(&input, "input", "", "try the cases in `FILE` instead of generated ones")
	cmd.Flags().DurationVar(&program.Timeout, "timeout", 10*time.Second, "fail a case that runs longer than `TIME`, start-up included")
	cmd.Flags().IntVar(&c.Jobs, "jobs", runtime.GOMAXPROCS(0), "run `N` cases at once")
	cmd.Flags().StringVar(&c.Out, "out", "failed-cases", "save a failing case and its replay in `DIR`")
	return cmd
}
