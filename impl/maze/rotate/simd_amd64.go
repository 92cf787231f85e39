//go:build !purego

package rotate

import (
	"golang.org/x/sys/cpu"

	"example.com/hotpath/impl/maze/board"
	"example.com/hotpath/impl/variant"
)

// simd transposes with the vector unit's interleaving instructions, and weakens
// 32 cells with one saturating subtraction.
//
// A transposition wants many rows at once, but at a power-of-two stride the
// first-level cache holds only eight rows' lines. So it is split in two. On the
// way into the buffer, four rows are interleaved by bytes and words; on the way
// out, by doublewords and quadwords, which yields four finished rows. Neither
// half touches more than four rows of the board at a time.
//
// What remains is the memory system: each cell is loaded and stored twice, and
// on the largest boards every row of a block is on a page of its own.
type simd struct {
	blocked
}

const (
	vectorCells = 32

	// A cache line of padding spreads the tiles over the cache's sets.
	vectorTileBytes = vectorCells*vectorCells + 64
)

func newSIMD(variant.Options) Rotator {
	if !cpu.X86.HasAVX || !cpu.X86.HasAVX2 {
		return newAbsent("AVX2")
	}
	return &simd{blocked{tiler: vectorTiler{}}}
}

func (r *simd) Rotate(b board.Board, s board.Square) {
	// Slicing up to the last cell is the bounds check for the assembly.
	corner := s.Top*b.Side + s.Left
	lastRow := corner + (s.Side-1)*b.Side
	cells := b.Cells[corner : lastRow+s.Side]
	switch {
	case s.Side >= vectorCells:
		r.turn(b, s)
	case s.Side >= wordCells:
		turnTiles(&cells[0], b.Side, s.Side)
	case lastRow+wordCells <= len(b.Cells):
		turnPartTile(&cells[0], b.Side, s.Side)
	default:
		inPlace{}.Rotate(b, s)
	}
}

// vectorTiler keeps the tiles of a block in the buffer half transposed, those
// of the bottom rows first.
type vectorTiler struct{}

// blocking picks the size of a block. Small ones keep the buffers in the cache, but
// main memory serves long rows faster. Once each row is on a page of its own, longer
// ones still pay, by needing fewer pages looked up.
func (vectorTiler) blocking(boardSide int) blocking {
	g := blocking{tileSide: vectorCells, tileBytes: vectorTileBytes, blockSide: 256}
	if boardSide > 2048 {
		g.blockSide = 512
	}
	return g
}

func (vectorTiler) lift(buffer []byte, from block, band int) {
	bottom := max(from.height-band*vectorCells, vectorCells) - 1
	liftBand(&buffer[band*bandBytes(from.width)], &from.cells[bottom*from.stride], from.stride, from.width)
}

func (vectorTiler) drop(to block, buffer []byte, band int) {
	top := min(band*vectorCells, to.height-vectorCells)
	dropBand(&to.cells[top*to.stride], to.stride, to.width, &buffer[band*vectorTileBytes], bandBytes(to.height))
}

// bandBytes returns what a lifted band of this width takes in a buffer.
func bandBytes(width int) int { return (width + vectorCells - 1) / vectorCells * vectorTileBytes }

// liftBand reads the 32 rows from bottom upwards into consecutive tiles. The
// width must be at least 32.
//
//go:noescape
func liftBand(tiles, bottom *byte, stride, width int)

// dropBand writes the 32 rows from top downwards, from tiles that lie tileStride
// apart. The width must be at least 32.
//
//go:noescape
func dropBand(top *byte, stride, width int, tiles *byte, tileStride int)

// turnTiles rotates a square of side 8 to 32.
//
//go:noescape
func turnTiles(corner *byte, stride, side int)

// turnPartTile rotates a square of side 1 to 8. It reads and writes eight cells
// of each row, and leaves those beyond the square as they were.
//
//go:noescape
func turnPartTile(corner *byte, stride, side int)
