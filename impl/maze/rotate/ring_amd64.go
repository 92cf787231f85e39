//go:build !purego

package rotate

import (
	"unsafe"

	"golang.org/x/sys/cpu"

	"example.com/hotpath/impl/maze/board"
	"example.com/hotpath/impl/variant"
)

// ring is inPlace with tiles for cells. Four tiles take one another's places, and one
// of them is always in hand: each row of the next is loaded, and a row of the turned
// one is stored straight over it. So the board is read and written once, where simd
// moves every cell into a buffer that is too large for the first-level cache, and out.
//
// With AVX-512 a tile of 32×32 fits sixteen registers. But it uses half of each of 32
// cache lines in a column, which is slow if they have to come from afar, or compete
// for one set of the cache. So in a large square the piece in hand is a block of
// 128×128, in a buffer that stays in the first-level cache, and the next block is
// fetched meanwhile. Squares that suit neither go to simd, as does what is left over.
//
// What remains is the shuffles, four for every 64 cells in a tile and six in a block,
// and on the largest boards main memory.
type ring struct {
	rest  simd
	slots *blockSlots
}

const (
	ringTile  = 32
	ringBlock = 128

	// Under this side most of a square would be the cross.
	minRingSide = 128

	// A square of this side fills a second-level cache of 1 MiB. Rows that are a
	// multiple of it apart use only four of the first-level cache's 64 sets.
	farSide = 1024
)

func newRing(variant.Options) Rotator {
	x := &cpu.X86
	if !x.HasAVX || !x.HasAVX2 || !x.HasAVX512F || !x.HasAVX512BW || !x.HasAVX512VL || !x.HasAVX512VBMI {
		return newAbsent("AVX-512 VBMI")
	}
	return &ring{rest: simd{blocked{tiler: vectorTiler{}}}}
}

func (r *ring) Memory(boardSide int) int64 {
	if boardSide < farSide {
		return r.rest.Memory(boardSide)
	}
	return r.rest.Memory(boardSide) + int64(unsafe.Sizeof(*r.slots))
}

// Delegate names the variant whose code turns squares up to this side, if not its own.
func (*ring) Delegate(side int) string {
	if side < minRingSide {
		return "simd"
	}
	return ""
}

func (r *ring) Rotate(b board.Board, s board.Square) {
	_ = b.Cells[s.Top*b.Side+s.Left : (s.Top+s.Side-1)*b.Side+s.Left+s.Side] // the bounds check for the assembly
	switch {
	case s.Side >= farSide:
		r.turnBlocks(b, s)
	case s.Side < minRingSide || b.Side%farSide == 0:
		r.rest.Rotate(b, s)
	default:
		r.turnTiles(b, s)
	}
}

func (r *ring) turnTiles(b board.Board, s board.Square) {
	quarter := quarterSide(s, ringTile)
	for row := 0; row < quarter; row += ringTile {
		for col := 0; col < quarter; col += ringTile {
			first, second, third, fourth := ringOf(b, s, row, col, ringTile)
			turnTileRing(&b.Cells[first], &b.Cells[second], &b.Cells[third], &b.Cells[fourth], b.Side, &shuffles)
		}
	}
	r.turnCross(b, s, quarter)
}

// ringOf is pinwheel for a square piece, cut down to where the four start.
func ringOf(b board.Board, s board.Square, row, col, piece int) (first, second, third, fourth int) {
	corner, far := s.Top*b.Side+s.Left, s.Side-piece
	return corner + row*b.Side + col, corner + col*b.Side + far - row, corner + (far-row)*b.Side + far - col, corner + (far-col)*b.Side + row
}

// quarterSide returns the side of the corners of s that whole pieces fill. The cross
// between them is either nothing, or wide enough for simd's tiles.
func quarterSide(s board.Square, piece int) int {
	if s.Side%(2*piece) == 0 {
		return s.Side / 2
	}
	return (s.Side - vectorCells) / (2 * piece) * piece
}

// turnCross turns what lies between the corners: four arms, and the centre.
func (r *ring) turnCross(b board.Board, s board.Square, quarter int) {
	if width := s.Side - 2*quarter; width > 0 {
		r.rest.turnPinwheel(r.rest.prepare(b), b, s, quarter, quarter, quarter+width)
		r.rest.turn(b, board.Square{Top: s.Top + quarter, Left: s.Left + quarter, Side: width})
	}
}

