// Hotpath compares interchangeable implementations in Go: whether they agree,
// which is faster, from what size, and why. Run "hotpath help" for its commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"example.com/hotpath/bench/internal/cli"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), endings()...)
	// The first signal lets the command clean up; a second one ends it outright.
	context.AfterFunc(ctx, stop)
	os.Exit(execute(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// endings returns the signals after which the command cleans up. Catching a
// hang-up that is being ignored would undo nohup.
func endings() []os.Signal {
	if signal.Ignored(syscall.SIGHUP) {
		return []os.Signal{os.Interrupt, syscall.SIGTERM}
	}
	return []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP}
}

// execute carries out one command line and returns its exit status.
func execute(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := newRootCommand()
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	addStockCommands(root)

	err := root.ExecuteContext(ctx)
	status := cli.Status(err)
	if err != nil && ctx.Err() != nil {
		// Whatever failed after the signal, such as a child process, failed because of it.
		err, status = errors.New("interrupted"), cli.Interrupted
	}
	if err != nil {
		fmt.Fprintf(stderr, "hotpath: %v\n", err)
	}
	return status
}
