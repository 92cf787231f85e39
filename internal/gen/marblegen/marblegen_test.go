package marblegen_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"testing"

	"example.com/hotpath/impl/marble"
	"example.com/hotpath/internal/gen/marblegen"
	"example.com/hotpath/internal/oracle/marbleoracle"
)

func TestPoolsAreAsDescribed(t *testing.T) {
	for _, c := range []struct {
		name   string
		draw   func(*rand.Rand) *marble.Problem
		boards int
		judge  marble.Judge
		accept func(tilts int) bool
	}{
		{"mixed", marblegen.Mixed, 1000, marble.Judge13460, func(int) bool { return true }},
		{"hard", marblegen.Hard, 200, marble.Judge13460, func(tilts int) bool { return tilts >= 7 }},
		{"solvable", func(r *rand.Rand) *marble.Problem { return marblegen.Solvable(r, 32) },
			10, marble.Judge15653, func(tilts int) bool { return tilts >= 8 }},
		{"unsolvable", func(r *rand.Rand) *marble.Problem { return marblegen.Unsolvable(r, 24) },
			10, marble.Judge15653, func(tilts int) bool { return tilts == marble.Unsolved }},
	} {
		t.Run(c.name, func(t *testing.T) {
			pool := marblegen.Pool(rand.New(rand.NewPCG(1, 1)), c.boards, c.draw)
			if again := marblegen.Pool(rand.New(rand.NewPCG(1, 1)), c.boards, c.draw); !reflect.DeepEqual(pool, again) {
				t.Error("one seed gave two pools")
			}
			different := map[string]bool{}
			for _, p := range pool {
				different[fmt.Sprint(*p)] = true
				if err := p.Validate(); err != nil || p.Judge != c.judge {
					t.Fatalf("judge %s, %v", p.Judge, err)
				}
				p.Judge = marble.Judge15653
				if tilts := marbleoracle.Fewest(p); !c.accept(tilts) {
					t.Fatalf("a board takes %d tilts", tilts)
				}
			}
			if len(different) != c.boards {
				t.Errorf("%d different boards, want %d", len(different), c.boards)
			}
		})
	}
}
