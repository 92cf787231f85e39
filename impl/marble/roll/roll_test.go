package roll_test

import (
	"math/rand/v2"
	"testing"

	"example.com/hotpath/impl/marble"
	"example.com/hotpath/impl/marble/board"
	"example.com/hotpath/impl/marble/internal/marbletest"
	"example.com/hotpath/impl/marble/roll"
	"example.com/hotpath/impl/variant"
	"example.com/hotpath/internal/oracle/marbleoracle"
)

func cellOf(p board.Pos) marbleoracle.Cell {
	if p.Dropped() {
		return marbleoracle.Dropped
	}
	return marbleoracle.Cell{Row: int(p.Row), Col: int(p.Col)}
}

func marblesOf(s board.State) marbleoracle.Marbles {
	return marbleoracle.Marbles{Red: cellOf(s.Red), Blue: cellOf(s.Blue)}
}

// allStates returns every way to put the marbles on p's floor.
func allStates(p *marble.Problem) []board.State {
	var floor []board.Pos
	for i, cell := range p.Cells {
		if cell != board.Wall && cell != board.Hole {
			floor = append(floor, board.Pos{Row: uint16(i / p.Cols), Col: uint16(i % p.Cols)})
		}
	}
	var states []board.State
	for _, red := range floor {
		for _, blue := range floor {
			if red != blue {
				states = append(states, board.State{Red: red, Blue: blue})
			}
		}
	}
	return states
}

func TestRollersMatchTheOracle(t *testing.T) {
	for _, v := range roll.Variants() {
		t.Run(v.Name, func(t *testing.T) {
			roller, memory := v.New(variant.Options{}), board.NewMemory(variant.Options{})
			rng := rand.New(rand.NewPCG(1, 1))
			for range 100 {
				p := marbletest.Board(rng, 12)
				if err := roller.Load(marbletest.Grid(p), memory); err != nil {
					t.Fatal(err)
				}
				for _, from := range allStates(p) {
					var outcomes roll.Outcomes
					roller.Tilt(from, &outcomes)
					for d, got := range outcomes {
						letter := rune(board.Direction(d).Letter())
						if want := marbleoracle.Tilt(p, marblesOf(from), letter); marblesOf(got) != want {
							t.Fatalf("%c from %v: got %v, want %v\n%s", letter, from, got, want, marbletest.Picture(p))
						}
					}
				}
			}
		})
	}
}
