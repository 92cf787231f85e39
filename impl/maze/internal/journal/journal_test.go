package journal_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/hotpath/impl/maze/board"
	"example.com/hotpath/impl/maze/internal/journal"
	"example.com/hotpath/impl/maze/rotate"
	"example.com/hotpath/impl/variant"
	"example.com/hotpath/internal/gen/mazegen"
	"example.com/hotpath/internal/oracle/mazeoracle"
)

// With no reads the journal fills up, and with many it stops paying: either way it
// has to catch up. The turns keep to a corner that moves, so that walls survive.
func TestEmptyMatchesATurnedBoard(t *testing.T) {
	const side, turns = 24, 2000
	rng := rand.New(rand.NewPCG(1, 12))
	j := journal.Journal{Rotator: rotate.Variants()[0].New(variant.Options{})}
	for _, turnsPerReading := range []int{1, 7, 150, turns} {
		want := mazegen.Board(rng, side, 0.8)
		b := board.Board{Side: side, Cells: slices.Clone(want.Cells)}
		j.Reset(side)
		for turn := 1; turn <= turns; turn++ {
			reach := 3 + turn*(side-3)/turns
			s := mazegen.Square(rng, reach, 2+rng.IntN(2))
			want = mazeoracle.Rotate(want, s)
			j.Turn(b, s)
			if turn%turnsPerReading != 0 {
				continue
			}
			for cell := range want.Cells {
				if p := (board.Point{Row: cell / side, Col: cell % side}); j.Empty(b, p) != want.Empty(p) {
					t.Fatalf("reading every %d turns: cell %v is wrong after turn %d", turnsPerReading, p, turn)
				}
			}
		}
	}
}