// The block in hand is kept as tiles of 8×8, a cache line each. A spare line to each
// row of them spreads their columns over the cache's sets.
const (
	slotBytes    = 64
	slotsAcross  = ringBlock / 8
	slotRowBytes = (slotsAcross + 1) * slotBytes
)

// Go aligns an array of this size to a cache line.
type blockSlots [slotsAcross * slotRowBytes]byte

// stripRows is the height of the strips that turnBlocks crosses column by column. On a
// wide board each row is a page. Going along one row of blocks would take two of a
// ring's four down a column, through more pages than the TLB holds, each used once.
const stripRows = 4 * ringBlock

func (r *ring) turnBlocks(b board.Board, s board.Square) {
	if r.slots == nil {
		r.slots = new(blockSlots)
	}
	quarter := quarterSide(s, ringBlock)
	for top := 0; top < quarter; top += stripRows {
		bottom := min(top+stripRows, quarter)
		for row, col := top, 0; col < quarter; {
			first, second, third, fourth := ringOf(b, s, row, col, ringBlock)
			if row += ringBlock; row == bottom {
				row, col = top, col+ringBlock
			}
			nextRing, _, _, _ := ringOf(b, s, row, col, ringBlock)

			// A tile that is lifted takes the slot of the one that is dropped in its
			// place. So the tiles never move in the buffer: the way to read it turns.
			origin, down, across := 0, slotRowBytes, slotBytes
			for _, pass := range [...]struct {
				move     blockMove
				at, next int
			}{
				{liftBlock, first, second},
				{exchangeBlock, second, third},
				{exchangeBlock, third, fourth},
				{exchangeBlock, fourth, nextRing},
				{dropBlock, first, nextRing},
			} {
				pass.move(&b.Cells[pass.at], &b.Cells[pass.next], b.Side, &r.slots[origin], down, across, &shuffles)
				origin, down, across = origin+(slotsAcross-1)*down, across, -down
			}
		}
	}
	r.turnCross(b, s, quarter)
}

// turnTileRing moves each tile, turned and weakened, to the place of the next.
//
//go:noescape
func turnTileRing(a, b, c, d *byte, stride int, s *shuffleTables)

// A blockMove passes over a block, and prefetches the next. The tile at (row, col),
// in tiles, has the slot at origin + row*down + col*across.
type blockMove func(block, next *byte, stride int, origin *byte, down, across int, s *shuffleTables)

// liftBlock puts each tile in its slot, turned and weakened.
//
//go:noescape
func liftBlock(block, next *byte, stride int, origin *byte, down, across int, s *shuffleTables)

// dropBlock replaces each tile by the one in its slot.
//
//go:noescape
func dropBlock(block, next *byte, stride int, origin *byte, down, across int, s *shuffleTables)

// exchangeBlock does both.
//
//go:noescape
func exchangeBlock(block, next *byte, stride int, origin *byte, down, across int, s *shuffleTables)

// A pairShuffle makes two vectors of two others. Each byte is an index into those.
type pairShuffle [2][64]byte

// Think of a cell's place in several registers as a number. A round of shuffles swaps
// a bit of the register's part with one of the byte's, and may reorder the bytes too.
type shuffleTables struct {
	finishTile   pairShuffle
	swap4, swap5 pairShuffle // by the bit of the byte's number
	swap5AndTurn pairShuffle // and then turn each vector as a tile of 8×8
}

var shuffles = func() (t shuffleTables) {
	swap := func(bit, register, at int) byte { return byte(at>>bit&1<<6 | at&^(1<<bit) | register<<bit) }
	for register := range 2 {
		for at := range 64 {
			t.swap4[register][at], t.swap5[register][at] = swap(4, register, at), swap(5, register, at)
			t.swap5AndTurn[register][at] = swap(5, register, (7-at%8)*8+at/8)

			// Three rounds of interleaving leave these bits of a cell's old row and
			// column as its index: row 4, row 0, column 4, column 0, and rows 3 to 1.
			row, col0 := ringTile-1-at%ringTile, at/ringTile
			t.finishTile[register][at] = byte(row>>4<<6 | row&1<<5 | register<<4 | col0<<3 | row>>1&7)
		}
	}
	return t
}()
