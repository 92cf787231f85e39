// Package problems serves the built-in problems: it answers files of their cases
// for `hotpath solve`, and describes their solvers and comparisons for `hotpath list`.
package problems

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"example.com/hotpath/impl/marble"
	"example.com/hotpath/impl/maze"
	"example.com/hotpath/impl/outline"
	"example.com/hotpath/impl/variant"
)

// A Problem is one of the built-in problems.
type Problem struct {
	Name    string   `json:"name"`
	Solvers []string `json:"solvers"`

	// prepare checks a request before any input is read.
	prepare func(Request, *progress) (job, error)
}

// All lists the built-in problems.
func All() []Problem {
	return []Problem{
		define("maze", maze.Solvers(), unjudged(maze.Parse)),
		define("marble", marble.Solvers(), marbleParser),
		define("outline", outline.Solvers(), unjudged(outline.Parse)),
	}
}

func find(name string) (Problem, error) {
	var names []string
	for _, p := range All() {
		if p.Name == name {
			return p, nil
		}
		names = append(names, p.Name)
	}
	return Problem{}, fmt.Errorf("no problem named %q: choose from %s", name, strings.Join(names, ", "))
}

// A parser reads a file of one problem's cases.
type parser[Case any] func(name string, r io.Reader) ([]Case, error)

// A solver is the Solver of any of the problems.
type solver[Case, Answer any] interface {
	Solve(*Case) (Answer, error)
}

// define hides a problem's types behind the job that it prepares.
func define[Case any, Answer fmt.Stringer, S solver[Case, Answer]](
	name string, solvers []variant.Variant[S], parserFor func(judge string) (parser[Case], error),
) Problem {
	problem := Problem{Name: name}
	for _, s := range solvers {
		problem.Solvers = append(problem.Solvers, s.Name)
	}
	problem.prepare = func(req Request, status *progress) (job, error) {
		chosen, err := variant.Find(solvers, req.Solver)
		if err != nil {
			return nil, fmt.Errorf("--impl: %w", err)
		}
		parse, err := parserFor(req.Judge)
		if err != nil {
			return nil, fmt.Errorf("--judge: %w", err)
		}
		return newJob(parse, chosen, req.MaxMemory, status), nil
	}
	return problem
}

// unjudged is the choice of parser for a problem that has only one judge.
func unjudged[Case any](parse parser[Case]) func(string) (parser[Case], error) {
	return func(judge string) (parser[Case], error) {
		if judge != "" {
			return nil, errors.New("only marble has a choice of judges")
		}
		return parse, nil
	}
}

func marbleParser(number string) (parser[marble.Problem], error) {
	if number == "" {
		return marble.Parse, nil
	}
	judge, err := marble.ParseJudge(number)
	if err != nil {
		return nil, err
	}
	return func(name string, r io.Reader) ([]marble.Problem, error) {
		cases, err := marble.Parse(name, r)
		for i := range cases {
			cases[i].Judge = judge
		}
		return cases, err
	}, nil
}
