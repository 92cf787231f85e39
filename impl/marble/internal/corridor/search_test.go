package corridor_test

import (
	"bytes"
	"math"
	"math/rand/v2"
	"testing"

	"example.com/hotpath/impl/marble"
	"example.com/hotpath/impl/marble/board"
	"example.com/hotpath/impl/marble/internal/corridor"
	"example.com/hotpath/impl/marble/internal/marbletest"
	"example.com/hotpath/impl/marble/internal/progress"
	"example.com/hotpath/impl/variant"
	"example.com/hotpath/internal/gen/marblegen"
	"example.com/hotpath/internal/oracle/marbleoracle"
)

// Small boards have the most collisions, and only larger ones need a rising limit.
func TestMatchesTheOracle(t *testing.T) {
	search := corridor.New(board.NewMemory(variant.Options{}), new(progress.Counter))
	rng := rand.New(rand.NewPCG(1, 1))
	for i := range 6000 {
		var p *marble.Problem
		switch {
		case i%40 == 0:
			p = marblegen.TenTilts(rng, 28)
		case i%2 == 0:
			p = marblegen.Hard(rng)
		default:
			p = marbletest.Board(rng, 18)
		}
		p.Judge = marble.Judge15653
		want := max(0, marbleoracle.Fewest(p))
		for limit, want := range map[int]int{math.MaxInt: want, want + 1: want, want: want, max(0, want-1): 0} {
			if got, err := search.Fewest(marbletest.Grid(p), limit); got != want || err != nil {
				t.Fatalf("within %d tilts: got %d, %v; want %d\n%s", limit, got, err, want, marbletest.Picture(p))
			}
		}
	}
}

// A checkerboard has the most corridors.
func TestBytesPerCellCoversTheTables(t *testing.T) {
	const side = 201
	p := &marble.Problem{Rows: side, Cols: side, Cells: bytes.Repeat([]byte{marble.Wall}, side*side)}
	for row := 1; row < side-1; row++ {
		for col := 2 - row%2; col < side-1; col += 2 {
			p.Cells[row*side+col] = marble.Floor
		}
	}
	p.Cells[side+1], p.Cells[side+2], p.Cells[3*side+1] = marble.Red, marble.Hole, marble.Blue
	memory := board.NewMemory(variant.Options{MaxMemory: side * side * corridor.BytesPerCell})
	if got, err := corridor.New(memory, new(progress.Counter)).Fewest(marbletest.Grid(p), math.MaxInt); got != 1 || err != nil {
		t.Errorf("got %d, %v; want 1", got, err)
	}
}
