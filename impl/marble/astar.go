package marble

import (
	"example.com/hotpath/impl/marble/board"
	"example.com/hotpath/impl/marble/internal/astar"
	"example.com/hotpath/impl/marble/internal/progress"
	"example.com/hotpath/impl/marble/roll"
	"example.com/hotpath/impl/variant"
)

// aStar tries the most promising state first. The marbles seldom meet, so each one's
// own distance from the hole rules out nearly all of the states that a breadth-first
// search would visit. What remains is the boards on which red needs blue's help.
// internal/astar has the details.
type aStar struct {
	search *astar.Search
}

func newAStar(options variant.Options, memory *board.Memory) Solver {
	return aStar{newAStarSearch(options, memory)}
}

func newAStarSearch(options variant.Options, memory *board.Memory) *astar.Search {
	roller := named(roll.Variants(), "table").New(options)
	return astar.New(roller, memory, &progress.Counter{Report: options.Progress})
}

func (a aStar) Solve(p *Problem) (Answer, error) { return answerBy(a.search.Shortest, p) }

func answerBy(shortest func(g board.Grid, limit int) (astar.Trail, error), p *Problem) (Answer, error) {
	win, err := shortest(p.grid(), p.Judge.maxTilts())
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
