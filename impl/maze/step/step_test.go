package step_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/hotpath/impl/maze/step"
	"example.com/hotpath/impl/variant"
	"example.com/hotpath/internal/gen/mazegen"
	"example.com/hotpath/internal/oracle/mazeoracle"
)

func TestVariantsMatchTheOracle(t *testing.T) {
	for _, v := range step.Variants() {
		t.Run(v.Name, func(t *testing.T) {
			rng, stepper := rand.New(rand.NewPCG(1, 1)), v.New(variant.Options{})
			for range 3000 {
				p := mazegen.Awkward(rng, 16, 40, 1)
				want, wantSteps := mazeoracle.Step(p.Board, p.Exit, p.Runners)
				got, steps := stepper.Step(p.Board, p.Exit, slices.Clone(p.Runners))
				if !slices.Equal(got, want) || steps != wantSteps {
					t.Fatalf("got %v in %d steps, want %v in %d, from %+v", got, steps, want, wantSteps, p)
				}
			}
		})
	}
}
