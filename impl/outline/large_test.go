package outline_test

import (
	"runtime"
	"slices"
	"testing"

	"example.com/hotpath/impl/outline"
	"example.com/hotpath/impl/variant"
	"example.com/hotpath/internal/gen/outlinegen"
	"example.com/hotpath/internal/oracle/outlineoracle"
)

// moves keep the length of every walk.
var moves = map[string]func(outline.Point) outline.Point{
	"transposed": func(p outline.Point) outline.Point { return outline.Point{X: p.Y, Y: p.X} },
	"turned":     func(p outline.Point) outline.Point { return outline.Point{X: -p.Y, Y: p.X} },
	"shifted":    func(p outline.Point) outline.Point { return outline.Point{X: p.X - 987_654_321, Y: p.Y + 900_000_000} },
}

func solve(t *testing.T, s outline.Solver, p *outline.Problem) outline.Answer {
	t.Helper()
	answer, err := s.Solve(p)
	if err != nil {
		t.Fatal(err)
	}
	return answer
}

func TestLargeTerrainKeepsItsWalkWhenMoved(t *testing.T) {
	for name, shape := range largeShapes {
		t.Run(name, func(t *testing.T) {
			p := shape(seeded(8), min(outline.MaxRectangles, 10_000**scale))
			if err := p.Validate(); err != nil {
				t.Fatal(err)
			}
			want := solve(t, newSolver(t, "wavelet"), p)
			for _, solver := range []string{"segtree", "tuned"} {
				s := newSolver(t, solver)
				for how, move := range moves {
					if got := solve(t, s, outlinegen.Moved(p, move)); got != want {
						t.Errorf("%s, %s: %v, want %v", solver, how, got, want)
					}
				}
			}
		})
	}
}

// Here a row of bits spans several words, and the oracle would be slow.
func TestSolversAgreeOnHundredsOfRectangles(t *testing.T) {
	rng, solvers := seeded(9), newPanel()
	for _, shape := range []string{"lattice", "pile", "spiral", "stairs", "comb", "beads"} {
		for _, n := range []int{257, 64, 128} {
			p := largeShapes[shape](rng, n)
			solvers.check(t, p, solve(t, solvers["plain"], p))
		}
	}
}

// A random walk of small rectangles is full of ties, contacts and pockets, over
// more words of bits than the oracle's boards reach.
func TestSweepAgreesOnLongCrowdedTrails(t *testing.T) {
	rng, sweep, segtree := seeded(19), newSolver(t, "sweep"), newSolver(t, "segtree")
	for range 40 * *scale {
		rects, at := make([]outline.Rect, 1<<(6+rng.IntN(8))), outline.Point{}
		for i := range rects {
			next := outline.Point{X: at.X + (1+rng.Int32N(3))*(1-2*rng.Int32N(2)), Y: at.Y + (1+rng.Int32N(3))*(1-2*rng.Int32N(2))}
			rects[i], at = outline.Rect{X1: min(at.X, next.X), Y1: min(at.Y, next.Y), X2: max(at.X, next.X), Y2: max(at.Y, next.Y)}, next
		}
		lowest := slices.MinFunc(rects, func(r, s outline.Rect) int { return int(r.Y1 - s.Y1) })
		highest := slices.MaxFunc(rects, func(r, s outline.Rect) int { return int(r.Y2 - s.Y2) })
		p := &outline.Problem{
			Rectangles: rects,
			Character:  outline.Point{X: lowest.X1, Y: lowest.Y1},
			Item:       outline.Point{X: highest.X2, Y: highest.Y2},
		}
		if got, want := solve(t, sweep, p), solve(t, segtree, p); got != want {
			t.Fatalf("on %d rectangles: %v, want %v", len(rects), got, want)
		}
	}
}

func TestMillionRectangles(t *testing.T) {
	if testing.Short() {
		t.Skip("takes a second or two")
	}
	// Each step of the stairs is monotone, so the walk is as the taxi drives.
	p := outlinegen.Stairs(seeded(10), outline.MaxRectangles)
	want := outline.Answer(p.Item.X - p.Character.X + p.Item.Y - p.Character.Y)
	tuned := newSolver(t, "tuned")
	var got outline.Answer
	if used := bytesAllocated(func() { got = solve(t, tuned, p) }); used > 1<<29 {
		t.Errorf("allocated %d MiB", used>>20)
	}
	// It may first have to step back along the two ends' own sides.
	if got < want || got > want+64 {
		t.Errorf("got %v, want %v or a few more", got, want)
	}
}

func TestCoordinatesAtTheBounds(t *testing.T) {
	rng, solvers := seeded(11), newPanel()
	for range 200 * *scale {
		small := &outline.Problem{Rectangles: outlinegen.Crowded(rng, 0)}
		points := outlineoracle.New(small.Rectangles).Outline()
		small.Character, small.Item = points[rng.IntN(len(points))], points[rng.IntN(len(points))]
		low, high := points[0].X, points[0].X
		for _, at := range points {
			low, high = min(low, at.X, at.Y), max(high, at.X, at.Y)
		}
		factor := 2 * outline.MaxCoordinate / (high - low)
		p := outlinegen.Moved(small, func(at outline.Point) outline.Point {
			return outline.Point{X: (at.X-low)*factor - outline.MaxCoordinate, Y: outline.MaxCoordinate - (at.Y-low)*factor}
		})
		if err := p.Validate(); err != nil {
			t.Fatal(err)
		}
		want := outlineoracle.Solve(small) * outline.Answer(factor)
		for name, s := range solvers {
			got, err := s.Solve(p)
			if isDeclined(err) && (name == "baseline" || name == "plain" || outOfRange(name, p)) {
				continue
			}
			if err != nil || got != want {
				t.Fatalf("%s on %v = %v, %v; want %v", name, *p, got, err, want)
			}
		}
	}
}

func bytesAllocated(f func()) int64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return int64(after.TotalAlloc - before.TotalAlloc)
}

func TestSolversKeepToTheBudget(t *testing.T) {
	const n, slack = 500, 16 << 10 // for the error, and the allocator's rounding
	for name, shape := range largeShapes {
		p := shape(seeded(12), n)
		want := solve(t, newSolver(t, "segtree"), p)
		for _, v := range outline.Solvers() {
			for budget := int64(1 << 10); budget <= 1<<20; budget *= 2 {
				s := v.New(variant.Options{MaxMemory: budget})
				var got outline.Answer
				var err error
				used := bytesAllocated(func() { got, err = s.Solve(p) })
				// Lists that double leave as much again behind as garbage.
				if used > 2*budget+slack {
					t.Errorf("%s on %s allocated %d bytes of a budget of %d", v.Name, name, used, budget)
				}
				mustAnswer := v.Name == "tuned" && budget >= 300*n
				if (mustAnswer || !isDeclined(err)) && (err != nil || got != want) {
					t.Errorf("%s on %s within %d bytes = %v, %v; want %v", v.Name, name, budget, got, err, want)
				}
			}
		}
	}
}

func TestLongSolvesReportProgress(t *testing.T) {
	p := outlinegen.Lattice(seeded(13), 600)
	for _, v := range outline.Solvers() {
		reports, last := 0, int64(0)
		s := v.New(variant.Options{Progress: func(done, total int64) {
			if done <= last || total != 0 && done > total {
				t.Errorf("%s reported %d of %d after %d", v.Name, done, total, last)
			}
			reports, last = reports+1, done
		}})
		if _, err := s.Solve(p); err == nil && reports == 0 {
			t.Errorf("%s reported no progress", v.Name)
		}
	}
}
