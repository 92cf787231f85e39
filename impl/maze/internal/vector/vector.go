// Package vector plays a game of the judge's size in vector registers.
//
// A runner is two bytes, and all of them fit one vector. So a phase of a turn is
// the same few instructions however many runners there are, and none is a branch
// on a wall. Four facts make the rest fit:
//
//   - A runner that has left can stay on the exit. It never steps and always
//     turns with the exit, so no list needs closing up.
//   - A square packs into a 16-bit key that sorts as the tie-break does, and one
//     instruction finds the least of eight such keys.
//   - A row of the turned square is a reversed piece of a column. With the board
//     kept both by rows and by columns, a turn is one byte shuffle per line and
//     never a transposition.
//   - A runner need not wait for the board to turn: it can turn the cell that it
//     wants backwards, and look at the board as it was. So the board is brought
//     up to date a turn late, while the CPU is busy with the runners, and the one
//     loop whose length cannot be predicted costs next to nothing.
//
// What remains is latency: from one square to the next is a single chain of some
// thirty dependent instructions. So once the runners are all on one cell, the game
// goes to package alone, which has no square to find.
package vector

import (
	"example.com/hotpath/impl/maze/board"
	"example.com/hotpath/impl/variant"
)

// The largest game that the kernel takes.
const (
	MaxSide    = 10
	MaxRunners = 10
)

// Play returns the total of steps and the exit's last place. The game must be
// valid and within the limits above.
type Play = func(b *board.Board, runners []board.Point, exit board.Point, turns int) (steps int64, end board.Point)

var errMissing = variant.Decline("needs an amd64 CPU with AVX2, and a build without the purego tag")
