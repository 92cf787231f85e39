// Hotpath compares interchangeable implementations in Go: whether they agree,
// which is faster, from what size, and why. Run "hotpath help" for its commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"syscall"

	"example.com/hotpath/bench/internal/cli"
	"example.com/hotpath/bench/internal/machine"
)

func main() {
	ctx, stdout, stderr := watchEndings()
	saveCanary := machine.RecallCanary()
	status := execute(ctx, os.Args[1:], os.Stdin, stdout, stderr)
	saveCanary()
	os.Exit(status)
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
	if errors.Is(context.Cause(ctx), syscall.EPIPE) {
		return brokenPipe
	}
	if err != nil && ctx.Err() != nil {
		// Whatever failed after the signal, such as a child process, failed because of it.
		err, status = errors.New("interrupted"), cli.Interrupted
	}
	if err != nil {
		fmt.Fprintf(stderr, "hotpath: %v\n", err)
	}
	return status
}
