package sampler

import (
	"runtime"
	"runtime/metrics"
	"sync/atomic"
)

const (
	idleTime  = "/cpu/classes/idle:cpu-seconds"
	heapInUse = "/memory/classes/heap/objects:bytes"
	heapLive  = "/gc/heap/live:bytes"
	heapGoal  = "/gc/heap/goal:bytes"
)

func metric(name string) metrics.Value {
	sample := []metrics.Sample{{Name: name}}
	metrics.Read(sample)
	return sample[0].Value
}

// A heapWatch finds the heap's highest point. The runtime does not keep that,
// but it is where a collection ends: at the goal that the one before had set.
type heapWatch struct {
	start uint64
	peak  atomic.Uint64
	done  atomic.Bool
}

func watchHeap() *heapWatch {
	h := &heapWatch{start: metric(heapInUse).Uint64()}
	h.awaitCollection()
	return h
}

func (h *heapWatch) awaitCollection() {
	runtime.AddCleanup(new([32]byte), func(goal uint64) {
		if !h.done.Load() {
			// One large allocation can pass the goal.
			h.peak.Store(max(h.peak.Load(), goal, metric(heapLive).Uint64(), metric(heapInUse).Uint64()))
			h.awaitCollection()
		}
	}, metric(heapGoal).Uint64())
}

func (h *heapWatch) growth() uint64 {
	return max(h.start, h.peak.Load(), metric(heapInUse).Uint64()) - h.start
}
