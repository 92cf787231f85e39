package roll

import (
	"example.com/hotpath/impl/marble/board"
	"example.com/hotpath/impl/variant"
)

// table knows where a lone marble stops from every cell. A cell's stop is its
// neighbour's, unless that neighbour is a wall, so two sweeps find them all.
//
// A cell's four stops share a cache line, and a tilt is two loads and no loop.
// The sweeps visit the whole board, which a short search does not pay back.
type table struct {
	cols  int
	stops [][board.Directions]board.Pos
}

func newTable(variant.Options) Roller { return new(table) }

func (t *table) Load(g board.Grid, memory *board.Memory) error {
	if err := board.Resize(memory, "the table of stops", &t.stops, int64(len(g.Cells))); err != nil {
		return err
	}
	t.cols = g.Cols
	for row := range g.Rows - 1 {
		for col := range g.Cols - 1 {
			t.fill(g, board.Pos{Row: uint16(row), Col: uint16(col)}, board.Left, board.Up, -1)
		}
	}
	for row := g.Rows - 1; row > 0; row-- {
		for col := g.Cols - 1; col > 0; col-- {
			t.fill(g, board.Pos{Row: uint16(row), Col: uint16(col)}, board.Right, board.Down, 1)
		}
	}
	return nil
}

// fill sets a cell's stops in two directions, in which rows and columns change
// by sign. A wall's entries hold the cells before it, for those to copy.
func (t *table) fill(g board.Grid, at board.Pos, across, along board.Direction, sign int) {
	i := at.Index(g.Cols)
	stops := &t.stops[i]
	switch g.Cells[i] {
	case board.Wall:
		stops[across] = board.Pos{Row: at.Row, Col: at.Col - uint16(sign)}
		stops[along] = board.Pos{Row: at.Row - uint16(sign), Col: at.Col}
	case board.Hole:
		stops[across], stops[along] = board.Pos{}, board.Pos{}
	default:
		stops[across], stops[along] = t.stops[i+sign][across], t.stops[i+sign*g.Cols][along]
	}
}

func (t *table) Tilt(from board.State, to *Outcomes) {
	redAt, blueAt := from.Red.Index(t.cols), from.Blue.Index(t.cols)
	redStops, blueStops := &t.stops[redAt], &t.stops[blueAt]
	for d := range board.Directions {
		red, blue := redStops[d], blueStops[d]
		if red == blue && !red.Dropped() {
			if redBehind := (redAt < blueAt) == (d.Stride(t.cols) > 0); redBehind {
				red = red.Step(d, -1)
			} else {
				blue = blue.Step(d, -1)
			}
		}
		to[d] = board.State{Red: red, Blue: blue}
	}
}
