package sampler

import (
	"runtime"
	"runtime/metrics"
	"sync/atomic"
)

const (
	idleTime      = "/cpu/classes/idle:cpu-seconds"
	heapInUse     = "/memory/classes/heap/objects:bytes"
	heapLive      = "/gc/heap/live:bytes"
	heapAllocated = "/gc/heap/allocs:bytes"
	heapGoal      = "/gc/heap/goal:bytes"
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
	goal, inUse, allocated := metric(heapGoal).Uint64(), metric(heapInUse).Uint64(), metric(heapAllocated).Uint64()
	runtime.AddCleanup(new([32]byte), func(struct{}) {
		if h.done.Load() {
			return
		}
		// A collection that is forced stops short of the goal, and one large allocation can pass it.
		reached := min(goal, inUse+metric(heapAllocated).Uint64()-allocated)
		h.peak.Store(max(h.peak.Load(), reached, metric(heapLive).Uint64(), metric(heapInUse).Uint64()))
		h.awaitCollection()
	}, struct{}{})
}

func (h *heapWatch) growth() uint64 {
	return max(h.start, h.peak.Load(), metric(heapInUse).Uint64()) - h.start
}
