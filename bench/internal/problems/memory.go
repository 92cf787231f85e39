package problems

import (
	"runtime"
	"runtime/debug"
)

// headroom keeps a tiny budget from making the collector run without pause.
const headroom = 16 << 20

// limitGrowth asks the collector to keep the process within budget bytes of its
// present size, unless GOMEMLIMIT is lower. A solver counts only the buffers that
// it holds, and left to itself the collector lets as much again pile up in those
// that it has dropped.
func limitGrowth(budget int64) (restore func()) {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	present := int64(stats.Sys-stats.HeapReleased) + headroom
	previous := debug.SetMemoryLimit(-1)
	if budget < previous-present {
		debug.SetMemoryLimit(present + budget)
	}
	return func() { debug.SetMemoryLimit(previous) }
}
