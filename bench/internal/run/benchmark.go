package run

import (
	"math"
	"time"

	"example.com/hotpath/bench/internal/harness/wire"
	"example.com/hotpath/bench/internal/harness/worker"
	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/record/benchtext"
	"example.com/hotpath/bench/internal/stats"
)

// A benchmark is what the survey found of one thing that can be timed: an ordinary
// benchmark with no sub-benchmarks, or a variant of the library's on one workload.
// Nothing changes it afterwards.
type benchmark struct {
	site
	name     string // in full, as go test prints it
	place    int    // among its parent's sub-benchmarks
	surveyed cost
	batch    worker.Batch // the last of its survey

	procsOfSurvey int
	concurrent    bool                    // it gives work to other goroutines
	afterSiblings bool                    // others ran before it in the survey
	setUp         time.Duration           // from the benchmark before it to its first order
	startUp       time.Duration           // from the start of its process to its first order
	metrics       map[record.Unit]float64 // that it reports
	units         benchtext.Units         // that its process declares

	// For a variant of the library's.
	library *wire.Result // the survey of its table
	variant wire.Surveyed
}

const (
	surveyTime   = 3 * time.Millisecond   // enough for a rough cost
	slowOp       = 250 * time.Millisecond // such an operation is a batch, and needs no warm-up
	goTestLength = time.Second            // for which go test runs a benchmark
	mostOps      = 1e9                    // as in package testing
)

// size finds out what a benchmark that has just arrived costs, and then leaves it.
// Package testing would go by the timer alone, which a loop that calls StopTimer
// hardly advances.
func (b *benchmark) size(p *process) (err error) {
	c := cost{usesN: p.last.UsesN}
	one, last := p.last.Batch, p.last.Batch
	if one.Net() < slowOp || c.usesN && one.Net() < goTestLength {
		if one, last, err = c.grow(p, one); err != nil {
			return err
		}
	}
	c.learn(last, 1)
	if last.Ops > 1 {
		c.perCall = min(one.Whole.Net()-one.Net(), last.Whole.Net()-last.Net()) // the first has the prefault too
		untimed := last.Whole.Net() - last.Net()
		// Set-up varies from call to call, and a slow first batch can hide what stopping the timer takes.
		const restart = 50 * time.Microsecond
		grown := min(untimed, restart*time.Duration(max(0, last.Pauses-one.Pauses)))
		if untimed > 2*c.perCall {
			grown = untimed - c.perCall
		}
		c.untimedNS = float64(grown) / float64(last.Ops)
	}
	// Set-up that no ResetTimer follows must all but vanish, as it does in go test's
	// second: to half a percent where that is quick, and otherwise to two.
	if setUp := one.Net() - (last.Net()-one.Net())/time.Duration(max(1, last.Ops-1)); c.usesN && last.Ops > 1 && setUp > one.Net()*2/3 {
		c.least = min(200*setUp, max(50*setUp, 100*time.Millisecond), goTestLength)
	}
	b.surveyed, b.batch, b.procsOfSurvey, b.concurrent = c, last, p.last.Procs, last.Concurrent
	if b.metrics, err = p.leave(); err != nil {
		return err
	}
	b.batch.Processed = p.last.Processed
	// A billion turns of even an empty loop take a fifth of a second.
	if last.Ops >= mostOps && last.Net() < max(one.Net()*3/2, one.Net()+50*time.Millisecond) && b.metrics[record.Time] <= 0 {
		return b.failure(b.name, record.CauseSkipped, "its time does not grow with the count of operations, so it ignores b.N or keeps the timer stopped")
	}
	return nil
}

// grow raises the count until the time tells a slow operation from timed set-up.
// It returns a warm batch of one operation, and the last batch.
func (c *cost) grow(p *process, cold worker.Batch) (one, last worker.Batch, err error) {
	if one, err = p.run(worker.Order{Purpose: worker.Surveyed, Prefault: true, Ops: 1}); err != nil {
		return one, one, err
	}
	if cold.Net() < one.Net() { // a hiccup must not pass for set-up
		one.Timing = cold.Timing
	}
	c.learn(one, 1)
	target, allowed := surveyTime, max(10*surveyTime, 3*one.Whole.Net()) // the loop may run mostly with the timer stopped
	if c.usesN {
		target = max(target, 2*one.Net())
	}
	cheapest := math.Inf(1)
	for last = one; last.Net() < target*7/8 && last.Ops < mostOps; {
		cheapest = min(cheapest, perOp(last))
		factor := min(100, headroom(target, last.Net(), one.Net(), last.Ops), headroom(allowed, last.Whole.Net(), one.Whole.Net(), last.Ops))
		if factor < 1.25 {
			break
		}
		if last, err = p.run(worker.Order{Purpose: worker.Surveyed, Ops: int64(min(mostOps, math.Ceil(float64(last.Ops)*factor)))}); err != nil {
			return one, last, err
		}
	}
	if last.Concurrent && last.Net() < slowOp { // it may have been a collection of earlier garbage
		if last, err = p.run(worker.Order{Purpose: worker.Surveyed, Prefault: true, Ops: last.Ops}); err != nil {
			return one, last, err
		}
	}
	if c.usesN && last.Ops >= 4 && perOp(last) > 2*cheapest {
		err = c.checkSizedByN(p, last)
	}
	return one, last, err
}

// checkSizedByN finds out whether a benchmark whose long batch was expensive sizes its data by b.N.
func (c *cost) checkSizedByN(p *process, long worker.Batch) error {
	// Caches and a young heap can make an operation's cost grow as the root of the
	// count. Data that is sized by b.N makes that power about 1.
	const sizedByN = 0.65
	// A machine's pace can halve between two batches, so their counts lie far apart.
	few := max(1, long.Ops/16)
	cheapest := map[int64]float64{few: math.Inf(1), long.Ops: perOp(long)}
	for _, ops := range []int64{few, few, long.Ops} {
		batch, err := p.run(worker.Order{Ops: ops})
		if err != nil {
			return err
		}
		cheapest[ops] = min(cheapest[ops], perOp(batch))
		// Steady, brisk garbage costs several times as much once it meets collections and new pages.
		if ops == few && float64(long.Bytes) > stats.BriskGarbage*float64(long.Net()) && long.Bytes/uint64(long.Ops) <= 2*batch.Bytes/uint64(few) {
			return nil
		}
	}
	if math.Log(cheapest[long.Ops]/cheapest[few]) > sizedByN*math.Log(float64(long.Ops)/float64(few)) {
		c.fixedOps = long.Ops
	}
	return nil
}

func perOp(b worker.Batch) float64 { return float64(b.Net()) / float64(b.Ops) }

// headroom returns by how much a count may be multiplied before a time, which
// was first at a count of 1, reaches the limit.
func headroom(limit, now, first time.Duration, ops int64) float64 {
	if ops == 1 {
		return float64(limit) / float64(max(now, 1))
	}
	gain := max(now-first, first/64, 1) // less would be noise
	return float64(limit-first) / float64(gain)
}
