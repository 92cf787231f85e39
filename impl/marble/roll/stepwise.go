package roll

import (
	"example.com/hotpath/impl/marble/board"
	"example.com/hotpath/impl/variant"
)

// stepwise rolls each marble as if it were alone. If both end on one cell, the
// one that came further was behind, and steps back.
//
// It needs no set-up, so it suits short searches on large boards. Every roll is
// a loop of unknown length, whose last branch the CPU often mispredicts.
type stepwise struct {
	grid board.Grid
}

func newStepwise(variant.Options) Roller { return new(stepwise) }

func (s *stepwise) Load(g board.Grid, _ *board.Memory) error {
	s.grid = g
	return nil
}

func (s *stepwise) Tilt(from board.State, to *Outcomes) {
	for d := range board.Directions {
		red, redSteps := s.roll(from.Red, d)
		blue, blueSteps := s.roll(from.Blue, d)
		if red == blue && !red.Dropped() {
			if redSteps > blueSteps {
				red = red.Step(d, -1)
			} else {
				blue = blue.Step(d, -1)
			}
		}
		to[d] = board.State{Red: red, Blue: blue}
	}
}

func (s *stepwise) roll(from board.Pos, d board.Direction) (end board.Pos, steps int) {
	cells, stride := s.grid.Cells, d.Stride(s.grid.Cols)
	for next := from.Index(s.grid.Cols) + stride; cells[next] != board.Wall; next += stride {
		if cells[next] == board.Hole {
			return board.Pos{}, steps
		}
		steps++
	}
	return from.Step(d, steps), steps
}
