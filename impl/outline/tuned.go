package outline

import (
	"example.com/hotpath/impl/internal/budget"
	"example.com/hotpath/impl/outline/internal/jump"
	"example.com/hotpath/impl/outline/internal/walk"
	"example.com/hotpath/impl/variant"
)

// tuned gives each problem to the first of these that takes it: formula, simd,
// and the corner walk with the rays that a walk.Chooser picks.
type tuned struct{ corners Solver }

func newTuned(o variant.Options) Solver {
	newChooser := func(account *budget.Account) *walk.Chooser { return walk.NewChooser(account, o.Budget()) }
	return &tuned{cornerWalkWith(newChooser)(o)}
}

func (t *tuned) Solve(p *Problem) (Answer, error) {
	if len(p.Rectangles) == 1 {
		return walkOneRect(p), nil
	}
	if isFoldedBox(p.Rectangles) {
		return walkFoldedBox(p), nil
	}
	if answer := walkInRegisters(p); answer != jump.Declined {
		return answer, nil
	}
	return t.corners.Solve(p)
}
