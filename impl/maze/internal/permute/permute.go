// Package permute plays a game of the judge's size with the whole board in registers.
//
// A board of 100 cells fits two AVX-512 registers, and one instruction, VPERMI2B,
// looks up 64 cells of such a pair at once. That instruction does both of a turn's
// jobs with the board:
//
//   - With the runners' next cells as its indexes, it reads all their walls.
//   - With each cell's place before the turn as its indexes, it turns the square.
//     That place is a fixed pattern plus one number that depends on the square, so a
//     turn of any size is the same few instructions, with no loop.
//
// The runners are two small vectors, of rows and of columns. As in package vector,
// one that has left stays on the exit, and each one's best square is a 16-bit key of
// which one instruction finds the least. So a turn has no branch but the last,
// which hands the game to package alone once one runner is left.
//
// What remains is latency: each square waits for the one before, through a chain of
// some forty cycles. The board and the runners are turned side by side, so that only
// the slower of the two is on it.
package permute

import (
	"example.com/hotpath/impl/maze/board"
	"example.com/hotpath/impl/variant"
)

// The largest game that the kernel takes.
const (
	MaxSide    = 10
	MaxRunners = 16
)

// Play returns the total of steps and the exit's last place. The game must be
// valid and within the limits above.
type Play = func(b *board.Board, runners []board.Point, exit board.Point, turns int) (steps int64, end board.Point)

var errMissing = variant.Decline("needs an amd64 CPU with AVX-512 VBMI, and a build without the purego tag")
