//go:build !purego

package vector

import (
	"golang.org/x/sys/cpu"

	"example.com/hotpath/impl/maze/board"
)

// Available reports whether this CPU and this build can run Play.
func Available() bool { return cpu.X86.HasAVX2 && cpu.X86.HasPOPCNT }

// play runs the game for at least one turn and at most turns, without the last
// turn's rotation. It leaves the exit where it then is, and returns the steps
// and the key of the square that has still to turn. Cells must be one vector
// long at least. The assembly reads a Point as two quadwords, the row first.
//
//go:noescape
func play(cells []byte, side int, runners []board.Point, exit *board.Point, turns int) (steps int64, key uint16)
