package step

import (
	"cmp"

	"example.com/hotpath/impl/maze/board"
	"example.com/hotpath/impl/variant"
)

// direct sees that only two cells can be nearer to the exit, one vertical and
// one horizontal, that both are on the board, and that the rule already ranks
// them. So it needs no distances and no queue.
//
// What remains is branches that depend on the walls, which the CPU cannot
// predict: each miss costs more than the rest of a runner's step.
type direct struct{}

func newDirect(variant.Options) Stepper { return direct{} }

func (direct) Step(b board.Board, exit board.Point, runners []board.Point) ([]board.Point, int) {
	remaining, steps := runners[:0], 0
	for _, runner := range runners {
		vertical := board.Point{Row: runner.Row + cmp.Compare(exit.Row, runner.Row), Col: runner.Col}
		horizontal := board.Point{Row: runner.Row, Col: runner.Col + cmp.Compare(exit.Col, runner.Col)}
		switch {
		case runner.Row != exit.Row && b.Empty(vertical):
			runner = vertical
			steps++
		case runner.Col != exit.Col && b.Empty(horizontal):
			runner = horizontal
			steps++
		}
		if runner != exit {
			remaining = append(remaining, runner)
		}
	}
	return remaining, steps
}
