package small_test

import (
	"math/rand/v2"
	"testing"

	"example.com/hotpath/impl/internal/guardpage"
	"example.com/hotpath/impl/marble/board"
	"example.com/hotpath/impl/marble/internal/small"
	"example.com/hotpath/internal/gen/marblegen"
	"example.com/hotpath/internal/oracle/marbleoracle"
)

// The assembly has no bounds checks, and reads eight cells of even a short row.
func TestSIMDReadsOnlyTheBoard(t *testing.T) {
	if !small.HasSIMD {
		t.Skip("this CPU or build has no SIMD search")
	}
	fence, rng := guardpage.New(t, small.MaxSide*small.MaxSide), rand.New(rand.NewPCG(1, 1))
	var search small.Search
	for range 1000 {
		p := marblegen.Mixed(rng)
		want := marbleoracle.Fewest(p)
		guardpage.Each(fence, p.Cells, func(cells []byte) {
			got := search.SIMD(board.Grid{Rows: p.Rows, Cols: p.Cols, Cells: cells}, 10)
			if got != want {
				t.Fatalf("got %d, want %d for %q", got, want, cells)
			}
		})
	}
}
