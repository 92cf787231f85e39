package lanes_test

import (
	"math/rand/v2"
	"testing"
	"unsafe"

	"example.com/hotpath/impl/internal/guardpage"
	"example.com/hotpath/impl/marble/internal/lanes"
	"example.com/hotpath/impl/marble/internal/marbletest"
	"example.com/hotpath/internal/gen/marblegen"
	"example.com/hotpath/internal/oracle/marbleoracle"
)

// The assembly has no bounds checks, and loads and stores whole registers.
func TestTouchesOnlyTheBoardAndTheQueue(t *testing.T) {
	if !lanes.Available {
		t.Skip("this CPU or build has no AVX-512 search")
	}
	boards, searches := guardpage.New(t, lanes.MaxSide*lanes.MaxSide), guardpage.New(t, int(unsafe.Sizeof(lanes.Search{})))
	rng := rand.New(rand.NewPCG(1, 1))
	for i := range 3000 {
		p := marblegen.Mixed(rng)
		if i%3 == 0 {
			p = marblegen.Hard(rng)
		}
		want := marbleoracle.Fewest(p)
		guardpage.Each(searches, make([]lanes.Search, 1), func(search []lanes.Search) {
			guardpage.Each(boards, p.Cells, func(cells []byte) {
				got, ok := search[0].Fewest(cells, p.Cols)
				if !ok || got != want {
					t.Fatalf("got %d, %t; want %d\n%s", got, ok, want, marbletest.Picture(p))
				}
			})
		})
	}
}
