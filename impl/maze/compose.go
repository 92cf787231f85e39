package maze

import (
	"example.com/hotpath/impl/internal/budget"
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

// New returns a Solver that plays every turn with these parts. It declines every
// game if this CPU cannot run one of them.
func (parts Parts) New(options variant.Options) Solver {
	if err := rotate.Declines(parts.Rotate); err != nil {
		return decliner{err}
	}
	return playing(parts.compose).keep(options)
}

func (parts Parts) compose(options variant.Options) engine {
	return &composed{stepper: parts.Step.New(options), finder: parts.Square.New(options), rotator: parts.Rotate.New(options)}
}

// composed plays by the letter of the rules, with one call of each part a turn.
type composed struct {
	stepper step.Stepper
	finder  square.Finder
	rotator rotate.Rotator
	runners []board.Point
}

func (c *composed) memory(side, runners int) int64 {
	return c.rotator.Memory(side) + budget.SizeOf[board.Point](int64(runners))
}

func (c *composed) start(p *Problem) {
	c.runners = budget.Fit(c.runners, len(p.Runners))
	copy(c.runners, p.Runners)
}

func (c *composed) play(b board.Board, answer *Answer, turns int) (over bool) {
	for range turns {
		runners, steps := c.stepper.Step(b, answer.Exit, c.runners)
		c.runners = runners
		answer.Steps += int64(steps)
		if len(runners) == 0 {
			return true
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
	return false
}
