package problems

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"example.com/hotpath/bench/internal/replay"
	"example.com/hotpath/impl/variant"
)

// A Request says what to solve, and how.
type Request struct {
	Solver    string
	MaxMemory int64  // in bytes, or 0 for the default
	File      string // "" or "-" for Stdin
	Replay    string // the page to write, or ""

	Stdin  io.Reader
	Stderr io.Writer // shows progress if it is a terminal
}

// Solve returns the judge's output for every case, or an error and no output.
func Solve(ctx context.Context, judge Judge, req Request) ([]byte, error) {
	// In "--replay game.txt" the page's name was forgotten, and the cases would be lost.
	if ext := strings.ToLower(filepath.Ext(req.Replay)); req.Replay != "" && ext != ".html" && ext != ".htm" {
		return nil, fmt.Errorf("--replay: want the name of the page to write, ending in .html, not %q", req.Replay)
	}
	var status progress
	work, err := judge.prepare(req, &status)
	if err != nil {
		return nil, err
	}
	if isTerminal(req.Stderr) {
		if isStdin(req.File) && isTerminal(req.Stdin) {
			fmt.Fprintln(req.Stderr, "Reading cases from the terminal. End them with Ctrl-D (on Windows, Ctrl-Z and Enter).")
		}
		// A spinner over standard input could spoil what someone is typing.
		stop := status.show(req.Stderr, !isStdin(req.File))
		defer stop()
	}
	solved, err := abandonable(ctx, work)
	if err == nil && req.Replay != "" {
		err = os.WriteFile(req.Replay, solved.page, 0o666)
	}
	return solved.output, err
}

// abandonable returns work's result, or returns at once when ctx ends and leaves the
// work to end with the process. Neither a read nor a solver can be stopped midway,
// and polling would slow the solvers.
func abandonable[T any](ctx context.Context, work func() (T, error)) (T, error) {
	var result, nothing T
	done := make(chan error, 1)
	go func() {
		var err error
		result, err = work()
		done <- err
	}()
	select {
	case err := <-done:
		// Ctrl-C also ends the writer of a pipe, whose cases are then not all here.
		if ctx.Err() == nil {
			return result, err
		}
	case <-ctx.Done():
	}
	return nothing, context.Cause(ctx)
}

// A job reads the cases of a request and solves them all.
type job func() (solution, error)

type solution struct{ output, page []byte }

// prepare checks a request before any input is read.
func (r *rules[P, A, S]) prepare(req Request, status *progress) (job, error) {
	chosen, err := variant.Find(r.solvers, req.Solver)
	if err != nil {
		return nil, fmt.Errorf("--impl: %w", err)
	}
	file := req.File
	if isStdin(file) {
		file = "stdin"
	}
	return func() (solution, error) {
		cases, err := r.read(req.File, req.Stdin)
		if err != nil {
			return solution{}, err
		}
		var page []byte
		if req.Replay != "" {
			if page, err = r.page(file, cases); err != nil {
				return solution{}, fmt.Errorf("--replay: %s: %w", file, err)
			}
		}
		options := variant.Options{MaxMemory: req.MaxMemory, Progress: status.advance}
		defer limitGrowth(options.Budget())() // after parsing: the budget leaves the input out
		s := chosen.New(options)
		var out bytes.Buffer
		for i := range cases {
			status.startCase(i+1, len(cases))
			answer, err := s.Solve(&cases[i])
			if err != nil {
				return solution{}, fmt.Errorf("%s: %s declines case %d: %w", file, chosen.Name, i+1, err)
			}
			fmt.Fprintln(&out, answer)
		}
		return solution{out.Bytes(), page}, nil
	}, nil
}

func (r *rules[P, A, S]) page(file string, cases []P) ([]byte, error) {
	if len(cases) > replay.MaxCases {
		return nil, fmt.Errorf("it holds %d cases, and a page draws at most %d", len(cases), replay.MaxCases)
	}
	page := replay.Page{Title: fmt.Sprintf("%s: %s", r, filepath.Base(file))}
	for i := range cases {
		drawn, err := instance[P, A, S]{r, &cases[i]}.Replay()
		if err != nil {
			return nil, fmt.Errorf("case %d is too large: %w", i+1, err)
		}
		page.Replays = append(page.Replays, drawn)
	}
	return page.HTML()
}
