package marble

import (
	"example.com/hotpath/impl/marble/board"
	"example.com/hotpath/impl/marble/internal/astar"
	"example.com/hotpath/impl/marble/internal/progress"
	"example.com/hotpath/impl/marble/roll"
	"example.com/hotpath/impl/variant"
)

// largeSolver runs one of the searches for large boards, which internal/astar
// explains.
type largeSolver struct {
	shortest func(g board.Grid, limit int) (astar.Trail, error)
}

func newAStar(options variant.Options, memory *board.Memory) Solver {
	return largeSolver{newSearch(options, memory).Shortest}
}

func newTwoWay(options variant.Options, memory *board.Memory) Solver {
	return largeSolver{astar.NewTwoWay(newSearch(options, memory)).Shortest}
}

func newSearch(options variant.Options, memory *board.Memory) *astar.Search {
	roller := named(roll.Variants(), "table").New(options)
	return astar.New(roller, memory, &progress.Counter{Report: options.Progress})
}

func (l largeSolver) Solve(p *Problem) (Answer, error) {
	win, err := l.shortest(p.grid(), p.Judge.maxTilts())
	if err != nil {
		return Answer{}, err
	}
	if win.Tilts == 0 {
		return Answer{Judge: p.Judge, Tilts: Unsolved}, nil
	}
	answer := Answer{Judge: p.Judge, Tilts: int(win.Tilts)}
	if p.Judge == Judge15644 {
		answer.path = win.Path
	}
	return answer, nil
}
