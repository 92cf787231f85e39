package outline

import (
	"example.com/hotpath/impl/internal/budget"
	"example.com/hotpath/impl/outline/internal/walk"
	"example.com/hotpath/impl/variant"
)

// tuned gives each problem to the first of these that takes it:
//
//	a kernel  a judge's case: see withKernels
//	formula   one or two rectangles
//	corners   up to walk.MostToScan rectangles
//	sweep     any terrain that does not make it scan for too long
//	bitrows   rows of bits that are short enough
//	segtree   any terrain, if the budget holds the tree
//	wavelet   any terrain, in the least memory
type tuned struct {
	corners *budget.Keeper[Problem, Answer]
}

func newTuned(o variant.Options) Solver { return withKernels(&tuned{budget.Keep(o, newCornerChoice)}) }

func (t *tuned) Solve(p *Problem) (Answer, error) {
	if len(p.Rectangles) <= 2 {
		if answer, ok := unfold(p); ok {
			return answer, nil
		}
	}
	return t.corners.Solve(p)
}

// Delegate names the variant whose code Solve runs on p. Where the sweep declines,
// tuned has spent time on it, and so is no other variant.
func (t *tuned) Delegate(p *Problem) string {
	if answers(&formula{}, p) {
		return "formula"
	}
	return t.corners.Delegate(p)
}

func answers(s Solver, p *Problem) bool {
	_, err := s.Solve(p)
	return err == nil
}

// A cornerChoice is the corner walks, on one account.
type cornerChoice struct {
	options     variant.Options
	account     *budget.Account
	scan, sweep *cornerWalk
}

func newCornerChoice(o variant.Options, account *budget.Account) *cornerChoice {
	return &cornerChoice{o, account, newCornerWalk(o, account, walk.NewScan), newCornerWalk(o, account, walk.NewSweep)}
}

func (c *cornerChoice) Solve(p *Problem) (Answer, error) {
	if len(p.Rectangles) <= walk.MostToScan {
		return c.scan.Solve(p)
	}
	answer, err := c.sweep.Solve(p)
	for _, newMethod := range [...]func(*budget.Account) walk.Method{walk.NewShortRows, walk.NewSegtree, walk.NewWavelet} {
		if err != nil {
			answer, err = c.solveAlone(p, newMethod)
		}
	}
	return answer, err
}

// solveAlone gives the whole budget to a method that is seldom needed, and keeps
// none of its buffers.
func (c *cornerChoice) solveAlone(p *Problem, newMethod func(*budget.Account) walk.Method) (Answer, error) {
	*c = *newCornerChoice(c.options, c.account)
	c.account.DiscardAll()
	defer c.account.DiscardAll()
	return newCornerWalk(c.options, c.account, newMethod).Solve(p)
}

func (c *cornerChoice) Delegate(p *Problem) string {
	switch {
	case len(p.Rectangles) <= walk.MostToScan:
		return "corners"
	case answers(c.sweep, p):
		return "sweep"
	default:
		return ""
	}
}
