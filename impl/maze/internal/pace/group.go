package pace

import (
	"encoding/binary"

	"example.com/hotpath/impl/maze/board"
)

// A group is runners that have met on one cell, and so never part. Four of them fit
// a cache line.
type group struct {
	view      view
	top, left int16  // of the view, on the board
	size      uint16 // in runners
	at        uint8  // its own bit of the view, never on the rim between turns
	flags     flags
}

type flags uint8

const (
	awake     flags = 1 << iota
	moved           // since it woke
	viewMoved       // since it was put on the lists
	onRowList
	onColList

	onLists = onRowList | onColList
)

func (g *group) point() board.Point {
	return board.Point{Row: int(g.top) + int(g.at/viewSide), Col: int(g.left) + int(g.at%viewSide)}
}

// moveTo puts the group on a cell, in the middle of a new view.
func (g *group) moveTo(b board.Board, p board.Point) {
	top, left := p.Row-middle, p.Col-middle
	g.view, g.top, g.left, g.at = look(b, top, left), int16(top), int16(left), middle*viewSide+middle
	g.flags |= viewMoved
}

// The bits of a group's neighbours, in its view from the cell above it onwards.
const (
	aboveAndBelow view = 1 | 1<<(2*viewSide)
	eitherSide    view = 1<<(viewSide-1) | 1<<(viewSide+1)
)

// needs returns the lists that a sleeping group must be on.
func (g *group) needs() flags {
	around := g.view >> ((g.at - viewSide) % 64)
	var lists flags
	if around&aboveAndBelow != 0 {
		lists = onRowList
	}
	if around&eitherSide != 0 {
		lists |= onColList
	}
	return lists
}

// A view has a bit for each empty cell of an 8×8 piece of the board, row after row.
// The bits of cells off the board mean nothing: no runner wants to go there.
type view uint64

const (
	viewSide = 8
	middle   = 3

	// From its rim a runner cannot see all four neighbours.
	rim view = 0xff_81_81_81_81_81_81_ff
)

func (v view) bit(i int) int { return int(v >> (i & 63) & 1) }

// look returns the view with the given corner.
func look(b board.Board, top, left int) (v view) {
	for row := range viewSide {
		var cells uint64
		if start := (top+row)*b.Side + left; start >= 0 && start+viewSide <= len(b.Cells) {
			cells = binary.LittleEndian.Uint64(b.Cells[start:])
		} else {
			for i := max(start, 0); i < min(start+viewSide, len(b.Cells)); i++ {
				cells |= uint64(b.Cells[i]) << (8 * (i - start))
			}
		}
		// Adding 127 sets the top bit of each wall's byte, and the product gathers those.
		const ones, gather = 0x0101010101010101, 0x0002040810204081
		v = v>>viewSide | view(^(cells+127*ones)&(128*ones)*gather>>56<<56)
	}
	return v
}
