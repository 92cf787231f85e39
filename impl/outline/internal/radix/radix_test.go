package radix

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSortIsStable(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	var s Sorter
	for _, n := range []int{5000, 0, 1, 2, 3, 100} {
		for keyBits := range 33 {
			pairs := s.Input(n)
			for i := range pairs {
				pairs[i] = Pair{Key: int32(rng.Uint64N(1<<keyBits)) - 7, Value: int32(i)}
			}
			want := slices.Clone(pairs)
			slices.SortStableFunc(want, func(a, b Pair) int { return cmp.Compare(a.Key, b.Key) })
			if !slices.Equal(s.Sort(), want) {
				t.Errorf("%d keys of %d bits are out of order", n, keyBits)
			}
		}
	}
}
