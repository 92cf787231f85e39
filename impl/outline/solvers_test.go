package outline_test

import (
	"slices"
	"testing"

	"example.com/hotpath/impl/outline"
	"example.com/hotpath/impl/outline/internal/jump"
	"example.com/hotpath/impl/outline/internal/skyline"
	"example.com/hotpath/impl/outline/internal/star"
	"example.com/hotpath/impl/variant"
	"example.com/hotpath/internal/gen/outlinegen"
	"example.com/hotpath/internal/oracle/outlineoracle"
)

// A panel is one instance of every variant, reused from case to case.
type panel map[string]outline.Solver

func newPanel() panel {
	solvers := panel{}
	for _, v := range outline.Solvers() {
		solvers[v.Name] = v.New(variant.Options{})
	}
	return solvers
}

// check holds every variant to the wanted answer, or to a decline that its
// documented range calls for.
func (solvers panel) check(t *testing.T, p *outline.Problem, want outline.Answer) {
	t.Helper()
	before := slices.Clone(p.Rectangles)
	for name, s := range solvers {
		got, err := s.Solve(p)
		switch {
		case !slices.Equal(before, p.Rectangles):
			t.Fatalf("%s changed its problem", name)
		case outOfRange(name, p):
			if !isDeclined(err) {
				t.Fatalf("%s on %v = %v, %v; want a decline", name, *p, got, err)
			}
		case name == "sweep" && isDeclined(err) && len(p.Rectangles) > 32:
			// Its rays may pass too many rectangles, but only if there are that many.
		case err != nil || got != want:
			t.Fatalf("%s on %v = %v, %v; want %v", name, *p, got, err, want)
		}
	}
}

func outOfRange(name string, p *outline.Problem) bool {
	switch name {
	case "baseline":
		return anyPair(p.Rectangles, func(r, s outline.Rect) bool { return overlap(r, s) == 0 })
	case "formula":
		return len(p.Rectangles) > 2 || anyPair(p.Rectangles, func(r, s outline.Rect) bool {
			return (r.X1 == s.X2 || r.X2 == s.X1) && (r.Y1 == s.Y2 || r.Y2 == s.Y1)
		})
	case "star":
		shared, bounds := p.Rectangles[0], p.Rectangles[0]
		for _, r := range p.Rectangles {
			shared = outline.Rect{X1: max(shared.X1, r.X1), Y1: max(shared.Y1, r.Y1), X2: min(shared.X2, r.X2), Y2: min(shared.Y2, r.Y2)}
			bounds = outline.Rect{X1: min(bounds.X1, r.X1), Y1: min(bounds.Y1, r.Y1), X2: max(bounds.X2, r.X2), Y2: max(bounds.Y2, r.Y2)}
		}
		return !outline.CanRun(name) || len(p.Rectangles) > star.MaxRectangles || overlap(shared, shared) <= 0 ||
			max(bounds.X2-bounds.X1, bounds.Y2-bounds.Y1) > star.MaxExtent
	case "skyline":
		swapped := outlinegen.Moved(p, func(at outline.Point) outline.Point { return outline.Point{X: at.Y, Y: at.X} })
		return !outline.CanRun(name) || len(p.Rectangles) > skyline.MaxRectangles ||
			!within(p.Rectangles, skyline.MaxCoordinate) || !isMonotone(p.Rectangles) && !isMonotone(swapped.Rectangles)
	case "simd", "avx512":
		return !outline.CanRun(name) || len(p.Rectangles) > jump.MaxRectangles ||
			!within(p.Rectangles, jump.MaxCoordinate) || anyPair(p.Rectangles, shareCoordinate)
	default:
		return false
	}
}

func within(rects []outline.Rect, most int32) bool {
	return !slices.ContainsFunc(rects, func(r outline.Rect) bool { return min(r.X1, r.Y1) < 0 || max(r.X2, r.Y2) > most })
}

// isMonotone reports whether no x is shared, and no rectangle ends wholly above or
// wholly below all the others that span that x.
func isMonotone(rects []outline.Rect) bool {
	for _, r := range rects {
		for _, x := range []int32{r.X1, r.X2} {
			var spanned, fromAbove, fromBelow bool
			for _, s := range rects {
				if s.X1 < x && x < s.X2 {
					spanned, fromAbove, fromBelow = true, fromAbove || s.Y2 > r.Y1, fromBelow || s.Y1 < r.Y2
				}
			}
			if spanned && (!fromAbove || !fromBelow) {
				return false
			}
		}
	}
	return !anyPair(rects, shareX)
}

