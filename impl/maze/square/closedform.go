package square

import (
	"math"

	"example.com/hotpath/impl/maze/board"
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

const (
	fieldBits = 20
	fieldMask = 1<<fieldBits - 1
)

func (closedForm) Find(_ int, exit board.Point, runners []board.Point) board.Square {
	best := int64(math.MaxInt64)
	for _, runner := range runners {
		bottom, right := max(runner.Row, exit.Row), max(runner.Col, exit.Col)
		distance := max(bottom-min(runner.Row, exit.Row), right-min(runner.Col, exit.Col))
		top, left := max(bottom-distance, 0), max(right-distance, 0)
		best = min(best, int64(distance)<<(2*fieldBits)|int64(top)<<fieldBits|int64(left))
	}
	return board.Square{
		Side: int(best>>(2*fieldBits)) + 1,
		Top:  int(best >> fieldBits & fieldMask),
		Left: int(best & fieldMask),
	}
}
