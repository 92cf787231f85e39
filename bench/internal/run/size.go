package run

import (
	"context"
	"errors"
	"math"
	"time"

	"example.com/hotpath/bench/internal/harness/worker"
	"example.com/hotpath/bench/internal/record"
)

const (
	sizingTime = 3 * time.Millisecond // enough for a rough cost
	// sizingAllowed bounds a stretch whose loop mostly runs with the timer stopped.
	sizingAllowed = 30 * time.Millisecond
	slowOp        = 250 * time.Millisecond // such an operation is a stretch, and needs no warming
	longestLeast  = time.Second            // go test runs no longer either
	mostOps       = 1e9                    // as in package testing

	// Caches and a young heap can make an operation's cost grow as the root of the
	// count. Data that is sized by b.N makes that power about 1.
	sizedByCount = 0.65
)

// size finds out what a leaf that has just arrived costs, and then leaves it.
// Package testing would go by the timer alone, which a loop that calls StopTimer
// hardly advances.
func (l *leaf) size(p *process, arrival worker.Reply) (err error) {
	l.recalled = arrival.Recalled
	one, last := arrival.Stretch, arrival.Stretch
	if one.Net() < longestLeast && (l.recalled || one.Net() < slowOp) {
		if one, last, err = l.grow(p, one); err != nil {
			return err
		}
	}
	// On a busy machine any code can look as if it waits, once.
	for try := 0; try < 2 && (last.Waits() || last.Threaded()) && last.Net() < slowOp; try++ {
		if last, err = p.time(worker.Order{Ops: last.Ops}); err != nil {
			return err
		}
	}
	l.learn(last, 1)
	l.last, l.waits, l.threaded = last, last.Waits(), last.Threaded()
	if last.Ops > 1 {
		l.perCall = one.Whole - one.Net()
		l.untimedNS = max(0, float64(last.Whole-last.Net()-l.perCall)/float64(last.Ops))
	}
	if l.recalled {
		l.least = dilution(one, last)
	}
	if l.metrics, l.processed, err = p.leave(); err != nil {
		return err
	}
	// A billion turns of even an empty loop take a fifth of a second.
	if ignoresCount := last.Ops >= mostOps && last.Net() < max(one.Net()*3/2, one.Net()+50*time.Millisecond); ignoresCount && !l.ownTime() {
		return l.lapse(l.name, record.CauseSkipped, "its time does not grow with the count of operations, so it ignores b.N or keeps the timer stopped")
	}
	return nil
}

// grow raises the count until the time tells a slow operation from timed set-up.
// It returns a warm stretch of one operation, and the last stretch.
func (l *leaf) grow(p *process, cold worker.Stretch) (one, last worker.Stretch, err error) {
	if one, err = p.time(worker.Order{Ops: 1}); err != nil {
		return one, one, err
	}
	if cold.Net() < one.Net() { // a hiccup must not pass for set-up
		one.Timing = cold.Timing
	}
	target, allowed := sizingTime, max(sizingAllowed, 3*one.Whole)
	if l.recalled {
		target = max(target, 2*one.Net())
	}
	cheapest := math.Inf(1)
	for last = one; last.Net() < target*7/8 && last.Ops < mostOps; {
		cheapest = min(cheapest, perOp(last))
		factor := min(100, headroom(target, last.Net(), one.Net(), last.Ops), headroom(allowed, last.Whole, one.Whole, last.Ops))
		if factor < 1.25 {
			break
		}
		if last, err = p.time(worker.Order{Ops: int64(min(mostOps, math.Ceil(float64(last.Ops)*factor)))}); err != nil {
			return one, last, err
		}
	}
	if l.recalled && last.Ops >= 4 && perOp(last) > 2*cheapest {
		last, err = l.tryFewer(p, last)
	}
	return one, last, err
}

// tryFewer finds out whether a leaf whose long stretch was dear sizes its data by
// the count. It returns a new long stretch.
func (l *leaf) tryFewer(p *process, long worker.Stretch) (again worker.Stretch, err error) {
	// A machine's pace can halve between two stretches, so their counts lie far apart.
	few, cheapest := max(1, long.Ops/16), math.Inf(1)
	for range 2 {
		short, err := p.time(worker.Order{Ops: few})
		if err != nil {
			return long, err
		}
		cheapest = min(cheapest, perOp(short))
	}
	if again, err = p.time(worker.Order{Ops: long.Ops}); err != nil {
		return long, err
	}
	if power := math.Log(min(perOp(long), perOp(again))/cheapest) / math.Log(float64(long.Ops)/float64(few)); power > sizedByCount {
		l.fixedOps = long.Ops
	}
	return again, nil
}

func perOp(s worker.Stretch) float64 { return float64(s.Net()) / float64(s.Ops) }

// headroom returns by how much a count may be multiplied before a time, which
// was first at a count of 1, reaches the limit.
func headroom(limit, now, first time.Duration, ops int64) float64 {
	if ops == 1 {
		return float64(limit) / float64(max(now, 1))
	}
	gain := max(now-first, first/64, 1) // less would be noise
	return float64(limit-first) / float64(gain)
}

// dilution returns the stretch in which set-up that no ResetTimer follows all but
// vanishes, as it does in the second that go test runs for.
func dilution(one, last worker.Stretch) time.Duration {
	if last.Ops == 1 {
		return 0
	}
	setUp := one.Net() - (last.Net()-one.Net())/time.Duration(last.Ops-1)
	if setUp < one.Net()*2/3 {
		return 0
	}
	// To half a percent where that is quick, and otherwise to two.
	return min(200*setUp, max(50*setUp, 100*time.Millisecond), longestLeast)
}

// tryAlone finds out whether an ordinary leaf behaves alone as it did after its
// siblings. If it does not, it lives off what they leave, and they must run first.
func (r *runner) tryAlone(ctx context.Context, l *leaf) error {
	l.untried = false
	differs := func(a, b, slack float64) bool { return max(a, b) > 3*min(a, b)+slack }
	for range 3 { // on a busy machine any code can look so, once
		alone, _, err := r.alone(ctx, l, 0, arrival{}, worker.Order{Ops: l.last.Ops})
		if lapse, ok := errors.AsType[*lapseError](err); ok {
			if l.needsSiblings = lapse.cause != record.CauseOverBudget; l.needsSiblings {
				r.warnOfRetry(lapse, "without its siblings")
			}
			return nil
		}
		if err != nil || !differs(perOp(alone), perOp(l.last), 0) && !differs(float64(alone.Allocs)/float64(l.last.Ops), l.allocs, 1) {
			return err
		}
	}
	l.needsSiblings = true
	return nil
}
