//go:build peers

package boostpolygon

import (
	"errors"
	"math/rand/v2"
	"testing"

	"example.com/hotpath/impl/outline"
	"example.com/hotpath/impl/variant"
	"example.com/hotpath/internal/gen/outlinegen"
	"example.com/hotpath/internal/oracle/outlineoracle"
)

func TestSolversMatchOracle(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	for n := 2; n < 20; n++ {
		for _, p := range []*outline.Problem{
			outlinegen.Mixed(rng), outlinegen.Hard(rng), outlinegen.Stairs(rng, n),
			outlinegen.Lattice(rng, n), outlinegen.Comb(rng, n), outlinegen.Spiral(rng, n), outlinegen.Pile(rng, n),
		} {
			want := outlineoracle.Solve(p)
			for _, v := range Solvers() {
				if got, err := v.New(variant.Options{}).Solve(p); err != nil || got != want {
					t.Fatalf("%s on %v = %v, %v; want %v", v.Name, *p, got, err, want)
				}
			}
		}
	}
}

func TestSolversAreRightOrDeclineOnCrowdedTerrain(t *testing.T) {
	rng, declines := rand.New(rand.NewPCG(2, 0)), 0
	const terrains = 1000
	for range terrains {
		rects := outlinegen.Crowded(rng, 0)
		points := outlineoracle.New(rects).Outline()
		p := &outline.Problem{Rectangles: rects, Character: points[rng.IntN(len(points))], Item: points[rng.IntN(len(points))]}
		want := outlineoracle.Solve(p)
		for _, v := range Solvers() {
			got, err := v.New(variant.Options{}).Solve(p)
			if _, ok := errors.AsType[*variant.DeclinedError](err); ok {
				declines++
			} else if err != nil || got != want {
				t.Fatalf("%s on %v = %v, %v; want %v", v.Name, *p, got, err, want)
			}
		}
	}
	if declines == 0 || declines > terrains {
		t.Errorf("%d declines in %d solves, want some but under half", declines, 2*terrains)
	}
}

func TestCornersBoundsALattice(t *testing.T) {
	// Each of 50×50 crossings has four corners, and so have each bar's two ends.
	const corners = 50*50*4 + 100*4
	if got := Corners(outlinegen.Lattice(rand.New(rand.NewPCG(3, 0)), 100)); got < corners || got > 2*corners {
		t.Errorf("Corners = %d, want %d or a little more", got, corners)
	}
}
