package bench_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/hotpath/bench"
)

// Two searches of a sorted list, over a sweep of sizes.
func ExampleCompare() {
	type query struct {
		list   []int
		wanted int
	}
	scan := func(q query) bool { return slices.Contains(q.list, q.wanted) }
	bisect := func(q query) bool { _, found := slices.BinarySearch(q.list, q.wanted); return found }
	randomQuery := func(r *rand.Rand, size int) query {
		return query{list: slices.Sorted(slices.Values(r.Perm(2 * size)[:size])), wanted: r.IntN(2 * size)}
	}

	// In a _test.go file this is: func BenchmarkSearch(b *testing.B)
	_ = func(b *testing.B) {
		bench.Compare(b,
			[]bench.Variant[query, bool]{{Name: "scan", Run: scan}, {Name: "bisect", Run: bisect}},
			bench.Sizes(randomQuery, 4, 16, 64, 256))
	}
}

// Medians by sorting. One variant changes its input, and the other keeps a buffer
// and declines what would not fit it.
func ExampleComparison() {
	inPlace := func(values []float64) float64 {
		slices.Sort(values)
		return values[len(values)/2]
	}
	buffered := bench.Variant[[]float64, float64]{
		Name: "buffered",
		Idea: "sorts a copy in a reused buffer",
		New: func() func([]float64) float64 {
			var buffer []float64
			return func(values []float64) float64 {
				buffer = append(buffer[:0], values...)
				return inPlace(buffer)
			}
		},
		Decline: func(values []float64) error {
			if 8*int64(len(values)) > bench.MaxMemory() {
				return errors.New("its buffer would pass the memory budget")
			}
			return nil
		},
	}
	randomValues := func(r *rand.Rand, size int) []float64 {
		values := make([]float64, size)
		for i := range values {
			values[i] = r.NormFloat64()
		}
		return values
	}

	// In a _test.go file this is: func BenchmarkMedian(b *testing.B)
	_ = func(b *testing.B) {
		bench.Comparison[[]float64, float64]{
			Variants: []bench.Variant[[]float64, float64]{{Name: "inplace", Run: inPlace}, buffered},
			Workloads: []bench.Workload[[]float64]{
				bench.Sizes(randomValues, 16, 256, 4096),
				bench.Sizes(randomValues, 1<<20).FullOnly(),
			},
			Copy:  func(dst, src []float64) []float64 { return append(dst[:0], src...) },
			Equal: func(_ []float64, want, got float64) bool { return math.Abs(want-got) < 1e-12 },
			Bytes: func(values []float64) int { return 8 * len(values) },
		}.Run(b)
	}
}
