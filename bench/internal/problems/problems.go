// Package problems is the built-in problems as their online judges ask them. It
// reads, generates, answers and simplifies their cases, and says whether an output
// is right. `hotpath solve`, `gen`, `check` and `list` stand on it.
package problems

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"
	"time"

	"example.com/hotpath/bench/internal/replay"
	"example.com/hotpath/impl/marble"
)

// A Judge is one problem, with one form of answer.
type Judge interface {
	// String names the problem, and its judge if it has several.
	String() string
	Name() string
	Solvers() []string

	// Read parses a file of cases. The name "" or "-" stands for stdin.
	Read(ctx context.Context, name string, stdin io.Reader) ([]Case, error)
	// Generate yields different cases within the judge's constraints: the corner
	// cases, but no more than half of count, and then random ones.
	Generate(seed uint64, count int) iter.Seq[Case]
	// Trivial returns a case that takes next to no work.
	Trivial() Case
	// Time has one solver answer all of this judge's cases, again and again for about
	// the given length of time, and returns the fastest pass.
	Time(ctx context.Context, solver string, cases []Case, length time.Duration) (time.Duration, error)

	prepare(Request, *progress) (job, error)
}

// A Case is one valid case of a judge.
type Case interface {
	// Input is the case as the judge gives it to a program.
	Input() string
	// Verify returns a right answer, and why the output is wrong, or "" if it is
	// right too. The error is that the case could not be solved.
	Verify(ctx context.Context, output string) (answer, wrong string, err error)
	// Breaks lists the judge's constraints that the case breaks. Ours are wider.
	Breaks() []string
	// Simpler yields valid cases that are each one change simpler, the large changes
	// first. None breaks a constraint that this case keeps.
	Simpler(context.Context) iter.Seq[Case]
	// Replay draws the case, or says which limit it passes.
	Replay() (replay.Replay, error)
}

// All lists the built-in problems, each under its default judge.
func All() []Judge { return []Judge{mazeRules(), marbleRules(marble.Judge13460), outlineRules()} }

// Find returns a problem under the judge of the given number, or its default for "".
func Find(problem, number string) (Judge, error) {
	var names []string
	for _, j := range All() {
		switch {
		case j.Name() != problem:
			names = append(names, j.Name())
		case number == "":
			return j, nil
		case problem != "marble":
			return nil, errors.New("--judge: only marble has a choice of judges")
		default:
			judge, err := marble.ParseJudge(number)
			if err != nil {
				return nil, fmt.Errorf("--judge: %w", err)
			}
			return marbleRules(judge), nil
		}
	}
	return nil, fmt.Errorf("no problem named %q: choose from %s", problem, strings.Join(names, ", "))
}
