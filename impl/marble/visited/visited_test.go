package visited_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/hotpath/impl/marble/board"
	"example.com/hotpath/impl/marble/visited"
	"example.com/hotpath/impl/variant"
)

func randomStates(rng *rand.Rand, n, rows, cols int) []board.State {
	inside := func() board.Pos {
		return board.Pos{Row: uint16(1 + rng.IntN(rows-2)), Col: uint16(1 + rng.IntN(cols-2))}
	}
	states := make([]board.State, n)
	for i := range states {
		states[i] = board.State{Red: inside(), Blue: inside()}
	}
	return states
}

func TestSetsMatchAMap(t *testing.T) {
	for _, v := range visited.Variants() {
		t.Run(v.Name, func(t *testing.T) {
			set, memory := v.New(variant.Options{}), board.NewMemory(variant.Options{})
			rng := rand.New(rand.NewPCG(1, 1))
			for range 100 {
				rows, cols := 3+rng.IntN(16), 3+rng.IntN(16)
				if err := set.Reset(rows, cols, memory); err != nil {
					t.Fatal(err)
				}
				seen := map[board.State]bool{}
				for range rng.IntN(12) {
					states := randomStates(rng, rng.IntN(400), rows, cols)
					want := slices.DeleteFunc(slices.Clone(states), func(s board.State) bool {
						defer func() { seen[s] = true }()
						return seen[s]
					})
					n, err := set.Add(states, states)
					if err != nil || !slices.Equal(states[:n], want) {
						t.Fatalf("%d by %d: got %v, %v; want %v", rows, cols, states[:n], err, want)
					}
				}
			}
		})
	}
}

func TestSetsKeepToTheBudget(t *testing.T) {
	const side, budget = 64, 1 << 20
	states := randomStates(rand.New(rand.NewPCG(2, 2)), 200_000, side, side)
	for _, v := range visited.Variants() {
		options := variant.Options{MaxMemory: budget}
		set, memory := v.New(options), board.NewMemory(options)
		err := set.Reset(side, side, memory)
		if err == nil {
			_, err = set.Add(make([]board.State, len(states)), states)
		}
		if _, declined := errors.AsType[*variant.DeclinedError](err); !declined || memory.Held() > budget {
			t.Errorf("%s holds %d bytes, and returned %v", v.Name, memory.Held(), err)
		}
	}
}
