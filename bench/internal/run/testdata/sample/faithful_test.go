package sample

import (
	"fmt"
	"os"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"
)

// BenchmarkCaches allocates only until its cache is warm, which takes longer than a usual batch.
func BenchmarkCaches(b *testing.B) {
	cache := map[int][]byte{}
	for i := range b.N {
		if key := i % 4096; cache[key] == nil {
			cache[key] = make([]byte, 1024)
			work(10_000)
		}
	}
}

var buffers = sync.Pool{New: func() any { return new([4 << 20]byte) }}

func BenchmarkPools(b *testing.B) {
	for range b.N {
		buffers.Put(buffers.Get())
		work(20_000)
		garbage = make([]byte, 1024)
	}
}

// BenchmarkCores has every way to use other goroutines, and some that only look so.
func BenchmarkCores(b *testing.B) {
	b.Run("serial", plain)
	b.Run("garbage", func(b *testing.B) {
		for b.Loop() {
			garbage = make([]byte, 64<<10)
		}
	})
	b.Run("set-up", func(b *testing.B) {
		var group sync.WaitGroup
		group.Go(func() {})
		group.Wait()
		b.ResetTimer()
		plain(b)
	})
	b.Run("RunParallel", func(b *testing.B) {
		b.RunParallel(func(pb *testing.PB) {
			for pb.Next() {
				runtime.Gosched()
			}
		})
	})
	b.Run("if-it-can", func(b *testing.B) {
		for b.Loop() {
			var group sync.WaitGroup
			for range runtime.GOMAXPROCS(0) - 1 {
				group.Go(func() {})
			}
			group.Wait()
		}
	})
	b.Run("worker", func(b *testing.B) {
		jobs, done := make(chan int), make(chan int)
		defer close(jobs)
		go func() {
			for job := range jobs {
				done <- job
			}
		}()
		for b.Loop() {
			jobs <- 1
			<-done
		}
	})
}

func init() {
	if os.Getenv("SETS_PROCS") != "" {
		runtime.GOMAXPROCS(5)
	}
}

func BenchmarkProcs(b *testing.B) {
	for b.Loop() {
		work(2000)
	}
	b.ReportMetric(float64(runtime.GOMAXPROCS(0)), "procs")
}

// BenchmarkSharedSetUp leaves a file for each time that it sets up, with a byte for each sub-benchmark run.
func BenchmarkSharedSetUp(b *testing.B) {
	file, err := os.CreateTemp(os.Getenv("VISITS"), "")
	if err != nil {
		b.Fatal(err)
	}
	defer file.Close()
	for i := range 8 {
		b.Run(fmt.Sprint("q", i), func(b *testing.B) {
			fmt.Fprint(file, i)
			for b.Loop() {
				work(2000)
			}
		})
	}
}

type link struct {
	next *link
	_    [56]byte
}

var leaked *link

func BenchmarkDiesWithExactCollections(b *testing.B) {
	for b.Loop() {
		if strings.Contains(os.Getenv("GODEBUG"), "gcstoptheworld") {
			os.Exit(2)
		}
	}
}

var scrap []byte

func BenchmarkMemory(b *testing.B) {
	b.Run("buffer", func(b *testing.B) {
		buffer := make([]byte, 32<<20)
		for b.Loop() {
			buffer[sink%100]++
			work(2000)
		}
	})
	b.Run("leak", func(b *testing.B) {
		for b.Loop() {
			leaked = &link{next: leaked}
			work(2000)
		}
	})
	b.Run("local-leak", func(b *testing.B) {
		var list *link
		for range b.N {
			list = &link{next: list}
			work(100)
		}
		runtime.KeepAlive(list)
	})
	b.Run("local-leak-in-garbage", func(b *testing.B) {
		var list *link
		for range b.N {
			list, scrap = &link{next: list}, make([]byte, 1024)
		}
		runtime.KeepAlive(list)
	})
	b.Run("garbage", func(b *testing.B) {
		for range b.N {
			scrap = make([]byte, 1024)
		}
	})
	b.Run("cache", func(b *testing.B) {
		cache := make([]*link, 5000)
		for i := 0; b.Loop(); i++ {
			cache[i%len(cache)] = new(link)
			work(2000)
		}
	})
	b.Run("leak-beside-cache", func(b *testing.B) {
		cache := make([][]byte, 2000)
		for i := 0; b.Loop(); i++ {
			cache[i%len(cache)], leaked = make([]byte, 1024), &link{next: leaked}
			work(500)
		}
	})
	b.Run("pool", BenchmarkPools)
	b.Run("sleep", func(b *testing.B) { time.Sleep(time.Duration(b.N) * time.Millisecond) })
}
