package problems

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"

	"example.com/hotpath/impl/variant"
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

// Solve returns the judge's output for every case, or an error and no output.
//
// Neither a read nor a solver can be stopped midway, and polling would slow the
// solvers. So when ctx ends, Solve returns at once and leaves the work to end with
// the process.
func Solve(ctx context.Context, req Request) ([]byte, error) {
	problem, err := find(req.Problem)
	if err != nil {
		return nil, err
	}
	var status progress
	work, err := problem.prepare(req, &status)
	if err != nil {
		return nil, err
	}
	if isTerminal(req.Stderr) {
		if req.readsStdin() && isTerminal(req.Stdin) {
			fmt.Fprintln(req.Stderr, "Reading cases from the terminal. End them with Ctrl-D (on Windows, Ctrl-Z and Enter).")
		}
		// A spinner over standard input could spoil what someone is typing.
		stop := status.show(req.Stderr, !req.readsStdin())
		defer stop()
	}

	var out []byte
	done := make(chan error, 1)
	go func() {
		var err error
		out, err = req.feed(work)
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

func (req Request) feed(work job) ([]byte, error) {
	if req.readsStdin() {
		return work("stdin", req.Stdin)
	}
	file, err := os.Open(req.File)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return work(req.File, file)
}

// A job reads a file of cases and returns the judge's output for them all.
type job func(name string, r io.Reader) ([]byte, error)

func newJob[Case any, Answer fmt.Stringer, S solver[Case, Answer]](
	parse parser[Case], chosen variant.Variant[S], maxMemory int64, status *progress,
) job {
	return func(file string, r io.Reader) ([]byte, error) {
		cases, err := parse(file, r)
		if err != nil {
			return nil, err
		}
		options := variant.Options{MaxMemory: maxMemory, Progress: status.advance}
		defer limitGrowth(options.Budget())() // after parsing: the budget leaves the input out
		instance := chosen.New(options)
		var out bytes.Buffer
		for i := range cases {
			status.startCase(i+1, len(cases))
			answer, err := instance.Solve(&cases[i])
			if err != nil {
				return nil, fmt.Errorf("%s: %s declines case %d: %w", file, chosen.Name, i+1, err)
			}
			fmt.Fprintln(&out, answer)
		}
		return out.Bytes(), nil
	}
}
