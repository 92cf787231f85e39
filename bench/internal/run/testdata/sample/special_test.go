package sample

import (
	"expvar"
	"fmt"
	"os"
	"path/filepath"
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
	b.Run("impl=fills/n=1", func(b *testing.B) { left = []int{1}; plain(b) })
	b.Run("impl=reads/n=1", func(b *testing.B) { work(left[0]); plain(b) })
}

// BenchmarkQuietSiblings does not fail alone: it only has nothing to do.
func BenchmarkQuietSiblings(b *testing.B) {
	var left []int
	b.Run("impl=fills", func(b *testing.B) { left = make([]int, 50_000); plain(b) })
	b.Run("impl=reads", func(b *testing.B) {
		for b.Loop() {
			sink += uint64(slices.Index(left, 1))
		}
	})
}

func BenchmarkGrows(b *testing.B) {
	for _, factor := range []int{1, 30} {
		b.Run(fmt.Sprint("impl=", factor), func(b *testing.B) {
			list := make([]int, factor*b.N)
			for range b.N {
				sink += uint64(slices.Index(list, 1))
			}
		})
	}
	b.Run("impl=flat", func(b *testing.B) {
		for range b.N {
			work(1000)
		}
	})
}

func BenchmarkRenames(b *testing.B) {
	b.Run(fmt.Sprint(os.Getpid(), time.Now().UnixNano()), func(*testing.B) { os.Exit(3) })
}

// BenchmarkReportsAlone ignores b.N, which one that reports its own time may.
func BenchmarkReportsAlone(b *testing.B) { b.ReportMetric(20e9, "ns/op") }

var garbage []byte

// BenchmarkNaps has a variant whose first sleep comes after the survey has left it.
func BenchmarkNaps(b *testing.B) {
	for _, nap := range []time.Duration{0, time.Millisecond} {
		b.Run(fmt.Sprint("impl=", nap), func(b *testing.B) {
			surveying := os.Mkdir(filepath.Join(os.Getenv("VISITS"), nap.String()), 0o700) == nil
			for calls := 1; b.Loop(); calls++ {
				garbage = make([]byte, 1000)
				if calls%1000 == 0 && !surveying {
					time.Sleep(nap)
				}
			}
		})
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
