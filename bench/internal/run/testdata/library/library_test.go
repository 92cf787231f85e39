// Package library holds a comparison whose variants cross at a size of 64.
package library

import (
	"math/rand/v2"
	"testing"

	"example.com/hotpath/bench"
)

var sink uint64

func work(n int) int {
	for range n {
		sink = sink*6364136223846793005 + 1
	}
	return 0
}

func BenchmarkCrosses(b *testing.B) {
	bench.Compare(b, []bench.Variant[int, int]{
		{Name: "steep", Run: func(size int) int { return work(size * size) }},
		{Name: "flat", Run: func(int) int { return work(64 * 64) }},
	}, bench.Sizes(func(_ *rand.Rand, size int) int { return size }, 4, 1024).Count(1))
}

var kept [][]byte

func BenchmarkLeaksFirst(b *testing.B) {
	bench.Compare(b, []bench.Variant[int, int]{
		{Name: "leaks", Run: func(size int) int { kept = append(kept, make([]byte, size)); return size }},
		{Name: "garbage", Run: func(size int) int { kept = append(kept[:0], make([]byte, size)); return size }},
	}, bench.Sizes(func(_ *rand.Rand, size int) int { return size }, 1024).Count(1))
}
