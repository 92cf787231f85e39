package step

import (
	"example.com/hotpath/impl/maze/board"
	"example.com/hotpath/impl/maze/internal/branchfree"
	"example.com/hotpath/impl/variant"
)

// branchless always reads both candidate cells, and turns each "if" into a mask
// of all ones or all zeros. It does more work per runner than direct, but none
// of it is a guess, so the CPU overlaps several runners and throws nothing away.
//
// What remains is the count of instructions, and one missed branch per call,
// at the end of the loop.
type branchless struct{}

func newBranchless(variant.Options) Stepper { return branchless{} }

func (branchless) Step(b board.Board, exit board.Point, runners []board.Point) ([]board.Point, int) {
	kept, steps := 0, 0
	for _, runner := range runners {
		cell := runner.Row*b.Side + runner.Col
		down, right := branchfree.Sign(exit.Row-runner.Row), branchfree.Sign(exit.Col-runner.Col)
		down &= branchfree.MaskIfZero(b.Cells[cell+down*b.Side])
		right &= branchfree.MaskIfZero(b.Cells[cell+right]) & (down&1 - 1)
		runner.Row += down
		runner.Col += right
		steps += (down | right) & 1

		// A runner that has left is written too, and then written over.
		runners[kept] = runner
		kept += branchfree.Sign((runner.Row ^ exit.Row) | (runner.Col ^ exit.Col))
	}
	return runners[:kept], steps
}
