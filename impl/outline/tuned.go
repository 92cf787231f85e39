package outline

import (
	"example.com/hotpath/impl/outline/internal/jump"
	"example.com/hotpath/impl/variant"
)

// tuned gives each problem to the first of these that takes it:
//
//	formula  one or two rectangles
//	simd     a judge's case, with AVX2
//	corners  up to scanLimit rectangles
//	bitrows  rows of bits that are short enough
//	segtree  any terrain, if the budget holds both it and bitrows
//	wavelet  any terrain
type tuned struct {
	options variant.Options
	corners Solver
	rows    *bitRows
	tree    Solver
}

// Copying rows of bits beats building a segment tree up to about rowWordsPerBox
// words for each box. mostRowWords keeps the largest problem well under 1 GiB.
const (
	rowWordsPerBox = 96
	mostRowWords   = 48_000_000
)

func newTuned(o variant.Options) Solver {
	t := &tuned{options: o}
	t.dropBuffers()
	return t
}

func (t *tuned) dropBuffers() {
	t.corners, t.rows, t.tree = newCorners(t.options), emptyBitRows(t.options), newSegtree(t.options)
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
	return t.walkCorners(p)
}

func (t *tuned) walkCorners(p *Problem) (Answer, error) {
	n := len(p.Rectangles)
	if n <= scanLimit {
		return t.corners.Solve(p)
	}
	// All three solvers keep their buffers, so the budget must hold them all.
	wordLimit := min(int64(n)*rowWordsPerBox, mostRowWords)
	if scanLimit*walkerBytesPerBox+bitRowsBytes(n, wordLimit)+segtreeBytes(n) > t.options.Budget() {
		t.dropBuffers()
		return newWaveletWalk(t.options).Solve(p)
	}
	if words := t.rows.plan(p.Rectangles); words <= wordLimit {
		return t.rows.walkPlanned(p, words), nil
	}
	return t.tree.Solve(p)
}
