package worker

import "time"

// A Timing is how long some work took, by the clocks that the system has.
type Timing struct {
	Wall time.Duration
	Busy time.Duration // the part of Wall for which the process had a core
	// Stolen is the part of Wall that is known to have gone to other programs. What
	// is neither Busy nor Stolen may be the work's own waiting.
	Stolen time.Duration
	Aside  time.Duration // the CPU time of threads other than the one that was timed
}

// Waits reports whether much of the work's time went to sleeping, I/O, locks or
// child processes, all of which a CPU clock misses.
func (t Timing) Waits() bool { return t.Net()-t.Busy > t.Net()/20 }

// Threaded reports whether other threads did much of the work, and would want
// cores of their own. The runtime's monitor takes a few percent.
func (t Timing) Threaded() bool { return t.Aside > t.Busy/4 }

// Net returns the time that belongs to the work, its waiting included.
func (t Timing) Net() time.Duration { return t.Wall - t.Stolen }

// A Meter adds up the time from each Resume to its Pause.
type Meter struct {
	Timing
	running bool
	start   time.Time
	before  usage
}

// Reset stops the meter and clears it.
func (m *Meter) Reset() { *m = Meter{} }

// Resume starts the meter. The dear clocks are read outside the wall clock's
// readings, so that they add nothing to a short piece of work.
func (m *Meter) Resume() {
	m.running, m.before = true, readUsage()
	m.start = time.Now()
}

// Pause stops the meter, and returns the wall time since Resume.
func (m *Meter) Pause() time.Duration {
	if !m.running {
		return 0
	}
	wall := time.Since(m.start)
	m.running = false
	m.add(wall, m.before, readUsage())
	return wall
}

// A usage is what the system knows of this process and of the calling thread. It
// is zero where the system cannot say.
type usage struct {
	cpu, threadCPU time.Duration
	thread         int
	blocks         int64 // how often the thread gave up its core of its own accord
}

func (t *Timing) add(wall time.Duration, before, after usage) {
	t.Wall += wall
	if after.thread == 0 {
		t.Busy += wall
		return
	}
	cpu := after.cpu - before.cpu
	busy := min(wall, cpu)
	t.Busy += busy
	if after.thread != before.thread {
		return
	}
	t.Aside += cpu - (after.threadCPU - before.threadCPU)
	// A thread that never blocked wanted a core throughout, so all that it did not get
	// was taken from it. If it slept or handed over, the gap may be the work's own doing.
	if after.blocks == before.blocks {
		t.Stolen += wall - busy
	}
}

// HasCPUClock reports whether a Timing on this system can tell Busy from Wall.
func HasCPUClock() bool { return readUsage().thread != 0 }
