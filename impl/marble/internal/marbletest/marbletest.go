// Package marbletest holds what the marble packages' tests share.
package marbletest

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"

	"example.com/hotpath/impl/marble"
	"example.com/hotpath/impl/marble/board"
	"example.com/hotpath/internal/gen/marblegen"
)

// Board draws a board with sides up to maxSide, from empty to nearly solid.
func Board(rng *rand.Rand, maxSide int) *marble.Problem {
	for {
		rows, cols := 3+rng.IntN(maxSide-2), 3+rng.IntN(maxSide-2)
		if (rows-2)*(cols-2) >= 3 {
			walls := []float64{0, 0.05, 0.15, 0.2, 0.25, 0.3, 0.4, 0.7}
			return marblegen.Board(rng, rows, cols, walls[rng.IntN(len(walls))])
		}
	}
}

// Drawn returns the board whose rows are the words of picture.
func Drawn(picture string) *marble.Problem {
	rows := strings.Fields(picture)
	return &marble.Problem{Rows: len(rows), Cols: len(rows[0]), Cells: []byte(strings.Join(rows, ""))}
}

// Picture returns p's rows, a line each.
func Picture(p *marble.Problem) []byte {
	return bytes.Join(slices.Collect(slices.Chunk(p.Cells, p.Cols)), []byte("\n"))
}

// Grid returns p's board.
func Grid(p *marble.Problem) board.Grid {
	return board.Grid{Rows: p.Rows, Cols: p.Cols, Cells: p.Cells}
}
