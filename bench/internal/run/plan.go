package run

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"example.com/hotpath/bench/internal/harness/worker"
	"example.com/hotpath/bench/internal/record"
)

// A cost is what has been seen of a benchmark so far. It serves only to plan.
type cost struct {
	ns, untimedNS float64 // of an operation
	bytes, allocs float64

	memory, cycle uint64 // as in worker.Heap
	collection    time.Duration

	usesN    bool          // each batch is a new call of a b.N function
	perCall  time.Duration // what a batch takes beside its operations
	least    time.Duration // the shortest batch that is fair to it
	whole    bool          // it must run as under go test, from its first operation
	fixedOps int64         // if set, it sizes its data by b.N, and this is its count
	inputs   int64         // through which a variant of the library's cycles
}

// learn updates the cost by a batch, which has a weight against all that was known before.
func (c *cost) learn(b worker.Batch, weight float64) {
	const quickest = 1e-3 // nanoseconds; a coarse clock may read zero
	c.ns += weight * (max(quickest, perOp(b)) - c.ns)
	c.memory = b.Memory
	if b.Collection > 0 {
		c.cycle, c.collection = b.Cycle, min(b.Collection, cmp.Or(2*c.collection, b.Collection)) // a hiccup must not lengthen every batch
	}
	if c.inputs == 0 { // the library has counted these exactly
		c.bytes, c.allocs = float64(b.Bytes)/float64(b.Ops), float64(b.Allocs)/float64(b.Ops)
	}
}

// opTime returns the nanoseconds that an operation takes of a run's time.
func (c *cost) opTime() float64 { return c.ns + c.untimedNS }

// allocates reports whether garbage matters: it fills the smallest heap in under a second.
func (c *cost) allocates() bool { return c.bytes > 0.005*c.ns && c.cycle > 0 }

// shortestBatch returns the least time in which the benchmark meets all its costs.
func (c *cost) shortestBatch() time.Duration {
	const (
		// A batch ends part-way through a cycle of the collector, and so misses half a
		// collection on average. That must be a small part of it, if collecting is at all.
		collections, negligible = 12, 0.02
		// A slow variant sees at least so many inputs.
		fewestInputs = 4
	)
	least := max(c.least, time.Duration(c.opTime()*float64(max(1, min(c.inputs, fewestInputs)))))
	if c.allocates() && float64(c.collection) > negligible*float64(c.cycle)/c.bytes*c.ns {
		least = max(least, min(collections*c.collection, goTestLength))
	}
	return least
}

// warmUpShare is the mean length of a warm-up, against that of its batch.
const warmUpShare = 0.25

// planBatches gives every benchmark about length of timed work. All the counts are
// fixed before any is timed, so that no result can influence when its own timing stops.
func planBatches(costs []cost, length time.Duration, random *rand.Rand) []worker.Order {
	// Benchmarks whose costs lie within this factor get the same counts. An operation's cost may
	// depend on the count, and noise must not give one of two equals longer batches in every build.
	const sameCounts = 1.6
	// At random, or a cost that recurs after so many operations would be miscounted alike in every build.
	stretch, warmUp, first := 0.8+0.4*random.Float64(), warmUpShare*(0.5+random.Float64()), random.Int64N(math.MaxInt32)

	byCost := make([]int, len(costs))
	for i := range byCost {
		byCost[i] = i
	}
	slices.SortStableFunc(byCost, func(a, b int) int { return cmp.Compare(costs[a].opTime(), costs[b].opTime()) })
	opTime := func(place int) float64 { return costs[byCost[place]].opTime() }
	window := sharedWindow(costs[byCost[0]], costs[byCost[len(costs)-1]], length)
	orders := make([]worker.Order, len(costs))
	for start, end := 0, 0; start < len(costs); start = end {
		// A group ends only at a gap, so that no two close benchmarks are parted.
		own := length
		for ; end < len(costs) && (end == start || opTime(end) <= sameCounts*min(opTime(end-1), 2*opTime(start))); end++ {
			own = max(own, costs[byCost[end]].shortestBatch())
		}
		ops := max(1, math.Round(stretch*float64(own)/math.Sqrt(opTime(start)*opTime(end-1))))
		if passes := ops / float64(window); window > 0 && passes >= 2.0/3 {
			ops = math.Round(passes) * float64(window)
		}
		for _, i := range byCost[start:end] {
			orders[i] = costs[i].order(int64(min(ops, mostOps)), warmUp)
			orders[i].First, orders[i].Window = first, window
		}
	}
	return orders
}

func (c *cost) order(ops int64, warmUp float64) worker.Order {
	o := worker.Order{Verb: worker.Run, Ops: cmp.Or(c.fixedOps, ops)}
	// Neither a slow operation nor slow set-up is worth repeating.
	if !c.whole && c.opTime() < float64(slowOp) && c.perCall < slowOp {
		o.WarmUp, o.Prefault = int64(math.Ceil(warmUp*float64(o.Ops))), c.allocates()
	}
	return o
}

// sharedWindow returns through how many inputs all the variants make whole passes,
// so that all do the same work. That is all of them, unless the slowest would take
// too long. If fewer would let the branch predictor learn them for the fastest, it is
// still all, and the slow ones get through a different part in each build.
func sharedWindow(fastest, slowest cost, length time.Duration) int64 {
	const unlearnable = 2 * time.Millisecond
	fits := int64(float64(max(length, slowest.shortestBatch())) / slowest.opTime())
	if 2*fastest.inputs <= 3*fits || float64(fits)*fastest.ns < float64(unlearnable) {
		return fastest.inputs
	}
	return fits
}

// A method times one round of a table.
type method interface {
	run(ctx context.Context, p *pool, entries []*entry) error
}

// methodBias is the share by which the engine may misjudge one kind of code against
// another. docs/results.md has the measurement.
const methodBias = 0.05

// soundMethod returns the most precise method that is sound for a table, and says why it is no better one.
func soundMethod(t *table, maxMemory int64) (name record.Method, why string) {
	some := func(is func(*contender) bool) bool { return slices.ContainsFunc(t.playing(), is) }
	var memory uint64
	for _, c := range t.playing() {
		memory += c.cost.memory
	}
	switch {
	case t.apart != "":
		return record.Launched, t.apart
	case memory > uint64(maxMemory):
		return record.Launched, "the processes would not fit --max-memory together"
	case t.procs > 1:
		return record.Solo, "the benchmarks have several cores"
	case some(func(c *contender) bool { return len(c.metrics) > 0 }):
		return record.Solo, "a benchmark reports metrics, for which it may read the clock"
	case some(func(c *contender) bool { return c.waits > 1 }): // once may be the machine's doing
		return record.Solo, "a benchmark waits, or works on other threads"
	case !worker.HasCPUClock():
		return record.Solo, "this system has no precise CPU clock"
	}
	return record.Turns, ""
}

var methods = map[record.Method]method{record.Turns: turns{}, record.Solo: solo{}, record.Launched: solo{apart: true}}
