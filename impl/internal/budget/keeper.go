package budget

import "example.com/hotpath/impl/variant"

// A Solver is that of any of the problems.
type Solver[Problem, Answer any] interface {
	Solve(*Problem) (Answer, error)
}

// A Keeper is a Solver that keeps another's buffers from one problem to the next.
// After a decline it builds that solver anew, and tries again if it held any.
type Keeper[Problem, Answer any] struct {
	account *Account
	build   func() Solver[Problem, Answer]
	solver  Solver[Problem, Answer]
}

// Keep returns a Keeper of the solvers that build makes, which must claim nothing
// until they solve.
func Keep[Problem, Answer any, S Solver[Problem, Answer]](options variant.Options, build func(variant.Options, *Account) S) *Keeper[Problem, Answer] {
	k := &Keeper[Problem, Answer]{account: NewAccount(options)}
	k.build = func() Solver[Problem, Answer] { return build(options, k.account) }
	k.solver = k.build()
	return k
}

// Solve declines only what a new solver would.
func (k *Keeper[Problem, Answer]) Solve(p *Problem) (Answer, error) {
	for {
		fresh := k.account.Held() == 0
		answer, err := k.solver.Solve(p)
		if err == nil {
			return answer, nil
		}
		k.account.DiscardAll()
		k.solver = k.build()
		if fresh {
			return answer, err
		}
	}
}

// Delegate names the variant whose code the kept solver runs on p, if that solver
// has such a method. Otherwise it returns "".
func (k *Keeper[Problem, Answer]) Delegate(p *Problem) string {
	if d, ok := k.solver.(interface{ Delegate(*Problem) string }); ok {
		return d.Delegate(p)
	}
	return ""
}
