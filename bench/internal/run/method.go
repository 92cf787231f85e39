package run

import (
	"slices"
	"sync"
	"time"

	"example.com/hotpath/bench/internal/record"
)

const (
	// Leaves allocate alike if their rates, and their objects' mean sizes, lie within
	// these factors. Sharing a core then slows them alike, and the ratio stays true.
	likeRate, likeObjects = 1.3, 1.15
	// Beyond this ratio of costs, a sharp method is not needed.
	likeCost = 2
)

// chooseMethod gives a table the sharpest method that is sound for its leaves.
func (r *runner) chooseMethod(t *table) {
	some := func(is func(*leaf) bool) bool { return slices.ContainsFunc(t.leaves, is) }
	var memory uint64
	for _, l := range t.leaves {
		memory += l.Memory
	}
	if len(t.leaves) > 1 {
		memory += t.leaves[0].Memory // the control
	}
	t.Why, t.pinned = "", t.leaves[0].procs == 1 && !some(func(l *leaf) bool { return l.waits || l.threaded })
	switch {
	case some((*leaf).ownTime):
		t.Method, t.Why = record.Launched, "a benchmark reports its own time"
	case memory > uint64(r.MaxMemory):
		t.Method, t.Why = record.Launched, "the processes would not fit --max-memory together"
	case len(t.leaves) == 1:
		t.Method = record.Solo
	case t.leaves[0].procs > 1:
		t.Method, t.Why = record.Solo, "the benchmarks have several cores"
	case !t.pinned:
		t.Method, t.Why = record.Solo, "a benchmark waits, or works on other threads"
	case !some(func(l *leaf) bool { return l.turn(record.Turns, mostEffort) > shortTurn }):
		t.Method = record.Turns // as sharp as sharing, and each finds its caches warm
	case some((*leaf).naps):
		t.Method, t.Why = record.Turns, "a benchmark waits now and then, which sharing a core would hide"
	case !alike(t.leaves):
		t.Method, t.Why = record.Turns, "sharing a core would not slow the variants alike"
	case !canShareCore():
		t.Method, t.Why = record.Turns, "sharing a core takes Linux 6.12 or later"
	default:
		t.Method = record.Shared
	}
}

func alike(leaves []*leaf) bool {
	spans := func(of func(*leaf) float64) float64 {
		values := make([]float64, len(leaves))
		for i, l := range leaves {
			values[i] = of(l)
		}
		return slices.Max(values) / slices.Min(values)
	}
	if spans(func(l *leaf) float64 { return l.ns }) > likeCost {
		return false
	}
	if !slices.ContainsFunc(leaves, (*leaf).allocates) {
		return true
	}
	// The survey's times are too rough to show a difference in rate that the bytes do not.
	sameWork := spans(func(l *leaf) float64 { return l.bytes }) <= likeRate
	sameRate := spans(func(l *leaf) float64 { return l.bytes / l.ns }) <= likeRate
	return (sameWork || sameRate) && spans(func(l *leaf) float64 { return l.bytes / l.allocs }) <= likeObjects
}

// The lengths of turns. The shorter they are, the less the machine's pace can change
// from one to the next, so a build with little time halves them.
const (
	// The lead-in of a short turn is long enough to refill a second-level cache.
	shortTurn = 2 * time.Millisecond
	// The heap that garbage cycles through is larger than that cache.
	allocatorsTurn = 4 * time.Millisecond
	// The scavenger goes by the wall clock, so code that does little but allocate
	// behaves as it does alone only in a long turn.
	longTurn = 12 * time.Millisecond
	// floodingRate, in bytes a nanosecond, fills the smallest heap in every short turn.
	floodingRate = 2.5
)

// turn returns the length of the leaf's turns under a method.
func (l *leaf) turn(method record.Method, effort time.Duration) time.Duration {
	turn := longTurn
	switch {
	case method != record.Turns:
	case !l.allocates():
		turn = shortTurn
	case l.bytes < floodingRate*l.ns:
		turn = allocatorsTurn
	}
	if method == record.Turns && effort < earlyEffort {
		turn /= 2
	}
	// What a call takes beside its operations should not outweigh them.
	if turn = max(turn, l.shortestStretch(), min(2*l.perCall, longestLeast)); l.recalled || method != record.Turns {
		return max(turn, l.shortestBuild()) // each starts its heap afresh
	}
	return turn
}

// shortestStretch returns the least time for which the leaf can be timed fairly.
func (l *leaf) shortestStretch() time.Duration {
	const ticks = 200 // of a coarse clock, so that one more or less is half a percent
	return max(l.least, time.Duration(l.opTime()), ticks*clockTick())
}

// shortestBuild returns the least time in which the leaf meets all its costs.
func (l *leaf) shortestBuild() time.Duration {
	if l.collectsDearly() {
		return max(l.shortestStretch(), min(l.cycleTime(), longestLeast))
	}
	return l.shortestStretch()
}

// cycleTime returns the time from one collection to the next.
func (c *cost) cycleTime() time.Duration { return time.Duration(float64(c.Cycle) / c.bytes * c.ns) }

// collectsDearly reports whether a stretch with one collection more or less would be far off.
func (c *cost) collectsDearly() bool { return c.allocates() && c.Collection > c.cycleTime()/10 }

// clockTick returns the step of the wall clock: nanoseconds on most systems, but
// up to 16 ms on Windows.
var clockTick = sync.OnceValue(func() time.Duration {
	tick := time.Hour
	for range 5 {
		var step time.Duration
		for start := time.Now(); step == 0; {
			step = time.Since(start)
		}
		tick = min(tick, step)
	}
	return tick
})
