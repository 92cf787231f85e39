// Package canary tells when a neighbour slows the core.
//
// Most cores have two hardware threads. While the other one is busy, with another
// program or another guest of the same host, code runs 1.1 to 2 times slower, and no
// clock or counter shows it. A short loop of known cost, the canary, does.
package canary

import (
	"math"
	"strconv"
	"sync/atomic"
	"time"
)

// A Reading is the time that the canary took.
type Reading time.Duration

// quickest is the lowest reading so far, which stands for an undisturbed core.
var quickest atomic.Int64

func init() { quickest.Store(math.MaxInt64) }

// Threshold lies between the two groups in which readings fall, at about 1 and 1.8 times the quickest.
const Threshold = 1.35

// Disturbed reports whether a neighbour slowed the reading. The answer can change, until
// the core has once been seen undisturbed.
func (r Reading) Disturbed() bool { return float64(r) > Threshold*float64(quickest.Load()) }

// DisturbedShare returns the share of the readings that were disturbed.
func DisturbedShare(readings []Reading) (share float64) {
	for _, r := range readings {
		if r.Disturbed() {
			share++
		}
	}
	return share / float64(max(1, len(readings)))
}

// Read takes the best of a few tries, so that neither cold caches nor an interrupt
// passes for a neighbour.
func Read() Reading {
	best := time.Duration(math.MaxInt64)
	for range 4 {
		start := time.Now()
		work()
		best = min(best, time.Since(start))
	}
	quickest.Store(min(quickest.Load(), int64(best)))
	return Reading(best)
}

// ReadAfterWaking is Read for a thread that has just been woken. Waking it can itself keep the
// core's other thread busy for some tens of microseconds, whereas a neighbour stays for milliseconds.
func ReadAfterWaking() Reading { return confirmed(Read) }

func confirmed(read func() Reading) Reading {
	const retries = 8
	r := read()
	for try := 0; try < retries && r.Disturbed(); try++ {
		r = read()
	}
	return r
}

// work is two microseconds of everyday calls and branches. Those suffer more from
// a shared core than plain arithmetic does.
func work() {
	var buffer [32]byte
	for i := range int64(30) {
		strconv.AppendInt(strconv.AppendQuote(buffer[:0], "red, blue"), i*977, 10)
	}
}
