package known

import (
	"math/rand/v2"
	"runtime"
	"testing"

	"example.com/hotpath/bench"
)

var list = rand.New(rand.NewPCG(1, 2)).Perm(128)

// The loop of countLow takes a cycle or two a turn, and lies across a cache line
// in half of all layouts.
//
//go:noinline
func countLow[C copyOfCode]() {
	var count C
	for _, v := range list {
		if v < 64 {
			count++
		}
	}
	chain = uint64(count)
}

func BenchmarkCopies(b *testing.B) {
	compare(b, stateless(countLow[first]), stateless(countLow[second]))
}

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
func steps(n int) {
	for range n {
		chain = step(chain)
	}
}

const usualSteps = 20

func calls(n int) variant { return stateless(func() { steps(n) }) }

func BenchmarkFivePercent(b *testing.B) { compare(b, calls(usualSteps), calls(usualSteps*105/100)) }

func BenchmarkTwice(b *testing.B) { compare(b, calls(usualSteps), calls(2*usualSteps)) }

// The rival stops after about 10 ms of calls, to do all their work again.
func BenchmarkRareCost(b *testing.B) {
	const period = 10_000
	compare(b, calls(usualSteps), func() func() {
		since := 0
		return func() {
			if since++; since == period {
				since = 0
				steps(period * usualSteps)
			}
			steps(usualSteps)
		}
	})
}

// use takes about as long as allocating its list does. A busy sibling of the core
// slows it as much as the allocator, unlike step, so the right answer stays put.
func use(list []int) { chain = uint64(sum(list) + sum(list) + sum(list) + sum(list) + sum(list)) }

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

	var buffer []int
	reusing := func() {
		buffer = append(buffer[:0], list...)
		use(buffer)
	}
	compare(b, stateless(reusing), stateless(func() { use(append([]int(nil), list...)) }))
}

// Only the library makes sweeps that the engine may narrow.
func BenchmarkCrossover(b *testing.B) {
	taking := func(count func(size int) int) func() func(int) int {
		return func() func(int) int { return func(size int) int { steps(count(size)); return 0 } }
	}
	sizes := bench.Sizes(func(_ *rand.Rand, size int) int { return size }, 100, 160, 250).Count(1)
	compareOn(b, sizes, taking(func(size int) int { return size }), taking(func(size int) int { return (CrossingSize + size) / 2 }))
}
