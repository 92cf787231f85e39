package suite

import (
	"errors"
	"io"
	"os"

	"example.com/hotpath/bench"
	"example.com/hotpath/impl/variant"
)

// poolSize is the number of cases in a judge-size workload: too many for the
// branch predictor to learn.
const poolSize = 4096

// options returns the limits of this run.
func options() variant.Options { return variant.Options{MaxMemory: bench.MaxMemory()} }

// adapt turns a package's list of variants into the library's. The bind function
// makes the timed call from a fresh instance.
func adapt[T, In, Out any](variants []variant.Variant[T], bind func(T) func(In) Out) []bench.Variant[In, Out] {
	adapted := make([]bench.Variant[In, Out], len(variants))
	for i, v := range variants {
		adapted[i] = bench.Variant[In, Out]{
			Name: v.Name,
			Idea: v.Idea,
			New:  func() func(In) Out { return bind(v.New(options())) },
		}
	}
	return adapted
}

// A solver is the Solver of any of the problems.
type solver[Problem, Answer any] interface {
	Solve(*Problem) (Answer, error)
}

// adaptSolvers is adapt for whole solvers. If tooSlow is not nil it is asked
// first, so that a solver can be spared a case that would take it minutes.
func adaptSolvers[Problem, Answer any, S solver[Problem, Answer]](
	solvers []variant.Variant[S], tooSlow func(name string, p *Problem) error,
) []bench.Variant[*Problem, Answer] {
	adapted := adapt(solvers, func(s S) func(*Problem) Answer {
		solve := s.Solve
		return func(p *Problem) Answer {
			answer, err := solve(p)
			if err != nil {
				panic(err) // not a decline, as Decline has tried p; the check shows the case
			}
			return answer
		}
	})
	for i, v := range solvers {
		adapted[i].Decline = func(p *Problem) error {
			if tooSlow != nil {
				if err := tooSlow(v.Name, p); err != nil {
					return err
				}
			}
			return declineByTrial[Problem, Answer](v.New(options()), p)
		}
	}
	return adapted
}

// declineByTrial solves p, as only that tells whether a search fits the budget.
func declineByTrial[Problem, Answer any](s solver[Problem, Answer], p *Problem) error {
	defer func() { _ = recover() }() // the check meets the panic again, and shows the case
	_, err := s.Solve(p)
	if declined, ok := errors.AsType[*variant.DeclinedError](err); ok {
		return declined
	}
	return nil
}

// casesFile is the workload of the user's own cases, given with --input.
func casesFile[Problem any](parse func(name string, r io.Reader) ([]Problem, error)) bench.Workload[*Problem] {
	return bench.File(func(path string) ([]*Problem, error) {
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		problems, err := parse(path, file)
		return pointersTo(problems), err
	})
}

func pointersTo[T any](values []T) []*T {
	pointers := make([]*T, len(values))
	for i := range values {
		pointers[i] = &values[i]
	}
	return pointers
}
