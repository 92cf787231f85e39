package marble

import (
	"example.com/hotpath/impl/marble/board"
	"example.com/hotpath/impl/variant"
)

// budgeted keeps a solver's buffers from one board to the next, but never lets
// them be the reason for a decline.
type budgeted struct {
	options variant.Options
	build   builder
	memory  *board.Memory
	solver  Solver
}

func withinBudget(options variant.Options, build builder) Solver {
	b := &budgeted{options: options, build: build, memory: board.NewMemory(options)}
	b.renew()
	return b
}

func (b *budgeted) renew() {
	b.memory.DiscardAll()
	b.solver = b.build(b.options, b.memory)
}

func (b *budgeted) Solve(p *Problem) (Answer, error) {
	for {
		fresh := b.memory.Held() == 0
		answer, err := b.solver.Solve(p)
		if err == nil {
			return answer, nil
		}
		b.renew()
		if fresh {
			return Answer{}, err
		}
	}
}
