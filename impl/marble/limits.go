package marble

import (
	"example.com/hotpath/impl/marble/board"
	"example.com/hotpath/impl/variant"
)

// budgeted keeps a solver's buffers from one board to the next, but never lets
// them be the reason for a decline.
type budgeted struct {
	options variant.Options
	build   func(*board.Memory) Solver
	memory  *board.Memory
	solver  Solver
}

func withinBudget(options variant.Options, build func(*board.Memory) Solver) Solver {
	b := &budgeted{options: options, build: build}
	b.renew()
	return b
}

func (b *budgeted) renew() {
	b.memory = board.NewMemory(b.options)
	b.solver = b.build(b.memory)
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

// progressInterval is how many states a search expands between reports.
const progressInterval = 1 << 16

// progress counts the states that a search has expanded. How many there will be
// is not known in advance.
type progress struct {
	report         func(done, total int64)
	done, reported int64
}

func (p *progress) reset() { p.done, p.reported = 0, 0 }

func (p *progress) advance(states int) {
	p.done += int64(states)
	if p.done-p.reported >= progressInterval && p.report != nil {
		p.reported = p.done
		p.report(p.done, 0)
	}
}
