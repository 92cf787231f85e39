package square_test

import (
	"math/rand/v2"
	"testing"

	"example.com/hotpath/impl/maze/square"
	"example.com/hotpath/impl/variant"
	"example.com/hotpath/internal/gen/mazegen"
	"example.com/hotpath/internal/oracle/mazeoracle"
)

func TestVariantsMatchTheOracle(t *testing.T) {
	for _, v := range square.Variants() {
		t.Run(v.Name, func(t *testing.T) {
			rng, finder := rand.New(rand.NewPCG(1, 2)), v.New(variant.Options{})
			for range 3000 {
				p := mazegen.Awkward(rng, 24, 12, 1)
				want := mazeoracle.Square(p.Board.Side, p.Exit, p.Runners)
				if got := finder.Find(p.Board.Side, p.Exit, p.Runners); got != want {
					t.Fatalf("side %d, exit %v, runners %v: got %+v, want %+v", p.Board.Side, p.Exit, p.Runners, got, want)
				}
			}
		})
	}
}
