//go:build !purego

package vector

import (
	"golang.org/x/sys/cpu"

	"example.com/hotpath/impl/maze/board"
	"example.com/hotpath/impl/maze/internal/alone"
)

// Kernel returns the kernel, or declines if this CPU cannot run it.
func Kernel() (Play, error) {
	if !cpu.X86.HasAVX || !cpu.X86.HasAVX2 || !cpu.X86.HasBMI1 || !cpu.X86.HasPOPCNT {
		return nil, errMissing
	}
	return playGame, nil
}

const (
	vectorBytes = 16
	cellsHeld   = 256 // a vector to a row, and a power of two in all
)

func playGame(b *board.Board, runners []board.Point, exit board.Point, turns int) (int64, board.Point) {
	cells := b.Cells
	if len(cells) < vectorBytes {
		var padded [vectorBytes]byte
		copy(padded[:], cells)
		cells = padded[:]
	}
	var now [cellsHeld]byte
	var last board.Point
	steps, turns, key, together := play(cells, b.Side, runners, &exit, turns, &now, &last)
	switch {
	case turns == 0:
		// A square's key is four bits each of side-1, top, side-1 again, and left.
		return steps, board.Square{Side: int(key>>12) + 1, Top: int(key >> 8 & 15), Left: int(key & 15)}.Turn(exit)
	case together == 0:
		return steps, exit
	}
	more, end := alone.Finish(now[:], vectorBytes, last, exit, turns)
	return steps + int64(together)*more, end
}

// play runs the game until the turns are used up, or a step leaves all the runners on one
// cell. It moves the exit, and returns the turns not finished. If there are none, the square
// with that key has still to turn. Otherwise it sets now to the board and last to that cell,
// where so many runners are together. Cells must be one vector long at least. The assembly
// takes a Point for two quadwords, the row first.
//
//go:noescape
func play(cells []byte, side int, runners []board.Point, exit *board.Point, turns int, now *[cellsHeld]byte, last *board.Point) (steps int64, left int, key uint16, together int)
