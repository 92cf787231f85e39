package pace

import (
	"bytes"

	"example.com/hotpath/impl/internal/budget"
	"example.com/hotpath/impl/maze/board"
)

// patchSide is the side of the pieces that a clearing is kept in.
const patchSide = 32

// A clearing remembers where the walls are gone. The exit keeps to much the same part
// of the board and wears it bare, and turning a bare square changes nothing.
type clearing struct {
	bare   []bool // by patch, if it is known to be
	across int
}

func patchesAcross(side int) int { return (side + patchSide - 1) / patchSide }

func clearingMemory(side int) int64 { return int64(patchesAcross(side) * patchesAcross(side)) }

func (c *clearing) reset(side int) {
	c.across = patchesAcross(side)
	c.bare = budget.Fit(c.bare, c.across*c.across)
	clear(c.bare)
}

// holds reports whether s has no wall. If it has one, it is taken to be about to turn.
func (c *clearing) holds(b board.Board, s board.Square) bool {
	bottom, right := s.Top+s.Side, s.Left+s.Side
	for top := s.Top / patchSide * patchSide; top < bottom; top += patchSide {
		for left := s.Left / patchSide * patchSide; left < right; left += patchSide {
			known := &c.bare[top/patchSide*c.across+left/patchSide]
			if *known {
				continue
			}
			if !isBare(b, max(top, s.Top), max(left, s.Left), min(top+patchSide, bottom), min(left+patchSide, right)) {
				c.forget(s)
				return false
			}
			*known = isBare(b, top, left, min(top+patchSide, b.Side), min(left+patchSide, b.Side))
		}
	}
	return true
}

func (c *clearing) forget(s board.Square) {
	first, last := s.Left/patchSide, (s.Left+s.Side-1)/patchSide
	for row := s.Top / patchSide; row <= (s.Top+s.Side-1)/patchSide; row++ {
		clear(c.bare[row*c.across+first : row*c.across+last+1])
	}
}

// isBare looks at a piece of one patch, up to but not including bottom and right.
func isBare(b board.Board, top, left, bottom, right int) bool {
	var empty [patchSide]byte
	for row := top; row < bottom; row++ {
		if !bytes.Equal(b.Cells[row*b.Side+left:row*b.Side+right], empty[:right-left]) {
			return false
		}
	}
	return true
}
