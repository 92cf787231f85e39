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
func TestBothKernelsTouchOnlyTheBoardAndTheQueue(t *testing.T) {
	if !lanes.Available {
		t.Skip("this CPU or build has no vector search")
	}
	hasAVX512 := lanes.HasAVX512
	t.Cleanup(func() { lanes.HasAVX512 = hasAVX512 })
	boards, searches := guardpage.New(t, lanes.MaxSide*lanes.MaxSide), guardpage.New(t, int(unsafe.Sizeof(lanes.Search{})))
	rng := rand.New(rand.NewPCG(1, 1))
	guardpage.Each(searches, make([]lanes.Search, 1), func(search []lanes.Search) {
		for i := range 1500 {
			p := marblegen.Mixed(rng)
			switch i % 5 {
			case 0:
				p = marblegen.Hard(rng)
			case 1:
				p = marblegen.Board(rng, lanes.MaxSide, lanes.MaxSide, 0.05) // the longest queues
			}
			want := marbleoracle.Fewest(p)
			guardpage.Each(boards, p.Cells, func(cells []byte) {
				for _, lanes.HasAVX512 = range []bool{false, hasAVX512} {
					if got, ok := search[0].Fewest(cells, p.Cols); !ok || got != want {
						t.Fatalf("AVX-512 %t: got %d, %t; want %d\n%s", lanes.HasAVX512, got, ok, want, marbletest.Picture(p))
					}
				}
			})
		}
	})
}
