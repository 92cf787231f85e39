// Package maze solves CodeTree's maze runner (메이즈 러너): runners step
// towards an exit, and after each step the smallest square that holds the exit
// and a runner turns clockwise and weakens its walls.
package maze

import (
	"fmt"

	"example.com/hotpath/impl/maze/board"
)

// The bounds of a valid Problem. There is also at least one runner and one turn.
const (
	MinSide     = 2
	MaxSide     = 4096
	MaxRunners  = 100_000
	MaxTurns    = 1_000_000
	MaxStrength = board.MaxStrength
)

// A Problem is one game. Its points count from 0, where the judge's count from 1.
type Problem struct {
	Board   board.Board   // N×N
	Runners []board.Point // M of them
	Exit    board.Point
	Turns   int // K
}

// An Answer is how a game ends.
type Answer struct {
	Steps int64       // of all runners together
	Exit  board.Point // counting from 0
}

// String returns the judge's output, without the final newline.
func (a Answer) String() string {
	return fmt.Sprintf("%d\n%d %d", a.Steps, a.Exit.Row+1, a.Exit.Col+1)
}

// A Solver plays games, one at a time.
type Solver interface {
	// Solve plays a valid Problem, and leaves it as it was. Its only error is
	// a *variant.DeclinedError.
	Solve(*Problem) (Answer, error)
}

// Validate returns an error that names the first rule or bound that p breaks.
// Its messages count rows, columns and runners from 1, as the input does.
func (p *Problem) Validate() error {
	if err := p.validateSizes(); err != nil {
		return err
	}
	for i, strength := range p.Board.Cells {
		if strength > MaxStrength {
			return fmt.Errorf("the wall at row %d, column %d has strength %d, over the most of %d",
				i/p.Board.Side+1, i%p.Board.Side+1, strength, MaxStrength)
		}
	}
	if fault := p.faultOf(p.Exit); fault != "" {
		return fmt.Errorf("the exit at row %d, column %d is %s", p.Exit.Row+1, p.Exit.Col+1, fault)
	}
	for i, runner := range p.Runners {
		fault := p.faultOf(runner)
		if runner == p.Exit {
			fault = "on the exit"
		}
		if fault != "" {
			return fmt.Errorf("runner %d at row %d, column %d is %s", i+1, runner.Row+1, runner.Col+1, fault)
		}
	}
	return nil
}

func (p *Problem) validateSizes() error {
	side := p.Board.Side
	switch {
	case side < MinSide || side > MaxSide:
		return fmt.Errorf("the side N is %d, but must be from %d to %d", side, MinSide, MaxSide)
	case len(p.Runners) < 1 || len(p.Runners) > MaxRunners:
		return fmt.Errorf("the number of runners M is %d, but must be from 1 to %d", len(p.Runners), MaxRunners)
	case p.Turns < 1 || p.Turns > MaxTurns:
		return fmt.Errorf("the number of turns K is %d, but must be from 1 to %d", p.Turns, MaxTurns)
	case len(p.Board.Cells) != side*side:
		return fmt.Errorf("the board has %d cells, but a side of %d needs %d", len(p.Board.Cells), side, side*side)
	}
	return nil
}

// faultOf says why nothing can stand at a point, or returns "".
func (p *Problem) faultOf(at board.Point) string {
	switch {
	case !p.Board.Contains(at):
		return "off the board"
	case !p.Board.Empty(at):
		return "on a wall"
	}
	return ""
}