func shareX(r, s outline.Rect) bool {
	return r.X1 == s.X1 || r.X1 == s.X2 || r.X2 == s.X1 || r.X2 == s.X2
}

func shareCoordinate(r, s outline.Rect) bool {
	return shareX(r, s) || r.Y1 == s.Y1 || r.Y1 == s.Y2 || r.Y2 == s.Y1 || r.Y2 == s.Y2
}

func anyPair(rects []outline.Rect, related func(r, s outline.Rect) bool) bool {
	for i, r := range rects {
		if slices.ContainsFunc(rects[:i], func(s outline.Rect) bool { return related(r, s) }) {
			return true
		}
	}
	return false
}

func TestWorkedCases(t *testing.T) {
	ring := [][4]int32{{1, 2, 9, 3}, {2, 1, 3, 9}, {0, 7, 10, 8}, {7, 0, 8, 10}}
	cases := map[string]struct {
		problem *outline.Problem
		want    outline.Answer
	}{
		"standing on the item":     {problemOf([][4]int32{{1, 1, 5, 3}}, 2, 1, 2, 1), 0},
		"along one side":           {problemOf([][4]int32{{1, 1, 5, 3}}, 4, 1, 2, 1), 2},
		"sides one unit apart":     {problemOf([][4]int32{{1, 1, 9, 2}}, 4, 1, 4, 2), 7},
		"round a ring, not across": {problemOf(ring, 5, 2, 5, 8), 22},
		"abutting":                 {problemOf([][4]int32{{1, 1, 2, 2}, {1, 2, 2, 3}}, 1, 2, 2, 2), 3},
		"nested and repeated":      {problemOf([][4]int32{{2, 2, 3, 3}, {1, 1, 5, 5}, {1, 1, 5, 5}}, 1, 1, 5, 5), 8},
		"a corner closes a hole":   {problemOf([][4]int32{{1, 4, 4, 5}, {4, 2, 6, 4}, {1, 3, 2, 6}, {2, 2, 5, 3}}, 3, 2, 4, 5), 8},
		"across a contact":         {problemOf([][4]int32{{0, 0, 5, 5}, {5, 5, 9, 9}}, 5, 4, 5, 6), 2},
		"past a contact":           {problemOf([][4]int32{{0, 0, 5, 5}, {5, 5, 9, 9}}, 5, 4, 4, 5), 2},
		"from a contact":           {problemOf([][4]int32{{0, 0, 5, 5}, {5, 5, 9, 9}}, 5, 5, 9, 6), 5},
		// The way is anticlockwise round the first square and clockwise round the last.
		"each loop by its own side": {problemOf([][4]int32{{0, 0, 4, 4}, {4, 4, 5, 5}, {5, 5, 9, 9}}, 4, 1, 5, 8), 8},
	}
	solvers := newPanel()
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			if err := c.problem.Validate(); err != nil {
				t.Fatal(err)
			}
			if got := outlineoracle.Solve(c.problem); got != c.want {
				t.Errorf("the oracle says %v, want %v", got, c.want)
			}
			solvers.check(t, c.problem, c.want)
		})
	}
}

// checkWalks compares the walks from a random point to several others.
func (solvers panel) checkWalks(t *testing.T, seed uint64, rects []outline.Rect, walks int) {
	t.Helper()
	rng, terrain := seeded(seed), outlineoracle.New(rects)
	points := terrain.Outline()
	p := &outline.Problem{Rectangles: rects, Character: points[rng.IntN(len(points))]}
	want := terrain.Walks(p.Character)
	for _, i := range rng.Perm(len(points))[:min(walks, len(points))] {
		p.Item = points[i]
		solvers.check(t, p, outline.Answer(want[p.Item]))
	}
}

func TestSolversMatchOracleOnCrowdedTerrain(t *testing.T) {
	rng, solvers := seeded(1), newPanel()
	for range 1500 * *scale {
		solvers.checkWalks(t, rng.Uint64(), outlinegen.Crowded(rng, 0), 6)
	}
}

