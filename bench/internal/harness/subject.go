package harness

import (
	"time"

	"example.com/hotpath/bench/internal/harness/inspect"
)

// A Subject is a variant bound to its inputs, through which it cycles.
type Subject interface {
	// restore readies the next inputs, at most ops of them, and says how many.
	// It is never timed, and profiles leave out what runs beneath it.
	restore(ops int) int
	// run calls the variant on the inputs just readied.
	run(ops int)
	// seek moves to a position, counted in operations from the first input.
	seek(position int)
	// confine makes the subject cycle through so many inputs from first on,
	// wrapping round, instead of all. Positions then count from first.
	confine(first, window int)
	copiesInputs() bool
}

// A Feed holds the inputs of a table. Its subjects share them, and the space for
// copies, so that none is better placed in memory than another.
type Feed[In any] struct {
	inputs []In
	clone  func(dst, src In) In
	copies []In
}

// Copies are made in batches: large enough to hide the reading of the clock,
// small enough to be in cache, as an input that a program has just made would be.
const (
	maxBatch      = 1024
	maxBatchBytes = 128 << 10
)

// NewFeed returns a feed of the inputs. If clone is not nil, every call gets a
// fresh copy.
func NewFeed[In any](inputs []In, clone func(dst, src In) In) *Feed[In] {
	feed := &Feed[In]{inputs: inputs, clone: clone}
	if clone != nil {
		perInput := max(1, inspect.Size(inputs)/len(inputs))
		feed.copies = make([]In, min(maxBatch, max(1, maxBatchBytes/perInput)))
	}
	return feed
}

func (f *Feed[In]) copiesInputs() bool { return f.clone != nil }

// Bind returns the subject that calls a variant on a feed.
func Bind[In, Out any](feed *Feed[In], call func(In) Out) Subject {
	return &loop[In, Out]{Feed: feed, call: call, window: len(feed.inputs)}
}

type loop[In, Out any] struct {
	*Feed[In]
	// The compiler cannot see through call, so it cannot drop it as unused.
	call func(In) Out

	first, window int
	next          int // within the window
}

func (l *loop[In, Out]) seek(position int) { l.next = (position%l.window + l.window) % l.window }

func (l *loop[In, Out]) confine(first, window int) {
	l.first, l.window, l.next = first%len(l.inputs), min(window, len(l.inputs)), 0
}

// upcoming returns as many of the next ops inputs as lie side by side, and moves past them.
func (l *loop[In, Out]) upcoming(ops int) []In {
	start := l.first + l.next
	if start >= len(l.inputs) { // cheaper than a division, which would show beside a quick call
		start -= len(l.inputs)
	}
	count := min(ops, l.window-l.next, len(l.inputs)-start)
	if l.next += count; l.next == l.window {
		l.next = 0
	}
	return l.inputs[start : start+count]
}

func (l *loop[In, Out]) restore(ops int) int {
	if l.clone == nil {
		return ops
	}
	ops = min(ops, len(l.copies))
	for i := range ops {
		l.copies[i] = l.clone(l.copies[i], l.upcoming(1)[0])
	}
	return ops
}

func (l *loop[In, Out]) run(ops int) {
	if l.clone != nil {
		l.callEach(l.copies[:ops])
		return
	}
	for ops > 0 {
		inputs := l.upcoming(ops)
		l.callEach(inputs)
		ops -= len(inputs)
	}
}

func (l *loop[In, Out]) callEach(inputs []In) {
	call := l.call
	for i := range inputs {
		call(inputs[i])
	}
}

// Steady runs ops operations back to back, and returns their time by the wall
// clock, without that of copying inputs.
func Steady(s Subject, ops int) (elapsed time.Duration) {
	for ops > 0 {
		batch := s.restore(ops)
		start := time.Now()
		s.run(batch)
		elapsed += time.Since(start)
		ops -= batch
	}
	return elapsed
}
