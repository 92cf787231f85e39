//go:build peers

package libyuv_test

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"example.com/hotpath/internal/gen/mazegen"
	"example.com/hotpath/internal/oracle/mazeoracle"
	"example.com/hotpath/internal/peers/libyuv"
)

func TestRotatorMatchesTheOracle(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 13))
	var rotator libyuv.Rotator
	for range 300 {
		b := mazegen.Board(rng, 1+rng.IntN(150), 0.8)
		s := mazegen.Square(rng, b.Side, 1+rng.IntN(b.Side))
		want := mazeoracle.Rotate(b, s)
		if rotator.Rotate(b, s); !bytes.Equal(b.Cells, want.Cells) {
			t.Fatalf("wrong on %+v of a board of side %d", s, b.Side)
		}
	}
}
