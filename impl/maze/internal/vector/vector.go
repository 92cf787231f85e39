// Package vector plays a game of the judge's size in vector registers.
//
// The runners' rows fill one vector of bytes and their columns another, so a
// phase of a turn is the same few instructions however many runners there are,
// and none is a branch on a wall. Four facts make the rest fit:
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
// forty dependent instructions.
package vector

import "example.com/hotpath/impl/maze/board"

// The largest game that Play takes.
const (
	MaxSide    = 10
	MaxRunners = 10
)

const vectorBytes = 16

// Play returns the total of steps and the exit's last place. The game must be
// valid and within the limits above, and Available must be true.
func Play(b board.Board, runners []board.Point, exit board.Point, turns int) (int64, board.Point) {
	cells := b.Cells
	if len(cells) < vectorBytes {
		var padded [vectorBytes]byte
		copy(padded[:], cells)
		cells = padded[:]
	}
	steps, key := play(cells, b.Side, runners, &exit, turns)
	return steps, squareOf(key).Turn(exit)
}

// squareOf unpacks a key: a byte of side-2, then four bits each of top and left.
// The square of a runner on the exit is that one cell, so its key wraps round to
// sort last, and turning it changes nothing.
func squareOf(key uint16) board.Square {
	return board.Square{Side: int(uint8(key>>8) + 2), Top: int(key >> 4 & 15), Left: int(key & 15)}
}
