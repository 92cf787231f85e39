package worker

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// Heap describes the process's memory in a batch. All is in bytes, and zero unless
// the order asked for it.
type Heap struct {
	Memory     uint64        // all that the runtime holds; always given
	Cycle      uint64        // allocated from one collection to the next; zero if there are none
	Collection time.Duration // the CPU time of one

	Peak uint64 // the most that the heap held
	Goal uint64 // what it would hold before the next collection

	Retained int64 // how much more is live after the order than before it
	// Held is how much more was live at the batch's last collection than at its start.
	// It sees what a b.N function keeps until it returns.
	Held int64
}

// memStats stops the world, and so is for between batches. Package metrics does not, but
// its tables would stay on the heap, and can make garbage cost several percent more.
func memStats() (m runtime.MemStats) {
	runtime.ReadMemStats(&m)
	return m
}

// liveHeap collects twice, since a sync.Pool keeps its objects through one collection.
func liveHeap() int64 {
	runtime.GC()
	runtime.GC()
	return lastLiveHeap()
}

// lastLiveHeap returns what the last collection found live. It allocates only in its first call.
func lastLiveHeap() int64 {
	metrics.Read(liveSample)
	return int64(liveSample[0].Value.Uint64())
}

var liveSample = []metrics.Sample{{Name: "/gc/heap/live:bytes"}}

// A heapWatch follows the heap through one order.
type heapWatch struct {
	Heap
	excluded             uint64
	liveBefore, atTheTop int64 // before the order, and at the top of its loop
	percent              int   // GOGC, while that is changed
}

func (h *heapWatch) start(p Purpose) {
	h.Heap = Heap{}
	if p == Retention {
		const often = 10 // so that the last collection comes near the end
		h.percent = debug.SetGCPercent(often)
		lastLiveHeap() // what its first call allocates is not the benchmark's
		h.liveBefore = liveHeap()
	}
}

func (h *heapWatch) begin(o Order) {
	switch {
	case o.Purpose == PeakHeap:
		debug.FreeOSMemory()
	case o.Purpose == Retention:
		h.atTheTop = liveHeap()
	case o.Prefault:
		prefault()
		h.Cycle, h.Collection = Collect()
		if o.Purpose == Surveyed { // there the first also starts the collector's threads
			_, h.Collection = Collect()
		}
	}
	if o.Trim && isUntidy(2*h.Cycle) {
		debug.FreeOSMemory()
		if o.Prefault {
			prefault()
			runtime.GC()
		}
	}
}

// isUntidy reports whether set-up has left the runtime work to do in the background: a collection,
// or more free pages than are wanted. The scavenger returns those for a millisecond at a time,
// which is nothing in go test's second, and a third of a short batch.
func isUntidy(wanted uint64) bool {
	const slack = 256 << 10
	m := memStats()
	return m.HeapIdle-m.HeapReleased > wanted+slack || wanted == 0 && m.HeapAlloc > m.NextGC/3*2
}

// endLoop must not allocate: a collection now would miss what a b.N function held.
func (h *heapWatch) endLoop(p Purpose) {
	if p == Retention {
		h.Held = lastLiveHeap() - h.atTheTop
	}
}

func (h *heapWatch) end(p Purpose) Heap {
	m := memStats()
	h.Memory = m.Sys
	switch p {
	case PeakHeap:
		// The runtime keeps no high-water mark, but it is slow to return the pages that it has used.
		h.Peak = max(m.HeapSys-m.HeapReleased, h.excluded) - h.excluded
		h.Goal = max(m.NextGC, h.excluded) - h.excluded
	case Retention:
		h.Retained = liveHeap() - h.liveBefore
		debug.SetGCPercent(h.percent)
	}
	return h.Heap
}

// Collect runs a collection. It returns the bytes that may then be allocated before
// the next, and its CPU time.
func Collect() (cycle uint64, cost time.Duration) {
	const farthest = 4 << 30 // GOGC=off puts the goal out of reach
	var m Meter
	m.Resume()
	runtime.GC()
	m.Pause()
	if cycle = untilCollection(); cycle > farthest {
		cycle = 0
	}
	return cycle, m.CPU
}

// untilCollection returns the bytes by which the heap may grow before the next collection.
func untilCollection() uint64 {
	m := memStats()
	return m.NextGC - min(m.NextGC, m.HeapAlloc)
}

// block keeps the compiler from dropping prefault's allocation.
var block []byte

// prefault touches the pages that the garbage will go through, up to a limit: go test
// too pays for those of a very large heap within its second.
func prefault() {
	const most, page = 64 << 20, 4 << 10
	block = make([]byte, min(most, untilCollection()))
	for i := 0; i < len(block); i += page {
		block[i] = 1
	}
	block = nil
}
