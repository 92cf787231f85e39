package harness

import (
	"time"

	"example.com/hotpath/bench/internal/harness/wire"
)

// A timing is how long some operations took.
type timing struct {
	wall   time.Duration
	stolen time.Duration // the part of wall in which the machine ran something else
}

func (t timing) net() time.Duration { return t.wall - t.stolen }

// timeSlice times ops operations.
func timeSlice(s Subject, ops int) (t timing) {
	for ops > 0 {
		batch := s.restore(ops)
		ops -= batch
		part := timeWork(func() { s.run(batch) })
		t.wall, t.stolen = t.wall+part.wall, t.stolen+part.stolen
	}
	return t
}

func timeWork(work func()) timing {
	before := readThread()
	start := time.Now()
	work()
	wall := time.Since(start)
	return timing{wall: wall, stolen: readThread().stolenSince(before, wall)}
}

func newSlices(count int) wire.Slices {
	return wire.Slices{Ops: make([]int64, count), NS: make([]int64, count), Stolen: make([]int64, count)}
}

// recordSlice is timeSlice with the result kept as slice i.
func recordSlice(into wire.Slices, i int, s Subject, ops int) timing {
	t := timeSlice(s, ops)
	into.Ops[i], into.NS[i], into.Stolen[i] = int64(ops), int64(t.wall), int64(t.stolen)
	return t
}

// A threadState is what the system knows of the thread that we run on. It is
// zero where the system cannot say.
type threadState struct {
	id     int
	cpu    time.Duration
	blocks int64 // how often it gave up the CPU of its own accord
}

// stolenSince returns how much of a stretch of wall time went to other programs.
// A thread that never blocked wanted the CPU throughout, so all that it did not
// get was taken from it. If it slept, waited for I/O or handed over to another
// thread, the gap may be the variant's own doing, and nothing is taken off.
func (now threadState) stolenSince(before threadState, wall time.Duration) time.Duration {
	if now.id == 0 || now.id != before.id || now.blocks != before.blocks || now.cpu <= before.cpu {
		return 0
	}
	return max(0, wall-(now.cpu-before.cpu))
}
