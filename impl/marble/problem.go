// Package marble solves marble escape, Baekjoon 13460 and its siblings: tilt a
// board so that the red marble drops into the hole and the blue one does not.
package marble

import (
	"bytes"
	"fmt"

	"example.com/hotpath/impl/marble/board"
)

// The bounds on a board's sides. The judges stop at 10.
const (
	MinSide = 3
	MaxSide = 1024
)

// The values of a cell, which are the characters of the input.
const (
	Wall  = board.Wall
	Floor = board.Floor
	Hole  = board.Hole
	Red   = board.Red
	Blue  = board.Blue
)

// A Problem is a board as the input gives it, and the judge to answer.
type Problem struct {
	Rows, Cols int
	Cells      []byte // row by row, each Wall, Floor, Hole, Red or Blue
	Judge      Judge
}

func (p *Problem) grid() board.Grid { return board.Grid{Rows: p.Rows, Cols: p.Cols, Cells: p.Cells} }

// A Solver answers problems. It may keep buffers from call to call, so it must
// not be shared between goroutines.
type Solver interface {
	// Solve answers a valid problem, which it leaves unchanged. Its only error
	// is a *variant.DeclinedError.
	Solve(*Problem) (Answer, error)
}

// Validate reports the first way in which p breaks the rules or our bounds.
// Rows and columns in its messages count from 1.
func (p *Problem) Validate() error {
	if p.Rows < MinSide || p.Rows > MaxSide || p.Cols < MinSide || p.Cols > MaxSide {
		return fmt.Errorf("the board is %d by %d, but each side must be from %d to %d", p.Rows, p.Cols, MinSide, MaxSide)
	}
	if len(p.Cells) != p.Rows*p.Cols {
		return fmt.Errorf("a board of %d by %d has %d cells, not %d", p.Rows, p.Cols, p.Rows*p.Cols, len(p.Cells))
	}
	if p.Judge > Judge15653 {
		return fmt.Errorf("unknown judge %s", p.Judge)
	}
	for row := range p.Rows {
		if err := p.validateRow(row); err != nil {
			return err
		}
	}
	for _, piece := range []struct {
		cell byte
		name string
	}{{Red, "red marble"}, {Blue, "blue marble"}, {Hole, "hole"}} {
		if n := bytes.Count(p.Cells, []byte{piece.cell}); n != 1 {
			return fmt.Errorf("the board must have one %s (%c), but has %d", piece.name, piece.cell, n)
		}
	}
	return nil
}

func (p *Problem) validateRow(row int) error {
	for col, cell := range p.Cells[row*p.Cols:][:p.Cols] {
		switch cell {
		case Wall:
		case Floor, Hole, Red, Blue:
			if row == 0 || row == p.Rows-1 || col == 0 || col == p.Cols-1 {
				return fmt.Errorf("the border is open at row %d, column %d: it must be all wall (#)", row+1, col+1)
			}
		default:
			return fmt.Errorf("row %d, column %d holds %q, which is none of # . O R B", row+1, col+1, cell)
		}
	}
	return nil
}
