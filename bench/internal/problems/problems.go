package problems

import (
	"bytes"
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

// A job reads a file of cases and returns the judge's output for them all.
type job func(name string, r io.Reader) ([]byte, error)

// Problems lists the built-in problems.
func Problems() []Problem {
	return []Problem{
		define("maze", maze.Solvers(), unjudged(maze.Parse)),
		define("marble", marble.Solvers(), marbleParser),
		define("outline", outline.Solvers(), unjudged(outline.Parse)),
	}
}

func find(name string) (Problem, error) {
	var names []string
	for _, p := range Problems() {
		if p.Name == name {
			return p, nil
		}
		names = append(names, p.Name)
	}
	return Problem{}, fmt.Errorf("no problem named %q: choose from %s", name, strings.Join(names, ", "))
}

type (
	parser[Case any]         func(name string, r io.Reader) ([]Case, error)
	solver[Case, Answer any] interface {
		Solve(*Case) (Answer, error)
	}
)

func define[Case any, Answer fmt.Stringer, S solver[Case, Answer]](
	name string, solvers []variant.Variant[S], parserFor func(judge string) (parser[Case], error),
) Problem {
	problem := Problem{Name: name}
	for _, s := range solvers {
		problem.Solvers = append(problem.Solvers, s.Name)
	}
	problem.prepare = func(req Request, progress *progress) (job, error) {
		chosen, err := variant.Find(solvers, req.Solver)
		if err != nil {
			return nil, fmt.Errorf("--impl: %w", err)
		}
		parse, err := parserFor(req.Judge)
		if err != nil {
			return nil, fmt.Errorf("--judge: %w", err)
		}
		options := variant.Options{MaxMemory: req.MaxMemory, Progress: progress.advance}
		instance := chosen.New(options)
		return func(file string, r io.Reader) ([]byte, error) {
			cases, err := parse(file, r)
			if err != nil {
				return nil, err
			}
			defer limitGrowth(options.Budget())()
			var out bytes.Buffer
			for i := range cases {
				progress.startCase(i+1, len(cases))
				answer, err := instance.Solve(&cases[i])
				if err != nil {
					return nil, fmt.Errorf("%s: %s declines case %d: %w", file, chosen.Name, i+1, err)
				}
				fmt.Fprintln(&out, answer)
			}
			return out.Bytes(), nil
		}, nil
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
