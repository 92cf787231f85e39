package main

import (
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"
)

// commands lists the subcommands, each defined in the file of its name.
func commands() []*cobra.Command {
	return []*cobra.Command{
		newBenchCommand(),
		newBisectCommand(),
		newCalibrateCommand(),
		newProfileCommand(),
		newCoverCommand(),
		newReportCommand(),
		newListCommand(),
		newSolveCommand(),
		newCheckCommand(),
		newGenCommand(),
	}
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "hotpath",
		Short: "Compare interchangeable implementations in Go",
		Long: `Hotpath runs Go benchmarks to compare implementations, commits or settings: which
is faster, by how much, and why. It comes with three programming problems (maze,
marble and outline), each solved in many ways.

Results go to standard output and progress to standard error. The exit status is
0 when done, 1 when a check failed (variants disagree, a benchmark fails, a
regression, a wrong solution), 2 for bad usage or input, and 130 after Ctrl-C.`,
		Example: `  hotpath bench                       compare the built-in solutions
  hotpath bench ./...                 measure your own benchmarks
  hotpath bench ./... --base main     compare the working tree with a revision
  hotpath solve marble board.txt      solve a case of a built-in problem
  hotpath check marble -- ./a.out     test your own solution to one`,
		Version:       fmt.Sprintf("%s (%s %s/%s)", version(), runtime.Version(), runtime.GOOS, runtime.GOARCH),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w\nRun '%s --help' for usage", err, cmd.CommandPath())
	})
	root.AddCommand(commands()...)
	return root
}

// addStockCommands adds cobra's help and completion, once root has its output.
// Left alone, they answer an unknown topic or shell with help and status 0.
func addStockCommands(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, cmd := range root.Commands() {
		switch cmd.Name() {
		case "help":
			cmd.Args = func(_ *cobra.Command, topic []string) error {
				_, _, err := root.Find(topic)
				return err
			}
		case "completion":
			// Only a command that can run has its arguments checked.
			cmd.RunE = func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
		}
	}
}

// release is set by "make dist", with -ldflags=-X.
var release string

func version() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
