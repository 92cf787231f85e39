package rotate

import (
	"example.com/hotpath/impl/maze/board"
	"example.com/hotpath/impl/variant"
)

// inPlace uses the fact that four quarter turns bring a cell home: the cells
// fall into cycles of four, and a cycle fits in registers. Each cell is read
// once and written once, ring by ring, with no buffer.
//
// What remains is that it moves a byte at a time, and that two of the four
// cursors walk columns. Where the board's side is a power of two, a column's
// cache lines compete for the same few places in the cache.
type inPlace struct{}

func newInPlace(variant.Options) Rotator { return inPlace{} }

func (inPlace) Memory(int) int64 { return 0 }

func (inPlace) Rotate(b board.Board, s board.Square) {
	cells, stride := b.Cells, b.Side
	corner := s.Top*stride + s.Left
	span := s.Side - 1
	for ; span > 0; span, corner = span-2, corner+stride+1 {
		right, bottom, left := corner+span, corner+span*stride+span, corner+span*stride
		for top := corner; top < corner+span; top++ {
			cells[top], cells[right], cells[bottom], cells[left] =
				weakened(cells[left]), weakened(cells[top]), weakened(cells[right]), weakened(cells[bottom])
			right, bottom, left = right+stride, bottom-1, left-stride
		}
	}
	if span == 0 {
		cells[corner] = weakened(cells[corner])
	}
}
