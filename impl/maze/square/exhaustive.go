package square

import (
	"slices"

	"example.com/hotpath/impl/maze/board"
	"example.com/hotpath/impl/variant"
)

// exhaustive tries the squares in the order of the tie-break, so that the first
// to hold the exit and a runner is the answer.
//
// It looks at the runners only where the exit is inside, and the test for that
// is cheap and predictable. But there are about N² squares of each side, and
// nearly all are far from the exit.
type exhaustive struct{}

func newExhaustive(variant.Options) Finder { return exhaustive{} }

func (exhaustive) Find(boardSide int, exit board.Point, runners []board.Point) board.Square {
	for side := 2; side < boardSide; side++ {
		for top := 0; top+side <= boardSide; top++ {
			for left := 0; left+side <= boardSide; left++ {
				s := board.Square{Top: top, Left: left, Side: side}
				if s.Contains(exit) && slices.ContainsFunc(runners, s.Contains) {
					return s
				}
			}
		}
	}
	return board.Square{Side: boardSide}
}
