package rotate

import (
	"example.com/hotpath/impl/maze/board"
	"example.com/hotpath/impl/variant"
)

// byCopy is the usual way: write each cell to its new place in a second board,
// so that nothing is overwritten before it is read, and copy the square back.
//
// A small square pays to allocate, clear and collect a whole board. A large one
// pays for writing down columns, which touches a new cache line for every cell.
type byCopy struct{}

func newCopy(variant.Options) Rotator { return byCopy{} }

func (byCopy) Memory(boardSide int) int64 { return int64(boardSide) * int64(boardSide) }

func (byCopy) Rotate(b board.Board, s board.Square) {
	turned := make([]byte, len(b.Cells))
	corner := s.Top*b.Side + s.Left
	for row := range s.Side {
		to := corner + s.Side - 1 - row
		for _, cell := range b.Cells[corner+row*b.Side:][:s.Side] {
			turned[to] = weakened(cell)
			to += b.Side
		}
	}
	for row := range s.Side {
		start := corner + row*b.Side
		copy(b.Cells[start:start+s.Side], turned[start:])
	}
}
