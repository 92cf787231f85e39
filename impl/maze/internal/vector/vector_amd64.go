//go:build !purego

package vector

import (
	"golang.org/x/sys/cpu"

	"example.com/hotpath/impl/maze/board"
)

// Kernel returns the kernel, or declines if this CPU cannot run it.
func Kernel() (Play, error) {
	if !cpu.X86.HasAVX || !cpu.X86.HasAVX2 || !cpu.X86.HasPOPCNT {
		return nil, errMissing
	}
	return playGame, nil
}

const (
	vectorBytes = 16

	// A square's key is four bits each of side-1, top, side-1 again, and left. A
	// runner on the exit has 15 for side-1, which sorts last and stands for no square.
	allLeft = 0xf000
)

func playGame(b *board.Board, runners []board.Point, exit board.Point, turns int) (int64, board.Point) {
	cells := b.Cells
	if len(cells) < vectorBytes {
		var padded [vectorBytes]byte
		copy(padded[:], cells)
		cells = padded[:]
	}
	steps, key := play(cells, b.Side, runners, &exit, turns)
	if key < allLeft {
		exit = board.Square{Side: int(key>>12) + 1, Top: int(key >> 8 & 15), Left: int(key & 15)}.Turn(exit)
	}
	return steps, exit
}

// play runs the game for at least one turn and at most turns, without the last
// turn's rotation. It leaves the exit where it then is, and returns the steps
// and the key of the square that has still to turn. Cells must be one vector
// long at least. The assembly reads a Point as two quadwords, the row first.
//
//go:noescape
func play(cells []byte, side int, runners []board.Point, exit *board.Point, turns int) (steps int64, key uint16)
