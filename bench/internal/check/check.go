// Package check runs someone's solution on cases of a built-in problem. It shrinks
// and saves the first case that fails, or else says what the solution costs.
package check

import (
	"context"
	"fmt"
	"io"
	"iter"
	"slices"
	"sync"

	"example.com/hotpath/bench/internal/cli/progress"
	"example.com/hotpath/bench/internal/problems"
	"example.com/hotpath/internal/scan"
)

// DefaultCount is how many cases are generated unless the user says otherwise.
const DefaultCount = 200

// A Check is a program and the cases that it must pass.
type Check struct {
	Judge   problems.Judge
	Cases   []problems.Case
	Source  string // where the cases are from, such as "seed 1"
	Program Program
	Jobs    int    // how many runs at once
	Out     string // the folder for a failing case

	Stdout, Stderr io.Writer
}

// Run carries out the check and prints its outcome. If the program fails a case, the
// error is marked by cli.Failed. Run kills any child started during it.
func (c Check) Run(ctx context.Context) error {
	defer adoptOrphans()()
	passed, failed, err := c.search(ctx)
	if err != nil {
		return err
	}
	if failed != nil {
		return c.reportFailure(ctx, len(passed), *failed)
	}
	return c.reportPass(ctx, passed)
}

// A trial is one case and how the program did on it.
type trial struct {
	problems.Case
	Result
	answer string
}

// search tries the cases in order, up to the first that fails.
func (c *Check) search(ctx context.Context) (passed []cost, failed *trial, err error) {
	phase := progress.Start(c.Stderr, fmt.Sprintf("Checking %s of %s", scan.Plural(len(c.Cases), "case"), c.Judge), int64(len(c.Cases)))
	defer phase.End()
	for {
		for t, err := range c.trials(ctx, slices.Values(c.Cases[len(passed):])) {
			if err != nil {
				return nil, nil, err
			}
			if t.Fault != "" {
				failed = &t
				break
			}
			passed = append(passed, cost{t.CPU, t.Memory})
			phase.Step(fmt.Sprintf("%d of %d passed", len(passed), len(c.Cases)), 1)
		}
		if failed == nil || failed.Fault != TimeOut || c.Jobs == 1 {
			return passed, failed, nil
		}
		// The other runs may have slowed it, so a time-out counts only alone.
		c.Jobs, failed = 1, nil
	}
}

// trials runs the program on c.Jobs cases at a time, and yields them in order, so
// that the number of cores changes no outcome. No run outlasts the loop.
func (c Check) trials(ctx context.Context, cases iter.Seq[problems.Case]) iter.Seq2[trial, error] {
	return func(yield func(trial, error) bool) {
		var runs sync.WaitGroup
		defer runs.Wait()
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()

		type outcome struct {
			trial trial
			err   error
		}
		var queue []chan outcome
		next := func() bool {
			o := <-queue[0]
			queue = queue[1:]
			return yield(o.trial, o.err)
		}
		slots := make(chan struct{}, c.Jobs)
		for one := range cases {
			slots <- struct{}{}
			for len(queue) > 0 && len(queue[0]) > 0 {
				if !next() {
					return
				}
			}
			done := make(chan outcome, 1)
			queue = append(queue, done)
			runs.Go(func() {
				t, err := c.try(ctx, one)
				done <- outcome{t, err}
				<-slots
			})
		}
		for len(queue) > 0 {
			if !next() {
				return
			}
		}
	}
}

func (c Check) try(ctx context.Context, one problems.Case) (trial, error) {
	result, err := c.Program.Run(ctx, one.Input())
	if err != nil {
		return trial{}, err
	}
	answer, wrong, err := one.Verify(ctx, result.Stdout)
	if err != nil {
		return trial{}, fmt.Errorf("cannot work out the right answer: %w", err)
	}
	if result.Fault == "" && wrong != "" {
		result.Fault, result.Why = WrongAnswer, wrong
	}
	return trial{one, result, answer}, nil
}
