package run

import (
	"cmp"
	"context"
	"slices"
	"time"

	"example.com/hotpath/bench/internal/machine"
	"example.com/hotpath/bench/internal/stats"
)

// turns is the method for code that keeps one core busy. Each contender runs its whole
// batch in one go, as under go test, and is suspended from outside while the others
// have the core. So all meet the same changes in the machine's pace, and none can
// tell. The CPU clock leaves out the pauses, and any time that other programs take.
type turns struct{}

// In a shorter turn, refilling the caches would be much of the time.
const turnLength = 20 * time.Millisecond

func (turns) run(ctx context.Context, p *pool, entries []*entry) error {
	if err := inParallel(byProcess(entries), func(same []*entry) error { return p.enter(ctx, same...) }); err != nil {
		return err
	}
	if err := takeTurns(entries); err != nil {
		return err
	}
	return inParallel(byProcess(entries), func(same []*entry) error { return same[0].leave() })
}

func takeTurns(entries []*entry) error {
	core, turn := machine.Claim(), turnFor(entries)
	defer core.Release()
	for left := slices.Clone(entries); len(left) > 0; {
		// The one that is furthest behind goes next, so that long and short batches end together.
		e := slices.MinFunc(left, func(a, b *entry) int { return cmp.Compare(a.progress(turn), b.progress(turn)) })
		length := turn
		if e.key.slot == sharedSlot || e.ran+turn*3/2 > e.predicted() && e.ran < e.predicted() {
			length = 0 // a very short last turn would be all cold
		}
		done, err := e.runFor(length, core)
		if err != nil {
			return err
		}
		if done {
			e.discountPauses()
			left = slices.DeleteFunc(left, func(other *entry) bool { return other == e })
		}
	}
	return nil
}

// turnFor returns the length of a turn. A pause costs code that goes through much memory up to
// a tenth, which cancels only between rivals that do so alike. Others get a usual batch in one turn.
func turnFor(entries []*entry) time.Duration {
	var rates []float64
	for _, e := range entries {
		rates = append(rates, e.cost.bytes/e.cost.ns)
	}
	if stats.Unlike(slices.Min(rates), slices.Max(rates)) {
		return 2 * usualLength
	}
	return turnLength
}

// progress returns the share of its batch that an entry will have run halfway through its next turn.
func (e *entry) progress(turn time.Duration) float64 {
	return float64(e.ran+turn/2) / float64(max(turn, e.predicted()))
}

// waiting is what the CPU clock has missed of a contender: it slept, or worked on other threads.
type waiting struct {
	batches  int           // in which that was noticeable; a gross case counts twice
	idle, of time.Duration // in all its turns
}

// matters reports whether it calls for the wall clock. Once may be the machine's doing.
func (w waiting) matters() bool { return w.batches > 1 && w.idle > w.of/200 }

// discountPauses makes a batch's times those of the CPU clock, and notes if that clock
// misses some of its cost: it had its turn, and neither ran nor waited for the core.
func (e *entry) discountPauses() {
	const noticeable, gross, moreThanAHostTakes = 0.04, 0.25, 0.9
	b := &e.batch
	if b.Whole.Uncounted { // the time in the queue is one thread's less another's
		b.Queued = 0
	}
	own := max(1, min(e.ran, b.Whole.Wall)-b.Queued)
	idle := float64(own-b.Whole.Busy) / float64(own)
	if !b.Whole.Uncounted && b.Whole.Blocks <= e.pauses && idle < moreThanAHostTakes {
		idle = 0 // it blocked only when it was suspended, so the host took that time
	}
	switch {
	case idle > gross || b.Whole.Threaded():
		e.waiting.batches += 2
		idle = max(idle, gross)
	case idle > noticeable:
		e.waiting.batches++
	}
	e.waiting.idle, e.waiting.of = e.waiting.idle+scale(own, idle), e.waiting.of+own
	b.Stolen = scale(b.Queued, float64(b.Busy)/float64(max(1, b.Whole.Busy)))
	b.Wall = b.Busy + b.Stolen
}
