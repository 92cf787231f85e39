package small_test

import (
	"math/rand/v2"
	"os"
	"testing"

	"golang.org/x/sys/unix"

	"example.com/hotpath/impl/marble/board"
	"example.com/hotpath/impl/marble/internal/small"
	"example.com/hotpath/internal/gen/marblegen"
	"example.com/hotpath/internal/oracle/marbleoracle"
)

// fencedPage returns a page between two that fault when read.
func fencedPage(t *testing.T) []byte {
	t.Helper()
	size := os.Getpagesize()
	pages, err := unix.Mmap(-1, 0, 3*size, unix.PROT_NONE, unix.MAP_ANON|unix.MAP_PRIVATE)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = unix.Munmap(pages) })
	page := pages[size : 2*size]
	if err := unix.Mprotect(page, unix.PROT_READ|unix.PROT_WRITE); err != nil {
		t.Fatal(err)
	}
	return page
}

// The assembly has no bounds checks, and reads eight cells of even a short row.
func TestSIMDReadsOnlyTheBoard(t *testing.T) {
	if !small.HasSIMD {
		t.Skip("this CPU or build has no SIMD search")
	}
	page, rng := fencedPage(t), rand.New(rand.NewPCG(1, 1))
	var search small.Search
	for range 1000 {
		p := marblegen.Mixed(rng)
		want := marbleoracle.Fewest(p)
		for _, cells := range [][]byte{page[:len(p.Cells)], page[len(page)-len(p.Cells):]} {
			copy(cells, p.Cells)
			got := search.SIMD(board.Grid{Rows: p.Rows, Cols: p.Cols, Cells: cells}, 10)
			if got != want {
				t.Fatalf("got %d, want %d for %q", got, want, cells)
			}
		}
	}
}
