package harness

import (
	"math"
	"runtime"
	"time"

	"example.com/hotpath/bench/internal/harness/wire"
	"example.com/hotpath/bench/internal/harness/worker"
)

const (
	// surveyTime is enough for a rough cost.
	surveyTime = 5 * time.Millisecond
	// surveyedInputs bounds a survey of slow variants. It is a count and not a time,
	// so that two revisions have their allocations counted on the same inputs.
	surveyedInputs = 4096
)

// Survey finds a variant's cost over whole passes through its first inputs. The
// variant must have seen them all before, so that its buffers have grown.
func Survey(impl string, s Subject, inputs int) wire.Surveyed {
	inputs = min(inputs, surveyedInputs)
	s.confine(0, inputs)
	for ops, doubted := inputs, false; ; {
		var timed, whole worker.Meter
		activity, cCalls := worker.WatchGoroutines(), runtime.NumCgoCall()
		allocated := countAllocations(ops, func() {
			whole.Resume()
			timeOps(s, ops, &timed)
			whole.Pause()
		})
		concurrent := activity.Concurrent(timed.Timing)
		if whole.Net() < surveyTime {
			ops *= min(100, 1+int(surveyTime*5/4/max(whole.Net(), 1)))
			continue
		}
		if concurrent && !doubted {
			doubted = true // it may have been a collection of earlier garbage
			runtime.GC()
			continue
		}
		counted := ops
		if allocated.Objects > 0 && s.copiesInputs() {
			// Leaving the copies out stops the world for each batch, so count fewer.
			counted = inputs * max(1, min(ops, maxBatch)/inputs)
			allocated = Allocations(s, counted)
		}
		allocated = settled(allocated, s, counted, inputs)
		return wire.Surveyed{
			Impl:        impl,
			NsPerOp:     float64(max(timed.Net(), 1)) / float64(ops),
			CostPerOp:   float64(whole.Net()) / float64(ops),
			BytesPerOp:  allocated.Bytes,
			AllocsPerOp: allocated.Objects,
			Concurrent:  concurrent,
			CallsC:      runtime.NumCgoCall() > cCalls,
		}
	}
}

// Allocated is the mean allocation of an operation.
type Allocated struct {
	Bytes, Objects float64
}

// settled leaves out the runtime's stray allocations, which are few and not the same for every
// pass. It keeps the lesser of two counts. Among many passes, those that are still in it are a remainder.
func settled(count Allocated, s Subject, ops, inputs int) Allocated {
	const strays = 64 // starting the collector's workers takes a few dozen
	const manyPasses = 100
	passes, objects := ops/inputs, int(math.Round(count.Objects*float64(ops)))
	if objects == 0 || objects > strays && objects%passes == 0 {
		return count
	}
	if second := Allocations(s, ops); second.Objects < count.Objects {
		count, objects = second, int(math.Round(second.Objects*float64(ops)))
	}
	if remainder := objects % passes; remainder > 0 && remainder <= strays && passes >= manyPasses*remainder {
		return Allocated{Bytes: math.Floor(count.Bytes*float64(inputs)) / float64(inputs), Objects: float64(objects/passes) / float64(inputs)}
	}
	return count
}

// Allocations counts what the variant allocates, without what copying its inputs does.
func Allocations(s Subject, ops int) (total Allocated) {
	for left := ops; left > 0; {
		batch := s.restore(left)
		part := countAllocations(ops, func() { s.run(batch) })
		total.Bytes += part.Bytes
		total.Objects += part.Objects
		left -= batch
	}
	return total
}

func countAllocations(ops int, work func()) Allocated {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return Allocated{
		Bytes:   float64(after.TotalAlloc-before.TotalAlloc) / float64(ops),
		Objects: float64(after.Mallocs-before.Mallocs) / float64(ops),
	}
}

// Overhead returns the nanoseconds that the harness takes to call a variant of
// this type that does nothing.
func Overhead[In, Out any]() float64 {
	const ops = 20_000
	idle := Bind(NewFeed(make([]In, 64), nil), func(In) (nothing Out) { return nothing })
	best := time.Duration(math.MaxInt64)
	for range 5 {
		best = min(best, Steady(idle, ops))
	}
	return float64(best) / ops
}
