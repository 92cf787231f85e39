package worker

import (
	"sync"
	"time"
)

// A Timing is how long some work took, by the clocks that the system has.
type Timing struct {
	Wall time.Duration
	CPU  time.Duration // of all threads; Wall where there is no CPU clock
	Busy time.Duration // the part of Wall for which the process had a core
	// Stolen is the part of Wall that is known to have gone to other programs. What
	// is neither Busy nor Stolen may be the work's own waiting.
	Stolen time.Duration
	Aside  time.Duration // the CPU time of threads other than the one that was timed

	Pauses    int64 // of the meter
	Blocks    int64 // how often the timed thread stopped running of its own accord, or was suspended
	Uncounted bool  // Blocks misses some: the work changed threads, or the system does not count
}

// Threaded reports whether other threads did much of the work, and would want cores of their own.
func (t Timing) Threaded() bool { return t.Aside > max(t.Busy/4, time.Millisecond) }

// Net returns the time that belongs to the work, its waiting included.
func (t Timing) Net() time.Duration { return t.Wall - t.Stolen }

// A Meter adds up the time from each Resume to its Pause.
type Meter struct {
	Timing
	running bool
	start   time.Duration
	before  usage
}

// Reset stops the meter and clears it.
func (m *Meter) Reset() { *m = Meter{} }

// Resume starts the meter. The expensive clocks are read outside the wall clock's
// readings, so that they add nothing to a short piece of work.
func (m *Meter) Resume() {
	m.running, m.before = true, readUsage()
	m.start = wallClock()
}

// Pause stops the meter, and returns the wall time since Resume.
func (m *Meter) Pause() time.Duration {
	if !m.running {
		return 0
	}
	wall := wallClock() - m.start
	m.running, m.Pauses = false, m.Pauses+1
	m.add(wall, m.before, readUsage())
	return wall
}

// A usage is what the system knows of this process and of the calling thread. Each
// field is zero where the system cannot say.
type usage struct {
	cpu, threadCPU time.Duration
	thread         int
	blocks         int64
}

func readUsage() usage {
	if !HasCPUClock() {
		return usage{}
	}
	return systemUsage()
}

func (t *Timing) add(wall time.Duration, before, after usage) {
	const clockReadings = 3 * time.Microsecond // which the CPU time includes, and the wall time does not
	cpu := max(0, after.cpu-before.cpu)
	if after.cpu == 0 || wall < cpu && cpu < wall+clockReadings {
		cpu = wall
	}
	busy := min(wall, cpu)
	t.Wall, t.CPU, t.Busy = t.Wall+wall, t.CPU+cpu, t.Busy+busy
	if after.thread == 0 || after.thread != before.thread {
		t.Uncounted = true
		return
	}
	t.Aside += max(0, cpu-(after.threadCPU-before.threadCPU))
	t.Blocks += after.blocks - before.blocks
	// A thread that never blocked wanted a core throughout, so all that it did not get
	// was taken from it. If it slept or handed over, the gap may be the work's own doing.
	if after.blocks == before.blocks {
		t.Stolen += wall - busy
	}
}

// HasCPUClock reports whether the process has a CPU clock that can time a
// millisecond. Some sandboxes advance theirs only once a tick.
var HasCPUClock = sync.OnceValue(func() bool {
	const tries, gap = 8, 10 * time.Microsecond
	moved := 0
	for range tries {
		first := processCPU()
		for end := wallClock() + gap; wallClock() < end; { //nolint:revive // it must use the CPU
		}
		if processCPU() > first {
			moved++
		}
	}
	return moved > tries/2
})
