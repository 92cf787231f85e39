// Package outlinegen draws outline problems. Every problem is valid, and
// depends on nothing but the random source.
package outlinegen

import (
	"math/rand/v2"

	"example.com/hotpath/impl/outline"
)

// The judge's bounds.
const (
	judgeRectangles = 4
	judgeCoordinate = 50
)

// Mixed draws a case of 1 to 4 rectangles by the judge's rules.
func Mixed(rng *rand.Rand) *outline.Problem { return judgeCase(rng, 1+rng.IntN(judgeRectangles)) }

// Hard draws a case of 4 rectangles by the judge's rules.
func Hard(rng *rand.Rand) *outline.Problem { return judgeCase(rng, judgeRectangles) }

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

func judgeCase(rng *rand.Rand, n int) *outline.Problem {
	p := &outline.Problem{Rectangles: make([]outline.Rect, n)}
	for drawn := false; !drawn; drawn = noneNested(p.Rectangles) && connected(p.Rectangles) {
		var usedX, usedY [judgeCoordinate + 1]bool
		corner := func() outline.Point { return outline.Point{X: unused(rng, &usedX), Y: unused(rng, &usedY)} }
		for i := range p.Rectangles {
			p.Rectangles[i] = between(corner(), corner())
		}
	}
	p.Character = outlinePoint(rng, p.Rectangles)
	p.Item = p.Character
	for p.Item == p.Character {
		p.Item = outlinePoint(rng, p.Rectangles)
	}
	return p
}

// unused draws a coordinate that has not been drawn before.
func unused(rng *rand.Rand, used *[judgeCoordinate + 1]bool) int32 {
	for {
		if c := 1 + rng.Int32N(judgeCoordinate); !used[c] {
			used[c] = true
			return c
		}
	}
}

func noneNested(rects []outline.Rect) bool {
	for _, r := range rects {
		for _, s := range rects {
			if r.X1 < s.X1 && s.X2 < r.X2 && r.Y1 < s.Y1 && s.Y2 < r.Y2 {
				return false
			}
		}
	}
	return true
}

func connected(rects []outline.Rect) bool {
	reached := 1 // a bit for each rectangle
	for range rects {
		for i, r := range rects {
			for j, s := range rects {
				if r.X1 < s.X2 && s.X1 < r.X2 && r.Y1 < s.Y2 && s.Y1 < r.Y2 {
					reached |= reached >> i & 1 << j
				}
			}
		}
	}
	return reached == 1<<len(rects)-1
}

// outlinePoint draws a point uniformly from the outline of a judge's case.
func outlinePoint(rng *rand.Rand, rects []outline.Rect) outline.Point {
	for {
		at := outline.Point{X: 1 + rng.Int32N(judgeCoordinate), Y: 1 + rng.Int32N(judgeCoordinate)}
		touched, buried := false, false
		for _, r := range rects {
			depth := min(at.X-r.X1, r.X2-at.X, at.Y-r.Y1, r.Y2-at.Y)
			touched, buried = touched || depth == 0, buried || depth > 0
		}
		// Only a point on the edge of a hole gets as far as Validate and fails.
		p := outline.Problem{Rectangles: rects, Character: at, Item: at}
		if touched && !buried && p.Validate() == nil {
			return at
		}
	}
}
