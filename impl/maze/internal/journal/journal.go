// Package journal puts off turning the board, perhaps for good.
//
// A few runners on a wide board make squares of millions of cells, of which they
// then look at a handful. So a turn is only written down, and to read a cell is to
// follow it back through the journal to where it began, counting the turns it took
// part in. After nine of them any wall is gone, so near the exit, where every
// square lies, the search is soon over.
//
// Elsewhere it can skip most of the journal: squares wander slowly, so each page of
// entries notes the rectangle that they lie within.
//
// What remains is that every cell read costs a search. Once the searches have cost as
// much as the turns would, the turns are made and the journal starts afresh, so
// putting them off costs at worst about double.
package journal

import (
	"unsafe"

	"example.com/hotpath/impl/maze/board"
	"example.com/hotpath/impl/maze/rotate"
)

const (
	// The journal has as many pages as the board has rows. A runner needs a turn or
	// two per cell to cross it, so that is room for dozens to do so, one by one.
	pageEntries = 64

	// A turn costs as much as reading turnOverhead entries, and one more for every
	// cellsPerEntry cells.
	turnOverhead  = 16
	cellsPerEntry = 16
)

// An entry is a board.Square, made small because the journal is read often.
type entry struct {
	top, left, side int16
}

func (e entry) square() board.Square {
	return board.Square{Top: int(e.top), Left: int(e.left), Side: int(e.side)}
}

type page struct {
	entries [pageEntries]entry
	used    int
}

// An extent is a rectangle round the squares of a page, its ends included.
type extent struct {
	top, left, bottom, right int16
}

func (e extent) contains(p board.Point) bool {
	return (p.Row-int(e.top))|(p.Col-int(e.left))|(int(e.bottom)-p.Row)|(int(e.right)-p.Col) >= 0
}

// A Journal is the turns that a board has still to make. Set Rotator, and Reset it.
type Journal struct {
	Rotator rotate.Rotator

	pages   []page
	extents []extent // by page
	saved   int64    // by the turns not made, less the reading since, in entries read
}

// Memory returns the bytes that a Journal holds, apart from its Rotator's.
func Memory(boardSide int) int64 {
	return int64(boardSide) * int64(unsafe.Sizeof(page{})+unsafe.Sizeof(extent{}))
}

// Reset empties the journal, for a new board.
func (j *Journal) Reset(boardSide int) {
	if len(j.pages) < boardSide {
		j.pages, j.extents = make([]page, boardSide), make([]extent, boardSide)
	}
	j.extents, j.saved = j.extents[:0], 0
}

// Turn has the effect on Empty that rotating the square would.
func (j *Journal) Turn(b board.Board, s board.Square) {
	pageFull := len(j.extents) == 0 || j.pages[len(j.extents)-1].used == pageEntries
	if j.saved < 0 || pageFull && len(j.extents) == len(j.pages) {
		j.catchUp(b)
		pageFull = true
	}
	top, left, side := int16(s.Top), int16(s.Left), int16(s.Side)
	bottom, right := top+side-1, left+side-1
	if pageFull {
		j.pages[len(j.extents)].used = 0
		j.extents = append(j.extents, extent{top, left, bottom, right})
	}
	last, e := &j.pages[len(j.extents)-1], &j.extents[len(j.extents)-1]
	last.entries[last.used] = entry{top, left, side}
	last.used++
	*e = extent{min(e.top, top), min(e.left, left), max(e.bottom, bottom), max(e.right, right)}
	j.saved += int64(turnOverhead + s.Side*s.Side/cellsPerEntry)
}

// catchUp makes the turns, and empties the journal.
func (j *Journal) catchUp(b board.Board) {
	for i := range j.extents {
		for _, e := range j.pages[i].entries[:j.pages[i].used] {
			j.Rotator.Rotate(b, e.square())
		}
	}
	j.Reset(b.Side)
}

// Empty reports whether the cell at p would have no wall, had every turn been made.
func (j *Journal) Empty(b board.Board, p board.Point) bool {
	turns := 0
	for i := len(j.extents) - 1; i >= 0; i-- {
		if !j.extents[i].contains(p) {
			continue
		}
		entries := j.pages[i].entries[:j.pages[i].used]
		for k := len(entries) - 1; k >= 0; k-- {
			if s := entries[k].square(); s.Contains(p) {
				p = board.Point{Row: s.Top + s.Side - 1 - (p.Col - s.Left), Col: s.Left + p.Row - s.Top}
				if turns++; turns == board.MaxStrength {
					j.saved -= int64(len(j.extents) - i + len(entries) - k)
					return true
				}
			}
		}
		j.saved -= int64(len(entries))
	}
	j.saved -= int64(len(j.extents))
	return int(b.Cells[p.Row*b.Side+p.Col]) <= turns
}
