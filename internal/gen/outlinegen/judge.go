// Package outlinegen draws outline problems. Every problem is valid, and
// depends on nothing but the random source.
package outlinegen

import (
	"math/rand/v2"
	"slices"

	"example.com/hotpath/impl/outline"
)

// The judge's bounds.
const (
	judgeRectangles = 4
	judgeCoordinate = 50
)

// Mixed draws a case of 1 to 4 rectangles by the judge's rules.
func Mixed(rng *rand.Rand) *outline.Problem { return judgeCase(rng, 1+rng.IntN(judgeRectangles)) }

// Two draws a case of 2 rectangles by the judge's rules.
func Two(rng *rand.Rand) *outline.Problem { return judgeCase(rng, 2) }

// Hard draws a case of 4 rectangles by the judge's rules.
func Hard(rng *rand.Rand) *outline.Problem { return judgeCase(rng, judgeRectangles) }

// Ring draws a case by the judge's rules whose rectangles enclose a hole.
func Ring(rng *rand.Rand) *outline.Problem {
	for {
		if p := Hard(rng); holeOf(p.Rectangles) != (outline.Rect{}) {
			return p
		}
	}
}

// Coordinates returns the different values of X, and of Y, that p holds, in order.
func Coordinates(p *outline.Problem) (xs, ys []int32) {
	xs, ys = []int32{p.Character.X, p.Item.X}, []int32{p.Character.Y, p.Item.Y}
	for _, r := range p.Rectangles {
		xs, ys = append(xs, r.X1, r.X2), append(ys, r.Y1, r.Y2)
	}
	slices.Sort(xs)
	slices.Sort(ys)
	return slices.Compact(xs), slices.Compact(ys)
}

// Packed returns p with its coordinates renumbered 1, 2, 3 and so on. The shape is
// the same, but edges that face each other may be only one unit apart.
func Packed(p *outline.Problem) *outline.Problem {
	xs, ys := Coordinates(p)
	return Moved(p, func(at outline.Point) outline.Point {
		x, _ := slices.BinarySearch(xs, at.X)
		y, _ := slices.BinarySearch(ys, at.Y)
		return outline.Point{X: int32(x) + 1, Y: int32(y) + 1}
	})
}

// Scaled returns p with every coordinate multiplied by factor.
func Scaled(p *outline.Problem, factor int32) *outline.Problem {
	return Moved(p, func(at outline.Point) outline.Point {
		return outline.Point{X: at.X * factor, Y: at.Y * factor}
	})
}

// Moved returns p with every point put through move, which must keep
// rectangles rectangles.
func Moved(p *outline.Problem, move func(outline.Point) outline.Point) *outline.Problem {
	rects := make([]outline.Rect, len(p.Rectangles))
	for i, r := range p.Rectangles {
		rects[i] = between(move(outline.Point{X: r.X1, Y: r.Y1}), move(outline.Point{X: r.X2, Y: r.Y2}))
	}
	return &outline.Problem{Rectangles: rects, Character: move(p.Character), Item: move(p.Item)}
}

// between returns the rectangle with two opposite corners.
func between(a, b outline.Point) outline.Rect {
	return outline.Rect{X1: min(a.X, b.X), Y1: min(a.Y, b.Y), X2: max(a.X, b.X), Y2: max(a.Y, b.Y)}
}

// judgeCase draws uniformly from the terrains that keep the judge's rules, and
// then from their outline's points. Every measuring process draws a pool of tens
// of thousands, so no step may call a solver.
func judgeCase(rng *rand.Rand, n int) *outline.Problem {
	rects := make([]outline.Rect, n)
	for drawn := false; !drawn; drawn = isOnePieceWithoutNesting(rects) {
		var usedX, usedY uint64
		for i := range rects {
			x1, x2 := unusedExtent(rng, &usedX)
			y1, y2 := unusedExtent(rng, &usedY)
			rects[i] = outline.Rect{X1: x1, Y1: y1, X2: x2, Y2: y2}
		}
	}
	hole := holeOf(rects)
	p := &outline.Problem{Rectangles: rects, Character: outlinePoint(rng, rects, hole)}
	for p.Item = p.Character; p.Item == p.Character; {
		p.Item = outlinePoint(rng, rects, hole)
	}
	return p
}

