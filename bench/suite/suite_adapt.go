package suite

import (
	"errors"
	"sync"

	"example.com/hotpath/bench"
	"example.com/hotpath/impl/variant"
)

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

// A delegator is a solver that hands some problems to the code of another
// variant. It returns that variant's name, or "".
type delegator[Problem any] interface {
	Delegate(*Problem) string
}

// adaptSolvers is adapt for whole solvers. If tooSlow is not nil it is asked
// first, so that a solver can decline a case that would take it minutes.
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
		// One instance serves a whole pool's questions. The collector takes it
		// afterwards, so that its buffers do not slow the timed calls.
		spares := sync.Pool{New: func() any { return v.New(options()) }}
		adapted[i].Decline = func(p *Problem) error {
			if tooSlow != nil {
				if err := tooSlow(v.Name, p); err != nil {
					return err
				}
			}
			defer func() { _ = recover() }() // the check meets the panic again, and shows the case
			spare := spares.Get().(S)
			_, err := spare.Solve(p) // only this tells whether a search fits the budget
			spares.Put(spare)
			if declined, ok := errors.AsType[*variant.DeclinedError](err); ok {
				return declined
			}
			return nil
		}
		adapted[i].Delegate = func(p *Problem) string {
			spare := spares.Get()
			defer spares.Put(spare)
			if d, ok := spare.(delegator[Problem]); ok {
				return d.Delegate(p)
			}
			return ""
		}
	}
	return adapted
}
