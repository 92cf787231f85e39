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

// cycleTime returns the nanoseconds from one collection to the next.
func (c *cost) cycleTime() float64 { return float64(c.cycle) / c.bytes * c.ns }

// batch returns how long the benchmark is timed for, where others get length, and how long it warms up.
func (c *cost) batch(length time.Duration) (timed, warmUp time.Duration) {
	const (
		fewestInputs = 4 // that a slow variant sees
		// A batch ends part-way through a cycle of the collector, and so is off by up to a
		// collection. That must be a small part of it, if collecting is at all.
		collections, negligible = 12, 0.02
		pacerCycles             = 5 // after which the collector has found its steady state
	)
	timed = max(length, c.least, time.Duration(c.opTime()*float64(max(1, min(c.inputs, fewestInputs)))))
	timed = max(timed, min(c.perCall, 8*length)) // or its set-up would take most of the time
	warmUp = min(usualLength, max(timed/4, min(timed, time.Millisecond)))
	if cycle := time.Duration(c.cycleTime()); c.allocates() {
		warmUp = max(warmUp, min(length, usualLength, pacerCycles*cycle))
		if float64(c.collection) > negligible*float64(cycle) {
			enough := min(collections*c.collection, goTestLength)
			if !c.usesN { // it starts where its warm-up ends, so the error averages out over builds
				enough = min(enough, max(2*cycle, 6*length))
			}
			timed, warmUp = max(timed, enough), max(warmUp, min(cycle, enough))
		}
	}
	if c.whole || c.opTime() >= float64(slowOp) || c.perCall > max(length, turnLength) { // neither is worth repeating
		return timed, 0
	}
	return timed, warmUp
}

// timed returns the first result of batch.
func (c *cost) timed(length time.Duration) time.Duration {
	timed, _ := c.batch(length)
	return timed
}

// planBatches gives every benchmark about length of timed work. All the counts are
// fixed before any is timed, so that no result can influence when its own timing stops.
func planBatches(costs []cost, length time.Duration, random *rand.Rand) []worker.Order {
	// At random, or a cost that recurs after so many operations would be miscounted alike in every build.
	timedFactor, warmUpFactor, first := 0.8+0.4*random.Float64(), 0.5+random.Float64(), random.Int64N(math.MaxInt32)
	byCost := slices.SortedFunc(slices.Values(costs), func(a, b cost) int { return cmp.Compare(a.opTime(), b.opTime()) })
	window := sharedWindow(byCost[0], byCost[len(byCost)-1], length)
	orders := make([]worker.Order, len(costs))
	for i, c := range costs {
		// A variant of the library's that makes no garbage need not run as long as one that does.
		peers := peersOf(c, slices.DeleteFunc(slices.Clone(byCost), func(other cost) bool { return c.inputs > 0 && other.allocates() != c.allocates() }))
		var timed, warmUp time.Duration
		cold := false
		for _, peer := range peers {
			theirs, theirWarmUp := peer.batch(length)
			timed, warmUp, cold = max(timed, theirs), max(warmUp, theirWarmUp), cold || theirWarmUp == 0
		}
		opTime := math.Sqrt(peers[0].opTime() * peers[len(peers)-1].opTime())
		ops := max(1, math.Round(timedFactor*float64(timed)/opTime))
		if passes := ops / float64(window); window > 0 && passes >= 2.0/3 {
			ops = math.Round(passes) * float64(window)
		}
		o := worker.Order{Verb: worker.Run, Ops: cmp.Or(c.fixedOps, int64(min(ops, mostOps))), First: first, Window: window}
		if !cold {
			o.WarmUp = cmp.Or(c.fixedOps, int64(min(mostOps, max(1, warmUpFactor*float64(warmUp)/opTime))))
			o.Prefault, o.Trim = c.allocates(), true
		}
		orders[i] = o
	}
	return orders
}

// peersOf returns the benchmarks that get the same counts as c, which are those of like cost. An
// operation's cost may depend on the count, and noise must not give one of two equals longer batches
// in every build. A group ends only at a gap, so that no two close ones are parted.
func peersOf(c cost, byCost []cost) []cost {
	const gap = 1.6
	start := 0
	for end := 1; end < len(byCost); end++ {
		switch {
		case byCost[end].opTime() <= gap*min(byCost[end-1].opTime(), 2*byCost[start].opTime()):
		case byCost[end].opTime() > c.opTime():
			return byCost[start:end]
		default:
			start = end
		}
	}
	return byCost[start:]
}

// sharedWindow returns through how many inputs all the variants make whole passes,
// so that all do the same work. That is all of them, unless the slowest would take
// too long. If fewer would let the branch predictor learn them for the fastest, it is
// still all, and the slow ones get through a different part in each build.
func sharedWindow(fastest, slowest cost, length time.Duration) int64 {
	const unlearnable = 2 * time.Millisecond
	fits := int64(float64(slowest.timed(length)) / slowest.opTime())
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
const methodBias = 0.08

// soundMethod returns the most precise method that is sound for a table, and says why it is no better one.
func soundMethod(t *table, maxMemory int64) (name record.Method, why string) {
	some := func(is func(*contender) bool) bool { return slices.ContainsFunc(t.inNextBuild(), is) }
	var memory uint64
	for _, c := range t.inNextBuild() {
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
	case some(func(c *contender) bool { return c.waiting.matters() }):
		return record.Solo, "a benchmark waits, or works on other threads"
	case !worker.HasCPUClock():
		return record.Solo, "this system has no precise CPU clock"
	}
	return record.Turns, ""
}

var methods = map[record.Method]method{record.Turns: turns{}, record.Solo: solo{}, record.Launched: solo{apart: true}}
