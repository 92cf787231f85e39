// Package sample holds benchmarks of every kind that the engine must bear.
package sample

import (
	"fmt"
	"os"
	"testing"
	"time"
)

var (
	sink    uint64
	escaped *int32
	input   []byte
)

func TestMain(m *testing.M) {
	input, _ = os.ReadFile("input.txt")
	os.Exit(m.Run())
}

func work(n int) {
	for range n {
		sink = sink*6364136223846793005 + 1
	}
}

func plain(b *testing.B) {
	for range b.N {
		work(2000)
	}
}

func BenchmarkKeyed(b *testing.B) {
	for _, size := range []int{8, 64} {
		for _, impl := range []string{"a", "ab", "simd"} {
			b.Run(fmt.Sprintf("impl=%s/size=%d", impl, size), func(b *testing.B) {
				if impl == "simd" {
					b.Skip("no such CPU")
				}
				b.SetBytes(int64(size))
				for b.Loop() {
					work(2000)
				}
				b.ReportMetric(float64(len(impl)), "letters")
			})
		}
	}
}

func BenchmarkOddNames(b *testing.B) {
	for _, name := range []string{"a|b (c[*", "twice", "twice", "", "size-1024", "x", "x/y", "tab\t\x00é"} {
		b.Run(name, plain)
	}
}

func BenchmarkPrints(b *testing.B) {
	if len(input) == 0 {
		b.Fatal("TestMain did not run in the package's folder")
	}
	fmt.Print("--- FAIL: BenchmarkPrints\nBenchmarkPrints \t 1\t 1 ns/op\t 7 fake\nno newline")
	plain(b)
}

func BenchmarkFraction(b *testing.B) {
	for i := range b.N {
		if i%10 != 0 {
			escaped = new(int32)
		}
	}
}

func BenchmarkPauses(b *testing.B) {
	for range b.N {
		b.StopTimer()
		work(100)
		b.StartTimer()
		sink++
	}
}

func BenchmarkParallel(b *testing.B) {
	b.RunParallel(func(pb *testing.PB) {
		for pb.Next() {
			time.Sleep(time.Millisecond)
		}
	})
}

func BenchmarkOverrides(b *testing.B) {
	plain(b)
	b.ReportMetric(42, "ns/op")
}

func BenchmarkWithholds(b *testing.B) {
	plain(b)
	b.ReportMetric(0, "ns/op")
}

func BenchmarkIgnoresN(*testing.B) {}

func BenchmarkSkips(b *testing.B) { b.Skip("not today") }

func BenchmarkFails(b *testing.B) {
	b.Run("fine", plain)
	b.Run("wrong", func(b *testing.B) { b.Fatal("bad sum") })
}

var calls int

// BenchmarkFailsLater leaves the exit status at 0.
func BenchmarkFailsLater(b *testing.B) {
	if calls++; calls > 1 {
		b.Fatal("worn out")
	}
}

func BenchmarkPanics(*testing.B) { panic("boom") }

func BenchmarkExits(*testing.B) { os.Exit(3) }

func BenchmarkHangs(*testing.B) { time.Sleep(time.Hour) }

func BenchmarkTwin(b *testing.B) { plain(b) }
