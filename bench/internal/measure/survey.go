package measure

import (
	"math"
	"runtime"
	"time"

	"example.com/hotpath/bench/internal/wire"
)

// surveyTime is how long a survey runs a variant, unless one pass takes longer.
const surveyTime = 20 * time.Millisecond

// Survey finds a variant's cost over whole passes through its inputs. The
// variant must have seen them all before, so that its buffers have grown.
func Survey(impl string, s Subject, inputs int) wire.Surveyed {
	var t timing
	var cost time.Duration
	var allocated Allocated
	ops := inputs
	for {
		allocated = countAllocations(ops, func() {
			cost = stopwatch(func() { t = timeSlice(s, ops, false) })
		})
		if cost >= surveyTime/2 {
			break
		}
		ops *= min(100, int(surveyTime/max(cost, 1)))
	}
	if allocated.Objects > 0 && s.copiesInputs() {
		allocated = Allocations(s, inputs)
	}
	perOp := func(d time.Duration) float64 { return float64(max(d, 1)) / float64(ops) }
	return wire.Surveyed{
		Impl:        impl,
		NsPerOp:     perOp(t.net()),
		CostPerOp:   perOp(cost - t.stolen),
		BytesPerOp:  allocated.Bytes,
		AllocsPerOp: allocated.Objects,
	}
}

// Allocated is the mean allocation of an operation.
type Allocated struct {
	Bytes, Objects float64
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

func stopwatch(work func()) time.Duration {
	start := time.Now()
	work()
	return time.Since(start)
}
