package marble

import (
	"example.com/hotpath/impl/marble/board"
	"example.com/hotpath/impl/marble/internal/astar"
	"example.com/hotpath/impl/variant"
)

// twoWay is aStar, but where red needs blue's help it also undoes tilts from the few
// collisions that could be the last. That search often dies out, which proves the board
// unsolvable at once. What remains is the visited set's cache misses. internal/astar
// has the details.
type twoWay struct {
	search *astar.TwoWay
}

func newTwoWay(options variant.Options, memory *board.Memory) Solver {
	return twoWay{astar.NewTwoWay(newAStarSearch(options, memory))}
}

func (t twoWay) Solve(p *Problem) (Answer, error) { return answerBy(t.search.Shortest, p) }