// unusedExtent draws two coordinates whose bits are clear in used, and sets them.
func unusedExtent(rng *rand.Rand, used *uint64) (low, high int32) {
	for {
		pair := rng.Uint32N(judgeCoordinate * judgeCoordinate)
		a, b := 1+pair/judgeCoordinate, 1+pair%judgeCoordinate
		if both := uint64(1)<<a | 1<<b; a != b && *used&both == 0 {
			*used |= both
			return int32(min(a, b)), int32(max(a, b))
		}
	}
}

// isOnePieceWithoutNesting tests by sign bits, as no branch could predict the draws.
func isOnePieceWithoutNesting(rects []outline.Rect) bool {
	var overlaps [judgeRectangles]int32 // for each rectangle, a bit for each other
	nested := int32(0)
	for i, r := range rects {
		for j, s := range rects[:i] {
			meet := (r.X1 - s.X2) & (s.X1 - r.X2) & (r.Y1 - s.Y2) & (s.Y1 - r.Y2) >> 31 & 1
			overlaps[i] |= meet << j
			overlaps[j] |= meet << i
			// No coordinate is shared, so these four are all of one sign just if one holds the other.
			left, bottom, right, top := r.X1-s.X1, r.Y1-s.Y1, s.X2-r.X2, s.Y2-r.Y2
			nested |= left&bottom&right&top | ^(left | bottom | right | top)
		}
	}
	reached := int32(1)
	for range len(rects) - 1 {
		for i, others := range overlaps {
			reached |= -(reached >> i & 1) & others
		}
	}
	return nested >= 0 && reached == 1<<len(rects)-1
}

// holeOf returns the hole in a judge's terrain, or the zero Rect. It takes all
// four rectangles to close one: each spans a side of the gap between the others.
func holeOf(rects []outline.Rect) outline.Rect {
	gap := outline.Rect{X1: judgeCoordinate, Y1: judgeCoordinate}
	for _, r := range rects {
		gap = outline.Rect{X1: min(gap.X1, r.X2), Y1: min(gap.Y1, r.Y2), X2: max(gap.X2, r.X1), Y2: max(gap.Y2, r.Y1)}
	}
	leavesOpen := func(r outline.Rect) bool {
		return (r.X1 > gap.X1 || r.X2 < gap.X2) && (r.Y1 > gap.Y1 || r.Y2 < gap.Y2)
	}
	if min(gap.X2-gap.X1, gap.Y2-gap.Y1) < 0 || slices.ContainsFunc(rects, leavesOpen) {
		return outline.Rect{}
	}
	return gap
}

// depth is positive inside r, zero on its border, and negative outside.
func depth(r outline.Rect, at outline.Point) int32 {
	return min(at.X-r.X1, r.X2-at.X, at.Y-r.Y1, r.Y2-at.Y)
}

// outlinePoint draws a point uniformly from the outline of a judge's case.
func outlinePoint(rng *rand.Rand, rects []outline.Rect, hole outline.Rect) outline.Point {
	halfPerimeter := func(r outline.Rect) int32 { return r.X2 - r.X1 + r.Y2 - r.Y1 }
	total := int32(0)
	for _, r := range rects {
		total += halfPerimeter(r)
	}
	for {
		drawn := rng.Int32N(2 * total)
		own, steps := 0, drawn/2
		for ; steps >= halfPerimeter(rects[own]); own++ {
			steps -= halfPerimeter(rects[own])
		}
		// So many steps along the bottom and up, or along the top and down.
		r := rects[own]
		across := min(steps, r.X2-r.X1)
		at := outline.Point{X: r.X1 + across, Y: r.Y1 + steps - across}
		if drawn%2 == 1 {
			at = outline.Point{X: r.X1 + r.X2 - at.X, Y: r.Y1 + r.Y2 - at.Y}
		}
		// A point where two borders cross counts for the earlier rectangle alone.
		hidden := depth(hole, at)
		for _, earlier := range rects[:own] {
			hidden = max(hidden, depth(earlier, at))
		}
		for _, later := range rects[own+1:] {
			hidden = max(hidden, depth(later, at)-1)
		}
		if hidden < 0 {
			return at
		}
	}
}
