package known

import (
	"math/rand/v2"
	"runtime"
	"testing"

	"example.com/hotpath/bench"
)

func compare[In, Out any](b *testing.B, base, rival func() func(In) Out, workload bench.Workload[In]) {
	bench.Comparison[In, Out]{
		Variants:  []bench.Variant[In, Out]{{Name: Base, New: base}, {Name: Rival, New: rival}},
		Workloads: []bench.Workload[In]{workload},
		Equal:     func(In, Out, Out) bool { return true }, // only the time is in question
	}.Run(b)
}

func stateless[In, Out any](run func(In) Out) func() func(In) Out {
	return func() func(In) Out { return run }
}

var lists = bench.Pool("lists", func(r *rand.Rand) [][]int {
	lists := make([][]int, 16)
	for i := range lists {
		lists[i] = r.Perm(128)
	}
	return lists
})

// The loop of countLow and countLowAgain takes a cycle or two a turn, and lies
// across a cache line in half of all layouts.
//
//go:noinline
func countLow(list []int) (count int) {
	for _, v := range list {
		if v < 64 {
			count++
		}
	}
	return count
}

//go:noinline
func countLowAgain(list []int) (count int) {
	for _, v := range list {
		if v < 64 {
			count++
		}
	}
	return count
}

func BenchmarkCopies(b *testing.B) { compare(b, stateless(countLow), stateless(countLowAgain), lists) }

// step takes about 50 ns, all of it waiting for its own last result, so that its
// time depends neither on placement nor on what runs before it.
//
//go:noinline
func step(x uint64) uint64 {
	for range 32 {
		x = (x ^ x>>29) * 0x9e3779b97f4a7c15
	}
	return x
}

// chain carries the result from call to call, so that the CPU cannot overlap them.
var chain uint64 = 1

//go:noinline
func steps(n int) uint64 {
	for range n {
		chain = step(chain)
	}
	return chain
}

const usualSteps = 20

var once = bench.Pool("one", func(*rand.Rand) []int { return []int{0} })

func calls(n int) func() func(int) uint64 {
	return stateless(func(int) uint64 { return steps(n) })
}

func BenchmarkFivePercent(b *testing.B) {
	compare(b, calls(usualSteps), calls(usualSteps*105/100), once)
}

func BenchmarkTwice(b *testing.B) { compare(b, calls(usualSteps), calls(2*usualSteps), once) }

// The rival stops after about 10 ms of calls, to do all their work again.
func BenchmarkRareCost(b *testing.B) {
	const period = 10_000
	compare(b, calls(usualSteps), func() func(int) uint64 {
		since := 0
		return func(int) uint64 {
			if since++; since == period {
				since = 0
				steps(period * usualSteps)
			}
			return steps(usualSteps)
		}
	}, once)
}

// use takes about as long as allocating its list does. A busy sibling of the core
// slows it as much as the allocator, unlike step, so the right answer stays put.
func use(list []int) int { return sum(list) + sum(list) + sum(list) + sum(list) + sum(list) }

// The loop of sum lies within one cache line in every layout.
//
//go:noinline
func sum(list []int) (total int) {
	for _, v := range list {
		total += v
	}
	return total
}

// Both variants copy a list and use the copy.
func BenchmarkAllocation(b *testing.B) {
	// A small program's live heap, which every collection must mark.
	live := make([]*[2]*int, 10_000)
	for i := range live {
		live[i] = &[2]*int{new(i)}
	}
	defer runtime.KeepAlive(live)

	reusing := func() func([]int) int {
		var buffer []int
		return func(list []int) int {
			buffer = append(buffer[:0], list...)
			return use(buffer)
		}
	}
	allocating := stateless(func(list []int) int { return use(append([]int(nil), list...)) })
	compare(b, reusing, allocating, lists)
}

func BenchmarkCrossover(b *testing.B) {
	steep := stateless(steps)
	flat := stateless(func(size int) uint64 { return steps((CrossingSize + size) / 2) })
	compare(b, steep, flat, bench.Sizes(func(_ *rand.Rand, size int) int { return size }, 100, 160, 250).Count(1))
}
