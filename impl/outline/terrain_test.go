package outline_test

import (
	"errors"
	"flag"
	"math/rand/v2"
	"testing"

	"example.com/hotpath/impl/outline"
	"example.com/hotpath/impl/variant"
	"example.com/hotpath/internal/gen/outlinegen"
)

var scale = flag.Int("scale", 1, "multiply the number of random terrains by this")

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

// problemOf takes the arguments in the order of the judge's call.
func problemOf(rects [][4]int32, characterX, characterY, itemX, itemY int32) *outline.Problem {
	p := &outline.Problem{
		Character: outline.Point{X: characterX, Y: characterY},
		Item:      outline.Point{X: itemX, Y: itemY},
	}
	for _, r := range rects {
		p.Rectangles = append(p.Rectangles, outline.Rect{X1: r[0], Y1: r[1], X2: r[2], Y2: r[3]})
	}
	return p
}

var largeShapes = map[string]func(*rand.Rand, int) *outline.Problem{
	"stairs":  outlinegen.Stairs,
	"lattice": outlinegen.Lattice,
	"beads":   outlinegen.Beads,
	"comb":    outlinegen.Comb,
	"spiral":  outlinegen.Spiral,
	"pile":    outlinegen.Pile,
}

// overlap is positive if two rectangles overlap, and zero if they only touch.
func overlap(r, s outline.Rect) int32 {
	return min(min(r.X2, s.X2)-max(r.X1, s.X1), min(r.Y2, s.Y2)-max(r.Y1, s.Y1))
}

func isDeclined(err error) bool {
	_, ok := errors.AsType[*variant.DeclinedError](err)
	return ok
}

func newSolver(t *testing.T, name string) outline.Solver {
	t.Helper()
	v, err := variant.Find(outline.Solvers(), name)
	if err != nil {
		t.Fatal(err)
	}
	return v.New(variant.Options{})
}
