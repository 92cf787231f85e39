package mazegen_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"example.com/hotpath/impl/maze"
	"example.com/hotpath/internal/gen/mazegen"
)

func TestBoardHasItsShareOfEachStrength(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for _, walls := range []float64{0, 0.05, 0.3, 0.9, 1} {
		b := mazegen.Board(rng, 501, walls)
		var shares [maze.MaxStrength + 1]float64
		for _, cell := range b.Cells {
			shares[cell] += 1 / float64(len(b.Cells))
		}
		for strength, got := range shares {
			want := walls / maze.MaxStrength
			if strength == 0 {
				want = 1 - walls
			}
			if math.Abs(got-want) > 0.004 {
				t.Errorf("walls %v: strength %d has a share of %.4f, want %.4f", walls, strength, got, want)
			}
		}
	}
}
