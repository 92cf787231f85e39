// Package canary tells when a neighbour slows the core.
//
// Most cores have two hardware threads. While the other one is busy, with another
// program or another guest of the same host, code runs 1.1 to 2 times slower, and no
// clock or counter shows it. A short loop of known cost, the canary, does.
package canary

import (
	"cmp"
	"math"
	"runtime"
	"strconv"
	"sync/atomic"
	"time"
)

// A Reading is the time that the canary took.
type Reading time.Duration

// A lowest keeps the least of the times that it is given.
type lowest struct{ time atomic.Int64 }

func (l *lowest) add(t time.Duration) { l.time.Store(int64(min(l.get(), max(1, t)))) }

func (l *lowest) get() time.Duration { return time.Duration(cmp.Or(l.time.Load(), math.MaxInt64)) }

var (
	// quickest is the lowest reading so far, which stands for an undisturbed core.
	quickest lowest
	// yardstick is the time of some arithmetic, which follows the core's frequency and hardly feels a neighbour.
	yardstick lowest
	// ceiling is the most yardsticks that an undisturbed reading can take, by what an earlier process saw.
	ceiling = math.Inf(1)
)

// Quickest returns the lowest reading so far, in yardsticks, and whether there is one as low as was expected.
func Quickest() (yardsticks float64, ok bool) {
	yardsticks = float64(quickest.get()) / float64(yardstick.get())
	return yardsticks, yardstick.get() < math.MaxInt64 && yardsticks <= ceiling
}

// Expect takes what Quickest returned in an earlier process, before any reading in this one.
// A neighbour that stays throughout is then seen for what it is.
func Expect(yardsticks float64) { ceiling = 1.1 * yardsticks }

// Threshold lies between the two groups in which readings fall, at about 1 and 1.8 times the quickest.
const Threshold = 1.35

// Disturbed reports whether a neighbour slowed the reading. The answer can change, until
// the core has once been seen undisturbed.
func (r Reading) Disturbed() bool {
	return float64(r) > Threshold*min(float64(quickest.get()), ceiling*float64(yardstick.get()))
}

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
	best := min(timed(work), timed(work), timed(work), timed(work))
	quickest.add(best)
	yardstick.add(timed(arithmetic))
	return Reading(best)
}

func timed(f func()) time.Duration {
	start := time.Now()
	f()
	return time.Since(start)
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

// arithmetic is a microsecond of steps that each wait for the last, and so leave most of the core idle.
func arithmetic() {
	x := uint64(1)
	for range 1000 {
		x = x*x + 3
	}
	runtime.KeepAlive(x)
}