func TestSolversMatchOracleOnEveryPairOfRectangles(t *testing.T) {
	rng, solvers := seeded(16), newPanel()
	first := outline.Rect{X1: 2, Y1: 2, X2: 5, Y2: 5}
	var extents [][2]int32
	for low := range int32(6) {
		for high := max(low+1, 2); high <= 7; high++ {
			extents = append(extents, [2]int32{low, high})
		}
	}
	for _, x := range extents {
		for _, y := range extents {
			solvers.checkWalks(t, rng.Uint64(), []outline.Rect{first, {X1: x[0], Y1: y[0], X2: x[1], Y2: y[1]}}, 30)
		}
	}
}

func TestSolversMatchOracleOnJudgeCases(t *testing.T) {
	rng, solvers := seeded(2), newPanel()
	for range 200 * *scale {
		solvers.checkWalks(t, rng.Uint64(), outlinegen.Mixed(rng).Rectangles, 30)
		solvers.checkWalks(t, rng.Uint64(), outlinegen.Hard(rng).Rectangles, 30)
	}
}

func TestSolversMatchOracleOnLargeShapes(t *testing.T) {
	for name, shape := range largeShapes {
		t.Run(name, func(t *testing.T) {
			rng, solvers := seeded(3), newPanel()
			for _, n := range []int{33, 2, 17, 3, 4, 16, 32, 5} {
				solvers.checkWalks(t, rng.Uint64(), shape(rng, n).Rectangles, 20)
			}
		})
	}
}

func TestScalingScalesTheWalk(t *testing.T) {
	rng, solvers := seeded(4), newPanel()
	for factor := int32(1); factor <= 16; factor++ {
		p := outlinegen.Hard(rng)
		solvers.check(t, outlinegen.Scaled(p, factor), outlineoracle.Solve(p)*outline.Answer(factor))
	}
}

func TestTunedAllocatesNothingAtJudgeSize(t *testing.T) {
	rng, tuned := seeded(5), newSolver(t, "tuned")
	problems := []*outline.Problem{problemOf([][4]int32{{1, 1, 5, 5}, {5, 5, 9, 9}}, 5, 4, 5, 6)}
	for range 100 {
		problems = append(problems, outlinegen.Mixed(rng))
	}
	allocations := testing.AllocsPerRun(1, func() {
		for _, p := range problems {
			if _, err := tuned.Solve(p); err != nil {
				t.Fatal(err)
			}
		}
	})
	if allocations != 0 {
		t.Errorf("%v allocations in %d solves, want 0", allocations, len(problems))
	}
}

func TestTunedNamesTheVariantThatItRuns(t *testing.T) {
	firstThatRuns := func(names ...string) string { return names[slices.IndexFunc(names, outline.CanRun)] }
	zigzag := [][4]int32{{1, 1, 4, 4}, {3, 3, 7, 7}, {6, 6, 10, 10}, {9, 9, 12, 12}}
	hook := [][4]int32{{1, 1, 20, 4}, {17, 2, 21, 20}, {5, 17, 19, 21}, {6, 9, 9, 19}} // turns back on both axes
	rng, tuned := seeded(17), newSolver(t, "tuned").(interface{ Delegate(*outline.Problem) string })
	for _, c := range []struct {
		p    *outline.Problem
		want string
	}{
		{outlinegen.Two(rng), firstThatRuns("star", "formula")},
		{problemOf(zigzag, 1, 1, 1, 2), firstThatRuns("avx512", "skyline", "corners")},
		{problemOf(hook, 1, 1, 1, 2), firstThatRuns("avx512", "simd", "corners")},
		{outlinegen.Scaled(outlinegen.Hard(rng), 64), "corners"},
		{outlinegen.Lattice(rng, 5000), "sweep"},
		{outlinegen.Stairs(rng, 5000), "sweep"},
		{outlinegen.Comb(rng, 5000), "sweep"},
		{outlinegen.Spiral(rng, 5000), ""}, // the sweep gives up
	} {
		if got := tuned.Delegate(c.p); got != c.want {
			t.Errorf("on %d rectangles tuned names %q, want %q", len(c.p.Rectangles), got, c.want)
		}
	}
}
