// Package problems serves the built-in problems: it answers files of their cases
// for `hotpath solve`, and describes their solvers and comparisons for `hotpath list`.
package problems

import (
	"context"
	"fmt"
	"io"
	"os"
)

// A Request says what to solve, and how.
type Request struct {
	Problem   string
	Solver    string
	Judge     string // a marble judge's number, or "" for the default
	MaxMemory int64  // in bytes, or 0 for the default
	File      string // "" or "-" for Stdin

	Stdin  io.Reader
	Stderr io.Writer // shows progress if it is a terminal
}

// Run returns the judge's output for every case, or an error and no output.
//
// Neither a read nor a solver can be stopped midway, and polling would slow the
// solvers. So when ctx ends, Run returns at once and leaves the work to end with
// the process.
func Run(ctx context.Context, req Request) ([]byte, error) {
	problem, err := find(req.Problem)
	if err != nil {
		return nil, err
	}
	var progress progress
	job, err := problem.prepare(req, &progress)
	if err != nil {
		return nil, err
	}
	if isTerminal(req.Stderr) {
		if req.readsStdin() && isTerminal(req.Stdin) {
			fmt.Fprintln(req.Stderr, "Reading cases from the terminal. End them with Ctrl-D (on Windows, Ctrl-Z and Enter).")
		}
		// A spinner over standard input could spoil what someone is typing.
		stop := progress.show(req.Stderr, !req.readsStdin())
		defer stop()
	}

	var out []byte
	done := make(chan error, 1)
	go func() {
		var err error
		out, err = req.feed(job)
		done <- err
	}()
	select {
	case err := <-done:
		// Ctrl-C also ends the writer of a pipe, whose cases are then not all here.
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		return out, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (req Request) readsStdin() bool { return req.File == "" || req.File == "-" }

func (req Request) feed(job job) ([]byte, error) {
	if req.readsStdin() {
		return job("stdin", req.Stdin)
	}
	file, err := os.Open(req.File)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return job(req.File, file)
}
