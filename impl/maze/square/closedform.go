package square

import (
	"example.com/hotpath/impl/maze/board"
	"example.com/hotpath/impl/maze/internal/branchfree"
	"example.com/hotpath/impl/variant"
)

// closedForm works each runner's best square out instead of searching for it.
// The side is one more than the runner's Chebyshev distance from the exit, and
// the square goes as far up and left as it can while it still holds both.
//
// With side, top and left packed into one integer, the tie-break is a plain
// minimum, which compiles to a conditional move. What remains is a visit to
// every runner, however far away.
type closedForm struct{}

func newClosedForm(variant.Options) Finder { return closedForm{} }

func (closedForm) Find(_ int, exit board.Point, runners []board.Point) board.Square {
	best := branchfree.NoKey
	for _, runner := range runners {
		best = min(best, branchfree.KeyOf(exit, runner))
	}
	return best.Square()
}
