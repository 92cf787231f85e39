package worker

import "runtime/metrics"

// farthestCycle is where we take the collector to be off: GOGC=off puts its goal out of reach.
const farthestCycle = 4 << 30

var heapSamples = []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/gc/heap/goal:bytes"}, {Name: "/gc/heap/live:bytes"}}

// readHeap does not stop the world, as runtime.ReadMemStats would.
func readHeap() Heap {
	metrics.Read(heapSamples)
	heap := Heap{Memory: heapSamples[0].Value.Uint64()}
	if cycle := heapSamples[1].Value.Uint64() - heapSamples[2].Value.Uint64(); cycle < farthestCycle {
		heap.Cycle = cycle
	}
	return heap
}

// garbage keeps the compiler from putting ageHeap's blocks on the stack.
var garbage []byte

// ageHeap makes so many cycles' worth of garbage. A whole cycle faults in the
// pages that a program in full swing has long had. A random part of one puts the
// next collection a random way off, so that even a short stretch pays on average
// for all that it allocates.
func ageHeap(cycles float64) {
	const block, page = 16 << 10, 4 << 10
	if cycles == 0 {
		return
	}
	for range int(float64(readHeap().Cycle) * cycles / block) {
		garbage = make([]byte, block)
		for i := 0; i < len(garbage); i += page {
			garbage[i] = 1
		}
	}
}
