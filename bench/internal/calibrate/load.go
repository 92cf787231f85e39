package calibrate

import (
	"math/rand/v2"
	"runtime"
	"sync"
	"time"
)

// startLoad keeps every core busy about half of the time, in bursts of random
// length, until stop is called.
func startLoad() (stop func()) {
	const shortest, longest = 5 * time.Millisecond, 150 * time.Millisecond
	cores := runtime.GOMAXPROCS(0)
	runtime.GOMAXPROCS(cores + 1) // one more, for the goroutine that runs the trials
	quit := make(chan struct{})
	var load sync.WaitGroup
	load.Go(func() {
		memory := make([][]byte, cores)
		for i := range memory {
			memory[i] = make([]byte, 2<<20)
		}
		for {
			end := time.Now().Add(shortest + rand.N(longest-shortest))
			var burst sync.WaitGroup
			for _, own := range memory {
				burst.Go(func() { churn(own, end) })
			}
			burst.Wait()
			select {
			case <-quit:
				return
			case <-time.After(shortest + rand.N(longest-shortest)):
			}
		}
	})
	return func() {
		close(quit)
		load.Wait()
		runtime.GOMAXPROCS(cores)
	}
}

// churn writes to every cache line of memory over and over, so that the load
// takes a core's caches as well as its time.
func churn(memory []byte, end time.Time) {
	for time.Now().Before(end) {
		for i := 0; i < len(memory); i += 64 {
			memory[i]++
		}
	}
}
