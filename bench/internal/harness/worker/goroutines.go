package worker

import (
	"runtime"
	"runtime/metrics"
	"time"
)

// An Activity counts the signs of work on other goroutines, from the start of the process.
type Activity struct {
	started, blocked uint64
	woken            uint64 // the runtime counts one wake-up in eight
	allocated        uint64
}

// WatchGoroutines returns the activity so far. It turns on the block profile, which
// slows code that blocks.
func WatchGoroutines() (a Activity) {
	runtime.SetBlockProfileRate(1)
	samples := []metrics.Sample{{Name: "/sched/goroutines-created:goroutines"}, {Name: "/gc/heap/allocs:bytes"}, {Name: "/sched/latencies:seconds"}}
	metrics.Read(samples)
	a.started, a.allocated = samples[0].Value.Uint64(), samples[1].Value.Uint64()
	for _, count := range samples[2].Value.Float64Histogram().Counts {
		a.woken += count
	}
	const room = 16 // for records that arrive meanwhile
	known, _ := runtime.BlockProfile(nil)
	records := make([]runtime.BlockProfileRecord, known+room)
	_, _ = runtime.BlockProfile(records)
	for _, r := range records {
		a.blocked += uint64(r.Count)
	}
	return a
}

// Concurrent reports whether the work since the activity was read involved other
// goroutines: it started some, waited for them, or kept them busy. The collector
// also wakes goroutines and uses threads, so those signs count only without it.
func (a Activity) Concurrent(work Timing) bool {
	const strayWakeUps, preemption, noCollection = 4, 10 * time.Millisecond, 1 << 20
	now := WatchGoroutines()
	runtime.SetBlockProfileRate(0)
	busy := now.woken-a.woken > strayWakeUps+uint64(work.Wall/preemption) || work.CPU > work.Wall*3/2+time.Millisecond
	return now.started > a.started || now.blocked > a.blocked || busy && now.allocated-a.allocated < noCollection
}
