package maze_test

import (
	"strings"
	"testing"

	"example.com/hotpath/impl/maze"
	"example.com/hotpath/impl/maze/board"
)

func TestValidateNamesTheCause(t *testing.T) {
	for want, spoil := range map[string]func(*maze.Problem){
		"the side N is 1":                       func(p *maze.Problem) { p.Board.Side = 1 },
		"the side N is 4097":                    func(p *maze.Problem) { p.Board.Side = maze.MaxSide + 1 },
		"runners M is 0":                        func(p *maze.Problem) { p.Runners = nil },
		"runners M is 100001":                   func(p *maze.Problem) { p.Runners = make([]board.Point, maze.MaxRunners+1) },
		"turns K is 0":                          func(p *maze.Problem) { p.Turns = 0 },
		"turns K is 1000001":                    func(p *maze.Problem) { p.Turns = maze.MaxTurns + 1 },
		"has 3 cells":                           func(p *maze.Problem) { p.Board.Cells = p.Board.Cells[:3] },
		"row 1, column 2 has strength 10":       func(p *maze.Problem) { p.Board.Cells[1] = 10 },
		"exit at row 3, column 2 is off the":    func(p *maze.Problem) { p.Exit.Row = 2 },
		"exit at row 1, column 2 is on a wall":  func(p *maze.Problem) { p.Exit.Row = 0 },
		"runner 1 at row 1, column 0 is off":    func(p *maze.Problem) { p.Runners[0].Col = -1 },
		"runner 1 at row 1, column 2 is on a":   func(p *maze.Problem) { p.Runners[0].Col = 1 },
		"runner 1 at row 2, column 2 is on the": func(p *maze.Problem) { p.Runners[0] = p.Exit },
	} {
		p := drawn(1, "R9", ".E")
		spoil(p)
		if err := p.Validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
