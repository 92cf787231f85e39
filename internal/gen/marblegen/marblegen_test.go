package marblegen_test

import (
	"bytes"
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

func TestMirroredPoolHasEachBoardEightWays(t *testing.T) {
	const drawn = 20
	timesFound := map[int]int{}
	for _, p := range marblegen.Pool(rand.New(rand.NewPCG(1, 1)), drawn, marblegen.Hard) {
		timesFound[marbleoracle.Fewest(p)] += 8
	}
	different := map[string]bool{}
	for _, p := range marblegen.MirroredPool(rand.New(rand.NewPCG(1, 1)), 8*drawn, marblegen.Hard) {
		if err := p.Validate(); err != nil {
			t.Fatal(err)
		}
		different[string(p.Cells)] = true
		timesFound[marbleoracle.Fewest(p)]--
	}
	for tilts, missing := range timesFound {
		if missing != 0 {
			t.Errorf("%d boards of %d tilts are missing", missing, tilts)
		}
	}
	if len(different) != 8*drawn {
		t.Errorf("%d different boards, want %d", len(different), 8*drawn)
	}
}

func TestHardBoardsHaveTheirShareOfWalls(t *testing.T) {
	const boards, border, inside = 500, 36, 64 - 3
	walls := 0
	for _, p := range marblegen.Pool(rand.New(rand.NewPCG(1, 1)), boards, marblegen.Hard) {
		walls += bytes.Count(p.Cells, []byte{marble.Wall}) - border
	}
	if share := float64(walls) / (boards * inside); share < 0.18 || share > 0.23 {
		t.Errorf("%.3f of the cells are walls, want about 0.2", share)
	}
}
