package outline_test

import (
	"testing"

	"example.com/hotpath/impl/internal/guardpage"
	"example.com/hotpath/impl/outline"
	"example.com/hotpath/impl/outline/internal/jump"
	"example.com/hotpath/impl/outline/internal/skyline"
	"example.com/hotpath/impl/outline/internal/star"
	"example.com/hotpath/internal/gen/outlinegen"
	"example.com/hotpath/internal/oracle/outlineoracle"
)

// The newest features are switched off first, as older CPUs lack them.
func TestWithFewerCPUFeatures(t *testing.T) {
	for _, feature := range outline.CPUFeatures {
		was := *feature
		t.Cleanup(func() { *feature = was })
		*feature = false
		rng, solvers := seeded(14), newPanel()
		for range 50 {
			solvers.checkWalks(t, rng.Uint64(), outlinegen.Mixed(rng).Rectangles, 5)
			solvers.checkWalks(t, rng.Uint64(), outlinegen.Crowded(rng, 0), 5)
		}
	}
}

func kernelPanel(t *testing.T) panel {
	solvers := panel{}
	for _, name := range []string{"star", "skyline", "simd", "avx512", "tuned"} {
		solvers[name] = newSolver(t, name)
	}
	return solvers
}

func TestKernelsStayWithinTheirInput(t *testing.T) {
	rng, solvers, fence := seeded(18), kernelPanel(t), guardpage.New(t, 1)
	problemFence := guardpage.New(t, 1)
	for range 100 {
		p := outlinegen.Mixed(rng)
		want := outlineoracle.Solve(p)
		guardpage.Each(fence, p.Rectangles, func(rects []outline.Rect) {
			// The slice points to no memory of Go's, so the fence may hold it.
			guardpage.Each(problemFence, []outline.Problem{{Rectangles: rects, Character: p.Character, Item: p.Item}}, func(fenced []outline.Problem) {
				solvers.check(t, &fenced[0], want)
			})
		})
	}
}

func TestStarAtTheEndOfItsRange(t *testing.T) {
	solvers := kernelPanel(t)
	for _, low := range []int32{-outline.MaxCoordinate, outline.MaxCoordinate - star.MaxExtent - 1} {
		for _, side := range []int32{star.MaxExtent, star.MaxExtent + 1} {
			high := low + side
			square := [][4]int32{{low, low, high, high}}
			solvers.check(t, problemOf(square, low, low, high, high), 2*outline.Answer(side))
			solvers.check(t, problemOf(square, low, low+1, low+1, low), 2)
			solvers.check(t, problemOf(square, low, high, low, low), outline.Answer(side))
		}
	}
}

// Without shared coordinates, only their order decides the outline's shape.
// This draws such orders, nested rectangles included, and spreads them to the
// ends of the vector walk's range and just past them.
func TestVectorWalkOnAnyOrderOfCoordinates(t *testing.T) {
	choices := []int32{-1, 0, 1, 2, 3, 4, 5, 28, 52, 53, 54, 55, 56, jump.MaxCoordinate, jump.MaxCoordinate + 1}
	rng, solvers := seeded(15), kernelPanel(t)
	for range 150 * *scale {
		xs, ys := rng.Perm(len(choices)), rng.Perm(len(choices))
		rects := make([]outline.Rect, 2+rng.IntN(3))
		for i := range rects {
			x1, x2, y1, y2 := choices[xs[2*i]], choices[xs[2*i+1]], choices[ys[2*i]], choices[ys[2*i+1]]
			rects[i] = outline.Rect{X1: min(x1, x2), Y1: min(y1, y2), X2: max(x1, x2), Y2: max(y1, y2)}
		}
		if outlineoracle.New(rects).Pieces() == 1 {
			solvers.checkWalks(t, rng.Uint64(), rects, 100)
		}
	}
}

// The skyline needs only its xs to differ, so the ys are few and often shared.
func TestSkylineOnSharedHeightsAndAtTheEndsOfItsRange(t *testing.T) {
	const most = skyline.MaxCoordinate
	xs := []int32{-1, 0, 1, 2, 3, 4, 5, 6, 7, most - 1, most, most + 1}
	rng, solvers := seeded(19), kernelPanel(t)
	for i := range 300 * *scale {
		order, ys := rng.Perm(len(xs)), []int32{0, 1, 2, 3, 4, 5, 6}
		if i%20 == 0 {
			ys[5], ys[6] = most-1, most
		}
		rects := make([]outline.Rect, 1+rng.IntN(skyline.MaxRectangles))
		for j := range rects {
			x1, x2, y := xs[order[2*j]], xs[order[2*j+1]], rng.Perm(len(ys))
			rects[j] = outline.Rect{X1: min(x1, x2), Y1: ys[min(y[0], y[1])], X2: max(x1, x2), Y2: ys[max(y[0], y[1])]}
			if r := rects[j]; i%3 == 0 {
				rects[j] = outline.Rect{X1: r.Y1, Y1: r.X1, X2: r.Y2, Y2: r.X2}
			}
		}
		if outlineoracle.New(rects).Pieces() == 1 {
			solvers.checkWalks(t, rng.Uint64(), rects, 100)
		}
	}
}

func TestVectorWalkOnTheLongestOutlines(t *testing.T) {
	solvers := kernelPanel(t)
	for _, rects := range [][][4]int32{
		{{0, 10, 57, 11}, {1, 40, 56, 41}, {10, 0, 11, 57}, {40, 1, 41, 56}}, // 28 corners round a hole
		{{0, 1, 57, 2}, {1, 30, 56, 31}, {2, 55, 55, 56}, {3, 0, 4, 57}},     // 28 corners, and long teeth
	} {
		p := problemOf(rects, 0, 0, 0, 0)
		terrain := outlineoracle.New(p.Rectangles)
		points := terrain.Outline()
		for _, p.Character = range points {
			want := terrain.Walks(p.Character)
			for _, p.Item = range points {
				solvers.check(t, p, outline.Answer(want[p.Item]))
			}
		}
	}
}
