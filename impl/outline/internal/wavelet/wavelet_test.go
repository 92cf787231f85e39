package wavelet

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestNextAtEveryMoment(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	for _, n := range []int{1, 2, 3, 31, 32, 33, 64, 100} {
		// Each number is named twice: when it arrives, and when it departs.
		var arrivals, departures []int32
		events := rng.Perm(2 * n)
		for _, e := range events {
			if number := int32(e / 2); slices.Contains(arrivals, number) {
				departures = append(departures, number)
			} else {
				arrivals = append(arrivals, number)
			}
		}
		h := New(arrivals, departures, make([]int32, n))
		present := make([]bool, n)
		var arrived, departed int32
		for _, e := range events {
			if present[e/2] = !present[e/2]; present[e/2] {
				arrived++
			} else {
				departed++
			}
			for bound := range n + 1 {
				ahead := slices.Index(present[bound:], true)
				got, ok := h.Next(arrived, departed, int32(bound))
				if ok != (ahead >= 0) || ok && int(got) != bound+ahead {
					t.Fatalf("Next(%d) in %v = %d, %v", bound, present, got, ok)
				}
			}
		}
	}
}
