package launch

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"example.com/hotpath/bench/internal/toolchain/probe"
)

// A leaf is a benchmark that has no sub-benchmarks, in one package.
type leaf struct {
	binary *binary
	name   string

	// How to launch it, and what that was seen to give.
	ops     int64
	repeats int // all but the last warm the process
	cost    time.Duration
	sample  result

	startup time.Duration // the part of cost that does not grow with ops
}

const (
	// slice is the usual timed stretch: short, so that rivals meet the same
	// machine, and repeated, since the first milliseconds of a process are slow.
	slice          = 8 * time.Millisecond
	setUpShare     = 50 // a stretch is this many times its timed set-up
	stretchAtMost  = time.Second
	slowOp         = 250 * time.Millisecond // from here on, one operation is a stretch
	launchAllowed  = 100 * time.Millisecond // for a loop that mostly runs with the timer stopped
	mostOps        = 1e9
	quickestOpInNS = 0.01
)

// errNoResult is the error of a launch that passes without timing its leaf.
var errNoResult = errors.New("gave no result: it skips itself, or its name changes from run to run")

// run launches the leaf alone and returns the last of its results.
func (l *leaf) run(ctx context.Context, r request) (result, time.Duration, error) {
	// A sibling named a/b would otherwise run along with a.
	r.flags = append(r.flags, "-test.skip="+exactly(l.name)+"/.*")
	t, wall, err := l.binary.launch(ctx, l.name, r)
	if err != nil {
		return result{}, 0, err
	}
	if n := len(t.results); n > 0 && len(t.skips) == 0 && t.results[n-1].name == l.name {
		return t.results[n-1], wall, nil
	}
	return result{}, 0, fmt.Errorf("%s in %s%s %w", l.name, l.binary.pkg.ImportPath, l.binary.where, errNoResult)
}

// A trial launches a leaf, and returns its result and the life of the process.
type trial func(request) (result, time.Duration, error)

// try launches the leaf with a count of operations, and adopts that count.
func (l *leaf) try(run trial, ops int64) (err error) {
	l.ops = ops
	l.sample, l.cost, err = run(request{ops: ops, repeats: l.repeats})
	return err
}

// calibrate fixes the count of operations for all later launches. Package
// testing would do that by the timer alone, which a loop that calls StopTimer
// hardly advances.
func (l *leaf) calibrate(run trial) error {
	if l.timed() >= stretchAtMost {
		l.startup = l.cost - l.timed()
		return nil // what `go test` would report too, and too dear to run again
	}
	cold := *l
	l.repeats = 2
	if err := l.try(run, 1); err != nil {
		return err
	}
	one := *l
	l.startup = max(0, l.cost-2*l.timed())
	if one.timed() >= slowOp {
		if cold.timed() < one.timed()*3/2 { // it needs no warming
			l.repeats, l.cost = 1, l.cost-l.timed()
		}
		return nil
	}
	if cold.timed() < one.timed() { // a hiccup must not pass for set-up
		one.sample = cold.sample
	}
	// Go far enough to tell a slow operation from timed set-up.
	if err := l.grow(run, &one, max(slice, 3*one.timed())); err != nil {
		return err
	}
	stretch := l.stretch(&one)
	if stretch > l.timed() {
		return l.grow(run, &one, stretch)
	}
	l.resize(int64(math.Ceil(float64(l.ops) * float64(stretch) / float64(l.timed()))))
	return nil
}

// grow raises the count until the timer shows about the target, or the launch
// as a whole has become too long. One is the leaf at a count of 1.
func (l *leaf) grow(run trial, one *leaf, target time.Duration) error {
	allowed := max(launchAllowed, 3*one.cost, 3*target)
	for l.timed() < target*3/4 && l.ops < mostOps {
		factor := min(100, headroom(target, l.timed(), one.timed(), l.ops), headroom(allowed, l.cost, one.cost, l.ops))
		ops := int64(min(mostOps, math.Round(float64(l.ops)*factor)))
		if factor < 1.25 || ops == l.ops {
			break
		}
		if err := l.try(run, ops); err != nil {
			return err
		}
	}
	return nil
}

// headroom returns by how much a count may be multiplied before a time, which
// was first at a count of 1, reaches the limit.
func headroom(limit, now, first time.Duration, ops int64) float64 {
	if ops == 1 {
		return float64(limit) / float64(max(now, 1))
	}
	gain := max(now-first, first/8, 1) // less would be noise
	return float64(limit-first) / float64(gain)
}

// stretch returns for how long the timer should run.
func (l *leaf) stretch(one *leaf) time.Duration {
	stretch := max(slice, l.garbageStretch())
	// Set-up that no ResetTimer follows vanishes in the second that `go test` runs for.
	if setUp := one.timed() - time.Duration(l.nsPerOp()); setUp > one.timed()*2/3 {
		stretch = max(stretch, min(setUpShare*setUp, stretchAtMost))
	}
	return stretch
}

// garbageStretch returns the time in which the leaf causes several collections.
// Package testing collects before it starts the timer, so in a shorter stretch
// an allocation would not pay for its garbage.
func (l *leaf) garbageStretch() time.Duration {
	const (
		collections = 8
		leastGoal   = 4 << 20
		// A collection's cost grows with the heap, and so does the wait that it is worth.
		waitAtLeastGoal = 40 * time.Millisecond
	)
	goal := max(leastGoal, l.sample.values[probe.UnitHeapGoal])
	wait := min(float64(waitAtLeastGoal)*goal/leastGoal, float64(stretchAtMost))
	between := l.nsPerOp() * max(leastGoal, goal/2) / l.sample.bytesPerOp()
	if !(between <= 2*wait) { // or it allocates nothing
		return 0
	}
	return time.Duration(min(collections*between, wait))
}

// resize adopts another count without trying it.
func (l *leaf) resize(ops int64) {
	l.cost = l.costOf(ops * int64(l.repeats))
	l.ops = ops
}

// costOf predicts the life of a process that runs so many operations in all.
func (l *leaf) costOf(ops int64) time.Duration {
	return l.startup + time.Duration(l.wallPerOp()*float64(ops))
}

// wallPerOp returns an operation's nanoseconds, with the timer on or off.
func (l *leaf) wallPerOp() float64 {
	return max(l.nsPerOp(), float64(l.cost-l.startup)/float64(l.ops*int64(l.repeats)))
}

func (l *leaf) timed() time.Duration { return time.Duration(l.sample.net()) }
func (l *leaf) nsPerOp() float64     { return float64(l.timed()) / float64(l.sample.ops) }

// untimeable says why a calibrated leaf has no time worth comparing, if so.
func (l *leaf) untimeable() string {
	switch {
	case l.sample.suppressed() && !l.sample.probed():
		return "it reports no ns/op"
	case l.nsPerOp() < quickestOpInNS:
		return "its time does not grow with the count of operations, so it ignores b.N or keeps the timer stopped"
	}
	return ""
}
