package outline

import "example.com/hotpath/impl/variant"

// tuned gives each problem to the variant that is fastest on its like: corners
// for a few rectangles, segtree for many, and wavelet where the segment tree
// might pass the memory budget.
type tuned struct {
	options variant.Options
	method  method
	solver  Solver // of that method: keeping only one keeps its buffers within the budget
}

type method uint8

const (
	byCorners method = iota
	bySegtree
	byWavelet
)

var newMethod = [...]func(variant.Options) Solver{byCorners: newCorners, bySegtree: newSegtree, byWavelet: newWaveletWalk}

func newTuned(o variant.Options) Solver {
	return &tuned{options: o, method: byCorners, solver: newCorners(o)}
}

func (t *tuned) Solve(p *Problem) (Answer, error) {
	if m := t.choose(len(p.Rectangles)); m != t.method {
		t.method, t.solver = m, newMethod[m](t.options)
	}
	return t.solver.Solve(p)
}

func (t *tuned) choose(rectangles int) method {
	switch {
	case rectangles <= scanLimit:
		return byCorners
	case segtreeBytes(rectangles) <= t.options.Budget():
		return bySegtree
	default:
		return byWavelet
	}
}
