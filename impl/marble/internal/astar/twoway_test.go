package astar_test

import (
	"errors"
	"math/rand/v2"
	"testing"

	"example.com/hotpath/impl/marble"
	"example.com/hotpath/impl/marble/board"
	"example.com/hotpath/impl/marble/internal/astar"
	"example.com/hotpath/impl/marble/internal/marbletest"
	"example.com/hotpath/impl/marble/internal/progress"
	"example.com/hotpath/impl/marble/roll"
	"example.com/hotpath/impl/variant"
	"example.com/hotpath/internal/gen/marblegen"
	"example.com/hotpath/internal/oracle/marbleoracle"
)

func newTwoWay(options variant.Options) *astar.TwoWay {
	search := astar.New(roll.Variants()[0].New(options), board.NewMemory(options), new(progress.Counter))
	return astar.NewTwoWay(search)
}

func TestBothEndsMatchTheOracle(t *testing.T) {
	twoWay := newTwoWay(variant.Options{})
	rng := rand.New(rand.NewPCG(1, 1))
	for i := range 4000 {
		p := marbletest.Board(rng, 18)
		if i%2 == 0 {
			p = marblegen.Hard(rng)
		}
		p.Judge = marble.Judge15653
		win, err := twoWay.Impatient(1<<(i%7)).Shortest(marbletest.Grid(p), 1000)
		if want := max(0, marbleoracle.Fewest(p)); err != nil || int(win.Tilts) != want {
			t.Fatalf("got %d, %v; want %d\n%s", win.Tilts, err, want, marbletest.Picture(p))
		}
	}
}

func TestBothEndsAnswerOrDecline(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for range 8 {
		p := marblegen.Hard(rng)
		p.Judge = marble.Judge15653
		want := marbleoracle.Fewest(p)
		for budget := int64(1000); ; budget += 100 {
			win, err := newTwoWay(variant.Options{MaxMemory: budget}).Impatient(4).Shortest(marbletest.Grid(p), 1000)
			if _, declined := errors.AsType[*variant.DeclinedError](err); declined {
				continue
			}
			if err != nil || int(win.Tilts) != want {
				t.Fatalf("with %d bytes got %d, %v; want %d\n%s", budget, win.Tilts, err, want, marbletest.Picture(p))
			}
			break
		}
	}
}
