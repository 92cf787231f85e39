package small_test

import (
	"math/rand/v2"
	"testing"
	"unsafe"

	"example.com/hotpath/impl/internal/guardpage"
	"example.com/hotpath/impl/marble/internal/small"
	"example.com/hotpath/internal/gen/marblegen"
	"example.com/hotpath/internal/oracle/marbleoracle"
)

// The assembly has no bounds checks, and reads eight cells of even a short row.
func TestSIMDTouchesOnlyTheBoardAndTheSearch(t *testing.T) {
	if !small.HasSIMD {
		t.Skip("this CPU or build has no SIMD search")
	}
	boards := guardpage.New(t, small.MaxSide*small.MaxSide)
	searches := guardpage.New(t, int(unsafe.Sizeof(small.Search{})))
	rng := rand.New(rand.NewPCG(1, 1))
	guardpage.Each(searches, make([]small.Search, 1), func(search []small.Search) {
		for range 1000 {
			p := marblegen.Mixed(rng)
			want := marbleoracle.Fewest(p)
			guardpage.Each(boards, p.Cells, func(cells []byte) {
				if got, ok := search[0].SIMD(cells, p.Cols, 10); !ok || got != want {
					t.Fatalf("got %d, %t; want %d for %q", got, ok, want, cells)
				}
			})
		}
	})
}
