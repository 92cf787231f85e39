// Package harness times variants inside the test binary. Like the library that
// calls it, it uses only the standard library.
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
	return &loop[In, Out]{Feed: feed, call: call}
}

type loop[In, Out any] struct {
	*Feed[In]
	// The compiler cannot see through call, so it cannot drop it as unused.
	call func(In) Out
	next int
}

func (l *loop[In, Out]) seek(position int) { l.next = position % len(l.inputs) }

func (l *loop[In, Out]) restore(ops int) int {
	if l.clone == nil {
		return ops
	}
	ops = min(ops, len(l.copies))
	for i := range ops {
		l.copies[i] = l.clone(l.copies[i], l.inputs[l.next])
		l.seek(l.next + 1)
	}
	return ops
}

func (l *loop[In, Out]) run(ops int) {
	if l.clone != nil {
		l.callEach(l.copies[:ops])
		return
	}
	for ops > 0 {
		end := min(len(l.inputs), l.next+ops)
		l.callEach(l.inputs[l.next:end])
		ops -= end - l.next
		if l.next = end; end == len(l.inputs) {
			l.next = 0
		}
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
