package rotate

import (
	"example.com/hotpath/impl/maze/board"
	"example.com/hotpath/impl/variant"
)

// scratch is byCopy with a buffer that is kept, and only as large as the square.
// Nothing is allocated or cleared, and a small square stays in the cache.
//
// What remains is that each cell moves twice, and the first time alone.
type scratch struct {
	turned []byte
}

func newScratch(variant.Options) Rotator { return &scratch{} }

func (*scratch) Memory(boardSide int) int64 { return int64(boardSide) * int64(boardSide) }

func (r *scratch) Rotate(b board.Board, s board.Square) {
	if len(r.turned) < s.Side*s.Side {
		r.turned = make([]byte, s.Side*s.Side)
	}
	turned := r.turned
	corner := s.Top*b.Side + s.Left
	for row := range s.Side {
		to := s.Side - 1 - row
		for _, cell := range b.Cells[corner+row*b.Side:][:s.Side] {
			turned[to] = weakened(cell)
			to += s.Side
		}
	}
	for row := range s.Side {
		copy(b.Cells[corner+row*b.Side:][:s.Side], turned[row*s.Side:])
	}
}
