package outlinegen

import (
	"math/rand/v2"

	"example.com/hotpath/impl/outline"
)

// Uniformly random rectangles leave a short outline however many they are. The
// terrains here keep it long. Each has n rectangles in random order, where n
// is at least 2, and the character and the item at opposite ends.

// Stairs draws a diagonal chain in which each rectangle overlaps the next: an
// outline of 4n corners.
func Stairs(rng *rand.Rand, n int) *outline.Problem {
	const pitch, jitter = 8, 4
	rects := make([]outline.Rect, n)
	for i := range rects {
		low, high := int32(i)*pitch, int32(i+1)*pitch+jitter
		rects[i] = outline.Rect{
			X1: low + rng.Int32N(jitter), Y1: low + rng.Int32N(jitter),
			X2: high + rng.Int32N(jitter), Y2: high + rng.Int32N(jitter),
		}
	}
	return endToEnd(rng, rects)
}

// Lattice draws n/2 bars each way, which all cross and stick out at both ends:
// n²/4 crossings and about as many holes, inside an outline of 8n corners.
func Lattice(rng *rand.Rand, n int) *outline.Problem {
	const pitch, jitter = 8, 4
	side := int32(n+1) / 2 * pitch
	rects := make([]outline.Rect, n)
	for i := range rects {
		low := int32(i) / 2 * pitch
		r := outline.Rect{
			X1: -1 - rng.Int32N(jitter), X2: side + rng.Int32N(jitter),
			Y1: low + rng.Int32N(jitter), Y2: low + jitter + rng.Int32N(jitter),
		}
		if i%2 == 1 {
			r = outline.Rect{X1: r.Y1, Y1: r.X1, X2: r.Y2, Y2: r.X2}
		}
		rects[i] = r
	}
	return endToEnd(rng, rects)
}

// Beads draws a diagonal chain of rectangles that meet only at their corners,
// so that the outline is n loops.
func Beads(rng *rand.Rand, n int) *outline.Problem {
	rects := make([]outline.Rect, n)
	var at outline.Point
	for i := range rects {
		next := outline.Point{X: at.X + 1 + rng.Int32N(3), Y: at.Y + 1 + rng.Int32N(3)}
		rects[i], at = between(at, next), next
	}
	return endToEnd(rng, rects)
}

// Comb draws a spine and teeth of any length up to n, which abut it.
func Comb(rng *rand.Rand, n int) *outline.Problem {
	rects := make([]outline.Rect, n)
	rects[0] = outline.Rect{X2: 2 * int32(n), Y2: 1}
	for i := int32(1); i < int32(n); i++ {
		rects[i] = outline.Rect{X1: 2*i - 1, Y1: 1, X2: 2 * i, Y2: 2 + rng.Int32N(int32(n))}
	}
	return endToEnd(rng, rects)
}

// Spiral draws a wall that winds outwards, so that every ray has many
// rectangles both ahead of it and behind.
func Spiral(rng *rand.Rand, n int) *outline.Problem {
	rects := make([]outline.Rect, n)
	at, step := outline.Point{}, outline.Point{X: 1}
	for i := range rects {
		length := 2 + int32(i)/2*2
		next := outline.Point{X: at.X + length*step.X, Y: at.Y + length*step.Y}
		rects[i] = between(at, next)
		rects[i].X2++
		rects[i].Y2++
		at, step = next, outline.Point{X: -step.Y, Y: step.X}
	}
	return endToEnd(rng, rects)
}

// Pile draws rectangles that all cover the origin, of so few shapes that most
// are duplicates.
func Pile(rng *rand.Rand, n int) *outline.Problem {
	const reach = 8
	rects := make([]outline.Rect, n)
	for i := range rects {
		x, y := 1+rng.Int32N(reach), 1+rng.Int32N(reach)
		rects[i] = outline.Rect{X1: -x, Y1: x - reach - 1, X2: y, Y2: reach + 1 - y}
	}
	return endToEnd(rng, rects)
}

// endToEnd shuffles rects, and puts the character on the leftmost side and the
// item on the rightmost.
func endToEnd(rng *rand.Rand, rects []outline.Rect) *outline.Problem {
	rng.Shuffle(len(rects), func(i, j int) { rects[i], rects[j] = rects[j], rects[i] })
	left, right := rects[0], rects[0]
	for _, r := range rects {
		if r.X1 < left.X1 {
			left = r
		}
		if r.X2 > right.X2 {
			right = r
		}
	}
	return &outline.Problem{
		Rectangles: rects,
		Character:  outline.Point{X: left.X1, Y: left.Y1 + rng.Int32N(left.Y2-left.Y1)},
		Item:       outline.Point{X: right.X2, Y: right.Y2 - rng.Int32N(right.Y2-right.Y1)},
	}
}
