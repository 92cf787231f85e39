//go:build !purego

package permute

import (
	"sync"

	"golang.org/x/sys/cpu"

	"example.com/hotpath/impl/maze/board"
	"example.com/hotpath/impl/maze/internal/alone"
)

// Kernel returns the kernel, or declines if this CPU cannot run it.
func Kernel() (Play, error) {
	x := &cpu.X86
	if !x.HasAVX || !x.HasAVX2 || !x.HasAVX512F || !x.HasAVX512BW || !x.HasAVX512VL || !x.HasAVX512VBMI || !x.HasPOPCNT {
		return nil, errMissing
	}
	fillPatterns()
	return playGame, nil
}

func playGame(b *board.Board, runners []board.Point, exit board.Point, turns int) (int64, board.Point) {
	var cells [cellsHeld]byte
	var last board.Point
	steps, turns := play(&patterns, b.Cells, b.Side, runners, &exit, turns, &cells, &last)
	if turns == 0 || last == exit {
		return steps, exit
	}
	more, end := alone.Finish(cells[:], stride, last, exit, turns)
	return steps + more, end
}

// play runs the game until the turns are used up, or a step leaves at most one runner.
// It moves the exit, and returns the turns not finished. If there are any it sets now
// to the board, and last to that runner, or to the exit if none is left. The assembly
// takes a Point for two quadwords, the row first.
//
//go:noescape
func play(t *tables, cells []byte, side int, runners []board.Point, exit *board.Point, turns int, now *[cellsHeld]byte, last *board.Point) (steps int64, left int)

const (
	cellsHeld = 128     // by two registers
	stride    = MaxSide // from row to row in them, whatever the board's side
)

// tables are the kernel's constant vectors.
type tables struct {
	// By a cell's index in the registers.
	index, row, col [cellsHeld]byte
	source          [cellsHeld]byte // where a turn brings it from, less the square's offset

	rowStart   [16]byte // by row, the index of its first cell
	byDistance [16]byte // by distance, its share of the square's offset
	firstBytes [16]byte // of eight Points, the low byte of each row and then of each column

	// A bit for each cell of a square, by its key's high byte and its low one.
	inside [MaxSide << 4][MaxSide][2]uint64
}

// A square has its bottom right corner at (bottom, right), and its side is distance+1.
// Its turn brings the cell at (row, col) from (sum-col, row-diff), where sum is
// bottom+right-distance and diff is bottom-right. As an index that is
//
//	row - stride*col  +  (stride+1)*right + (stride-1)*bottom - stride*distance
//
// of which the first part is the same for every square, and the second, the square's
// offset, for every cell. The kernel multiplies the key's two bytes by these weights;
// the high byte has the distance in it as well as the bottom, which byDistance makes up for.
const (
	rightWeight  = stride + 1
	bottomWeight = stride - 1
	keyWeights   = bottomWeight<<8 | rightWeight
)

var patterns tables

var fillPatterns = sync.OnceFunc(func() {
	t := &patterns
	for i := range t.index {
		row, col := i/stride, i%stride
		t.index[i], t.row[i], t.col[i], t.source[i] = byte(i), byte(row), byte(col), byte(row-stride*col)
	}
	for i := range t.rowStart {
		t.rowStart[i] = byte(stride * i)
		t.byDistance[i] = byte(-stride*i - bottomWeight*(i<<4))
		t.firstBytes[i] = byte(i%8*16 + i/8*8)
	}
	for distance := 1; distance < MaxSide; distance++ {
		for bottom := distance; bottom < MaxSide; bottom++ {
			for right := distance; right < MaxSide; right++ {
				s := board.Square{Top: bottom - distance, Left: right - distance, Side: distance + 1}
				t.inside[distance<<4|bottom][right] = cellsOf(s)
			}
		}
	}
})

// cellsOf returns a bit for each cell of s, in two halves.
func cellsOf(s board.Square) (halves [2]uint64) {
	for row := s.Top; row < s.Top+s.Side; row++ {
		for cell := row*stride + s.Left; cell < row*stride+s.Left+s.Side; cell++ {
			halves[cell/64] |= 1 << (cell % 64)
		}
	}
	return halves
}
