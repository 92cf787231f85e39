// Package alone plays the end of a small game, when one runner is left, or several
// on one cell, which move as one.
//
// Every square now holds the runner, the exit and all the cells between them, which
// are the only ones that it will ever look at. Seen from the runner, then, the board
// never turns: its walls all weaken together, and the two directions towards the exit
// take turns at being the vertical one. So only the exit has to be moved.
package alone

import (
	"example.com/hotpath/impl/maze/board"
	"example.com/hotpath/impl/maze/internal/branchfree"
)

// Finish plays out a game whose last runner has just stepped, with so many turns left,
// that one included. The rows of cells are stride apart. Its length must be a power of
// two, as a read past the edge of the board wraps round and is then ignored.
func Finish(cells []byte, stride int, runner, exit board.Point, turns int) (steps int64, end board.Point) {
	wrap := len(cells) - 1
	_ = cells[wrap] // the only bounds check
	down, across := exit.Row-runner.Row, exit.Col-runner.Col
	cell := runner.Row*stride + runner.Col
	vertical, horizontal := branchfree.Sign(down)*stride, branchfree.Sign(across) // from cell to cell
	rows, cols := branchfree.Abs(down), branchfree.Abs(across)                    // still to go
	below, beyond := down>>63, across>>63                                         // all ones if the runner's row or column is the greater
	whole := rows + cols

	for turned := 1; ; turned++ {
		distance := max(rows, cols)
		bottom, right := max(exit.Row+rows&below, distance), max(exit.Col+cols&beyond, distance)
		exit = board.Point{Row: exit.Col + bottom - right, Col: bottom + right - distance - exit.Row}
		if turned == turns {
			return int64(whole - rows - cols), exit
		}
		rows, cols, vertical, horizontal, below, beyond = cols, rows, horizontal, vertical, beyond, ^below

		// Each is all ones for a step that is taken. A wall is gone if it was no
		// stronger than the number of turns.
		first := ((int(cells[(cell+vertical)&wrap]) + ^turned) & -rows) >> 63
		second := ((int(cells[(cell+horizontal)&wrap]) + ^turned) & -cols) >> 63 &^ first
		cell += vertical&first | horizontal&second
		rows, cols = rows+first, cols+second
		if rows|cols == 0 {
			return int64(whole), exit
		}
	}
}
