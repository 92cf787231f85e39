package rotate

import "example.com/hotpath/impl/maze/board"

// A block is a rectangle of the board, small enough to stay in the cache.
type block struct {
	cells         []byte // from its top left corner to the end of the board
	stride        int
	height, width int
}

// A tiler moves blocks in bands of square tiles. A block is at least a tile each
// way. Where its size is no multiple of a tile, the last tile or band overlaps the
// one before, which does no harm: both write the same cells from the same source.
type tiler interface {
	blocking(boardSide int) blocking

	// lift reads a band of a block into a buffer, in whatever layout suits drop.
	// Its bands count from the bottom.
	lift(buffer []byte, from block, band int)

	// drop writes a band of a whole lifted block, turned and weakened, to a block
	// whose height is the other's width. Its bands count from the top.
	drop(to block, buffer []byte, band int)
}

// blocked turns a square of any size in place, as inPlace does, but its cycles
// of four are of blocks, staged through two buffers. Every access to the board
// then runs along rows and uses whole cache lines at once, so it does not matter
// that the lines of a column evict one another.
type blocked struct {
	tiler
	held, next []byte
}

// A blocking is the sizes that a tiler works in.
type blocking struct {
	tileSide  int
	tileBytes int // what a tile takes in a buffer
	blockSide int // a multiple of tileSide
}

// bufferBytes returns the size of a buffer for squares up to the given side.
func (g blocking) bufferBytes(side int) int {
	tiles := g.tiles(min(side, g.blockSide+g.tileSide))
	return tiles * tiles * g.tileBytes
}

func (g blocking) tiles(length int) int { return (length + g.tileSide - 1) / g.tileSide }

// cut returns the length of the next block along an edge with so much left. It
// takes with it a remainder that is shorter than a tile.
func (g blocking) cut(left int) int {
	if left < g.blockSide+g.tileSide {
		return left
	}
	return g.blockSide
}

func (r *blocked) Memory(boardSide int) int64 {
	return 2 * int64(r.blocking(boardSide).bufferBytes(boardSide))
}

// pinwheel returns a block of s, whose corner is given from that of s, and the three
// places that quarter turns take it to.
func pinwheel(b board.Board, s board.Square, row, col, height, width int) [4]block {
	at := func(row, col, height, width int) block {
		return block{b.Cells[(s.Top+row)*b.Side+s.Left+col:], b.Side, height, width}
	}
	farRow, farCol := s.Side-row-height, s.Side-col-width
	return [4]block{
		at(row, col, height, width), at(col, farRow, width, height),
		at(farRow, farCol, height, width), at(farCol, row, width, height),
	}
}

// prepare returns the blocking for a board, and sizes the buffers for it.
func (r *blocked) prepare(b board.Board) blocking {
	g := r.blocking(b.Side)
	if size := g.bufferBytes(b.Side); len(r.held) < size {
		r.held, r.next = make([]byte, size), make([]byte, size)
	}
	return g
}

// turn rotates a square that is at least a tile wide.
func (r *blocked) turn(b board.Board, s board.Square) {
	g := r.prepare(b)
	if g.cut(s.Side) == s.Side {
		whole := block{b.Cells[s.Top*b.Side+s.Left:], b.Side, s.Side, s.Side}
		r.liftAll(g, r.held, whole)
		r.dropAll(g, whole, r.held)
		return
	}

	// Four rectangles make a pinwheel, round one centre cell if the side is odd.
	rows, cols := s.Side/2, (s.Side+1)/2
	r.turnPinwheel(g, b, s, rows, 0, cols)
	if rows != cols {
		centre := &b.Cells[(s.Top+rows)*b.Side+s.Left+rows]
		*centre = weakened(*centre)
	}
}

// turnPinwheel turns the first rows of s, from column left to just before right,
// and the three rectangles that they change places with.
func (r *blocked) turnPinwheel(g blocking, b board.Board, s board.Square, rows, left, right int) {
	for row := 0; row < rows; row += g.cut(rows - row) {
		for col := left; col < right; col += g.cut(right - col) {
			r.cycle(g, pinwheel(b, s, row, col, g.cut(rows-row), g.cut(right-col)))
		}
	}
}

// cycle moves each block to the place of the next, and the last to the first's.
func (r *blocked) cycle(g blocking, blocks [4]block) {
	held, next := r.held, r.next
	r.liftAll(g, held, blocks[0])
	for _, b := range blocks[1:] {
		r.exchange(g, b, next, held)
		held, next = next, held
	}
	r.dropAll(g, blocks[0], held)
}

// exchange lifts a block into one buffer and drops another in its place. It writes
// each band as soon as its rows have been read, while they are still in the cache.
func (r *blocked) exchange(g blocking, b block, lifted, dropped []byte) {
	last := g.tiles(b.height) - 1
	unwritten := last
	for band := range last {
		r.lift(lifted, b, band)
		toRead := max(b.height-(band+1)*g.tileSide, g.tileSide) // rows, from the top
		for ; min(unwritten*g.tileSide, b.height-g.tileSide) >= toRead; unwritten-- {
			r.drop(b, dropped, unwritten)
		}
	}
	r.lift(lifted, b, last)
	for ; unwritten >= 0; unwritten-- {
		r.drop(b, dropped, unwritten)
	}
}

func (r *blocked) liftAll(g blocking, buffer []byte, from block) {
	for band := range g.tiles(from.height) {
		r.lift(buffer, from, band)
	}
}

func (r *blocked) dropAll(g blocking, to block, buffer []byte) {
	for band := range g.tiles(to.height) {
		r.drop(to, buffer, band)
	}
}
