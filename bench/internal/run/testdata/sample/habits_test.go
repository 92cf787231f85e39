package sample

import (
	"expvar"
	"fmt"
	"slices"
	"testing"
	"time"
)

// BenchmarkOnce can be called only once in a process.
func BenchmarkOnce(b *testing.B) {
	counter := expvar.NewInt("once")
	for b.Loop() {
		counter.Add(1)
	}
}

func BenchmarkVerbose(b *testing.B) {
	if testing.Verbose() {
		b.Fatal("go test is not verbose unless it is asked to be")
	}
	plain(b)
}

func BenchmarkNightly(b *testing.B) {
	if testing.Short() {
		b.Skip("only at night")
	}
	b.Fatal("there is no nightly fixture")
}

func BenchmarkSiblings(b *testing.B) {
	var left []int
	b.Run("fills", func(b *testing.B) { left = []int{1}; plain(b) })
	b.Run("reads", func(b *testing.B) { work(left[0]); plain(b) })
}

func BenchmarkGrows(b *testing.B) {
	list := make([]int, b.N)
	for range b.N {
		sink += uint64(slices.Index(list, 1))
	}
}

// BenchmarkShuffled has its variants in another order in nearly every process.
func BenchmarkShuffled(b *testing.B) {
	impls := map[int]bool{}
	for i := range 9 {
		impls[i] = true
	}
	for i := range impls {
		b.Run(fmt.Sprint("impl=", i), plain)
	}
}

// BenchmarkMany takes a minute to run once, on any machine.
func BenchmarkMany(b *testing.B) {
	for i := range 3000 {
		b.Run(fmt.Sprint("n", i), func(b *testing.B) { time.Sleep(time.Duration(b.N) * 20 * time.Millisecond) })
	}
}

func BenchmarkKnownCosts(b *testing.B) {
	for _, ns := range []float64{100, 200} {
		b.Run(fmt.Sprint("impl=", ns), func(b *testing.B) { plain(b); b.ReportMetric(ns, "ns/op") })
	}
}

func BenchmarkSleepers(b *testing.B) {
	b.Run("impl=works", plain)
	b.Run("impl=sleeps", func(b *testing.B) { time.Sleep(time.Duration(b.N) * time.Millisecond) })
}
