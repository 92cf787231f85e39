// Package paired measures comparisons that use the bench library, by asking
// their test binaries for paired rounds.
package paired

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"example.com/hotpath/bench/internal/harness/wire"
	"example.com/hotpath/bench/internal/run/job"
	"example.com/hotpath/bench/internal/toolchain"
	"example.com/hotpath/bench/internal/toolchain/proc"
)

// A Benchmark is a top-level benchmark function that may use the library.
type Benchmark struct {
	Name    string // with its prefix
	Package *toolchain.Package
	Options job.Options
	Scratch string // a folder for the exchange
}

func (b Benchmark) comparison() string { return strings.TrimPrefix(b.Name, "Benchmark") }

// An answer is what one process said.
type answer struct {
	descriptions []*wire.Description
	results      map[wire.TableID]*wire.Result
	running      string
	failure      *wire.FailureError
	output       proc.Output
	elapsed      time.Duration
}

// ask runs one process. The answer is valid even if there is an error.
func (b Benchmark) ask(ctx context.Context, build int, tasks []wire.Task) (answer, error) {
	a := answer{results: map[wire.TableID]*wire.Result{}}
	folder, err := os.MkdirTemp(b.Scratch, "exchange")
	if err != nil {
		return a, err
	}
	defer os.RemoveAll(folder)
	requestFile, eventsFile := filepath.Join(folder, "request.json"), filepath.Join(folder, "events.jsonl")
	request, err := json.Marshal(wire.Request{Version: wire.Version, Events: eventsFile, Tasks: tasks})
	if err != nil {
		return a, err
	}
	if err := os.WriteFile(requestFile, request, 0o600); err != nil {
		return a, err
	}
	cmd, err := b.Package.Command(ctx, build, "-test.bench=^"+regexp.QuoteMeta(b.Name)+"$", "-test.benchtime=1x")
	if err != nil {
		return a, err
	}
	cmd.Env = append(append(cmd.Env, b.Options.Env()...), wire.EnvRequest+"="+requestFile)
	cmd.Timeout = b.Options.Timeout

	start := time.Now()
	var runErr error
	a.output, runErr = cmd.Run(ctx)
	a.elapsed = time.Since(start)
	events, err := wire.ReadEvents(eventsFile)
	if err != nil {
		return a, fmt.Errorf("%s: %w", b.comparison(), err)
	}
	a.collect(events)
	return a, b.explain(a, tasks, runErr)
}

func (a *answer) collect(events []wire.Event) {
	for _, e := range events {
		switch {
		case e.Described != nil:
			a.descriptions = append(a.descriptions, e.Described)
		case e.Result != nil:
			a.results[e.Result.Table], a.running = e.Result, ""
		case e.Failure != nil && a.failure == nil:
			a.failure = e.Failure
		case e.Running != "":
			a.running = e.Running
		}
	}
}

// Disagree reports whether an error says that the variants failed their check.
func Disagree(err error) bool {
	failure, ok := errors.AsType[*wire.FailureError](err)
	return ok && failure.Check
}

// explain returns the error, if any, with which a process's end is to be reported.
func (b Benchmark) explain(a answer, tasks []wire.Task, runErr error) error {
	where := path.Join(b.comparison(), a.running)
	switch {
	case errors.Is(runErr, context.Canceled) || errors.Is(runErr, context.DeadlineExceeded):
		return runErr
	case a.failure != nil && a.failure.Check:
		return job.Failed(fmt.Errorf("%s/%w", b.comparison(), a.failure))
	case a.failure != nil:
		return fmt.Errorf("%s: %w", b.comparison(), a.failure)
	case errors.Is(runErr, proc.ErrTimeout):
		return job.Failed(fmt.Errorf("%s hangs or is too slow: it %w", where, runErr))
	case runErr != nil:
		return job.Failed(fmt.Errorf("%s fails: %w%s", where, runErr, a.output.Excerpt()))
	}
	for _, task := range tasks {
		if a.results[task.Table] == nil {
			return job.Failed(fmt.Errorf("%s ended without measuring %s%s", b.comparison(), task.Table, a.output.Excerpt()))
		}
	}
	return nil
}
