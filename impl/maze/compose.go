package maze

import (
	"example.com/hotpath/impl/maze/board"
	"example.com/hotpath/impl/maze/rotate"
	"example.com/hotpath/impl/maze/square"
	"example.com/hotpath/impl/maze/step"
	"example.com/hotpath/impl/variant"
)

// Parts are a variant of each hot path, which together make a Solver.
type Parts struct {
	Step   variant.Variant[step.Stepper]
	Square variant.Variant[square.Finder]
	Rotate variant.Variant[rotate.Rotator]
}

// BaselineParts returns the parts of the baseline solver. Replace one to learn
// what it is worth to a whole solve.
func BaselineParts() Parts {
	return Parts{Step: step.Variants()[0], Square: square.Variants()[0], Rotate: rotate.Variants()[0]}
}

// New returns a Solver that plays every turn with these parts.
func (parts Parts) New(options variant.Options) Solver {
	return &composed{
		options: options,
		stepper: parts.Step.New(options),
		finder:  parts.Square.New(options),
		rotator: parts.Rotate.New(options),
	}
}

type composed struct {
	options variant.Options
	stepper step.Stepper
	finder  square.Finder
	rotator rotate.Rotator

	cells   []byte
	runners []board.Point
}

func (c *composed) Solve(p *Problem) (Answer, error) {
	c.cells = append(c.cells[:0], p.Board.Cells...)
	c.runners = append(c.runners[:0], p.Runners...)
	b, runners := board.Board{Side: p.Board.Side, Cells: c.cells}, c.runners

	answer := Answer{Exit: p.Exit}
	for range p.Turns {
		var steps int
		runners, steps = c.stepper.Step(b, answer.Exit, runners)
		answer.Steps += int64(steps)
		if len(runners) == 0 {
			break
		}
		s := c.finder.Find(b.Side, answer.Exit, runners)
		c.rotator.Rotate(b, s)
		answer.Exit = s.Turn(answer.Exit)
		for i, runner := range runners {
			if s.Contains(runner) {
				runners[i] = s.Turn(runner)
			}
		}
	}
	return answer, nil
}
