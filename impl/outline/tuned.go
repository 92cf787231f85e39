package outline

import (
	"example.com/hotpath/impl/outline/internal/jump"
	"example.com/hotpath/impl/variant"
)

// tuned gives each problem to the fastest method that takes it:
//
//	one rectangle                      a formula
//	a judge's case, with AVX2          simd
//	up to scanLimit rectangles         corners
//	rows of up to rowWordLimit words   bitrows
//	longer rows                        segtree
//	too little memory for those two    wavelet
type tuned struct {
	options variant.Options
	corners Solver
	rows    *bitRows
	tree    Solver
}

// rowWordLimit is the mean length of a box's four rows of bits, in words, up to
// which copying them beats building a segment tree.
const rowWordLimit = 48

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
		return walkRoundRect(p.Rectangles[0], p.Character, p.Item), nil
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
	wordLimit := int64(n) * rowWordLimit
	if scanLimit*walkerBytesPerBox+bitRowsBytes(n, wordLimit)+segtreeBytes(n) > t.options.Budget() {
		t.dropBuffers()
		return newWaveletWalk(t.options).Solve(p)
	}
	if words := t.rows.plan(p.Rectangles); words <= wordLimit {
		return t.rows.walkPlanned(p, words), nil
	}
	return t.tree.Solve(p)
}

// walkRoundRect is the shorter way between two points of one rectangle's border.
func walkRoundRect(r Rect, a, b Point) Answer {
	perimeter := 2 * (int64(r.X2-r.X1) + int64(r.Y2-r.Y1))
	position := func(p Point) int64 {
		// Anticlockwise from the lower left corner, and negative the other way.
		steps := int64(p.X-r.X1) + int64(p.Y-r.Y1)
		if min(p.X-r.X1, r.Y2-p.Y) == 0 {
			steps = -steps
		}
		return steps
	}
	apart := position(a) - position(b)
	apart = max(apart, -apart)
	return Answer(min(apart, perimeter-apart))
}
