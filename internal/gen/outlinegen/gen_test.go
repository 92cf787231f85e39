package outlinegen

import (
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/hotpath/impl/outline"
	"example.com/hotpath/internal/oracle/outlineoracle"
)

func TestMixedKeepsTheJudgesRules(t *testing.T) {
	rng, counts := rand.New(rand.NewPCG(1, 0)), map[int]bool{}
	for range 100 {
		p := Mixed(rng)
		counts[len(p.Rectangles)] = true
		var xs, ys []int32
		for _, r := range p.Rectangles {
			xs, ys = append(xs, r.X1, r.X2), append(ys, r.Y1, r.Y2)
		}
		for _, cs := range [][]int32{xs, ys} {
			slices.Sort(cs)
			if cs[0] < 1 || cs[len(cs)-1] > 50 || len(slices.Compact(cs)) != len(xs) {
				t.Fatalf("%v has a coordinate that is shared or out of bounds", *p)
			}
		}
		if outlineoracle.New(p.Rectangles).Pieces() != 1 || outlineoracle.Solve(p) == 0 {
			t.Fatalf("%v is in pieces, or has no walk", *p)
		}
	}
	if len(counts) != 4 {
		t.Errorf("drew these numbers of rectangles: %v; want 1 to 4", counts)
	}
}

func TestHardCasesAreValidAndNotNested(t *testing.T) {
	rng, holes := rand.New(rand.NewPCG(3, 0)), 0
	for range 20_000 {
		p := Hard(rng)
		if err := p.Validate(); err != nil {
			t.Fatalf("%v: %v", *p, err)
		}
		for _, r := range p.Rectangles {
			if slices.ContainsFunc(p.Rectangles, func(s outline.Rect) bool { return r.X1 < s.X1 && s.X2 < r.X2 && r.Y1 < s.Y1 && s.Y2 < r.Y2 }) {
				t.Fatalf("%v has one rectangle inside another", *p)
			}
		}
		if holeOf(p.Rectangles) != (outline.Rect{}) {
			holes++
		}
	}
	if holes == 0 {
		t.Error("no terrain had a hole")
	}
}

func TestPointsAreUniformOnTheOutline(t *testing.T) {
	const each = 400 // so the standard deviation is 20
	ring := []outline.Rect{{X1: 2, Y1: 3, X2: 10, Y2: 4}, {X1: 3, Y1: 2, X2: 4, Y2: 10}, {X1: 1, Y1: 8, X2: 11, Y2: 9}, {X1: 8, Y1: 1, X2: 9, Y2: 11}}
	rng, points, drawn := rand.New(rand.NewPCG(4, 0)), outlineoracle.New(ring).Outline(), map[outline.Point]int{}
	for range each * len(points) {
		drawn[outlinePoint(rng, ring, holeOf(ring))]++
	}
	for _, at := range points {
		if drawn[at] < each-100 || drawn[at] > each+100 {
			t.Errorf("drew %v %d times, want about %d", at, drawn[at], each)
		}
	}
	if len(drawn) != len(points) {
		t.Errorf("drew %d different points from an outline of %d", len(drawn), len(points))
	}
}

// corners counts the points of a simple outline at which it turns.
func corners(rects []outline.Rect) (count int) {
	terrain := outlineoracle.New(rects)
	for _, at := range terrain.Outline() {
		covered := 0
		for _, cell := range []outline.Point{at, {X: at.X - 1, Y: at.Y}, {X: at.X, Y: at.Y - 1}, {X: at.X - 1, Y: at.Y - 1}} {
			if slices.ContainsFunc(rects, func(r outline.Rect) bool {
				return r.X1 <= cell.X && cell.X < r.X2 && r.Y1 <= cell.Y && cell.Y < r.Y2
			}) {
				covered++
			}
		}
		count += covered % 2
	}
	return count
}

func TestLargeShapesHaveLongOutlines(t *testing.T) {
	const n = 20
	rng := rand.New(rand.NewPCG(2, 0))
	if got := corners(Stairs(rng, n).Rectangles); got != 4*n {
		t.Errorf("stairs have %d corners, want %d", got, 4*n)
	}
	if got := corners(Lattice(rng, n).Rectangles); got != 8*n-4 {
		t.Errorf("a lattice has %d corners, want %d", got, 8*n-4)
	}
}
