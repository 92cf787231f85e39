package run

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"math"
	"os"
	"slices"
	"time"

	"example.com/hotpath/bench/internal/harness/worker"
	"example.com/hotpath/bench/internal/record"
)

// exactCollections has the collector stop the world. What it finds live is then just
// that, and not what was allocated meanwhile too.
func exactCollections() string { return "GODEBUG=" + os.Getenv("GODEBUG") + ",gcstoptheworld=1" }

// measureMemory adds the peak heap and the retained bytes to a table's last build. They
// come from processes of their own, so that taking them changes no time.
func (b *builder) measureMemory(ctx context.Context, p *pool, t *table) (err error) {
	if !b.schedule.wantsMemory(t) {
		return nil
	}
	started := b.schedule.clock.now()
	defer func() { b.schedule.onMemory += b.schedule.clock.now() - started }()
	// Exact collections can deadlock the runtime, so a failure here is not held against the benchmark.
	for range 2 {
		if err = b.tryMemory(ctx, p, t); !errors.As(err, new(*failureError)) {
			return err
		}
		if p.close(); !b.schedule.clock.hasTimeFor(0) {
			return nil
		}
	}
	t.noMemory = true
	b.notes.warnOfError("the memory of "+t.name()+" was not measured", err, "see whether it passes go test with GODEBUG=gcstoptheworld=1")
	return nil
}

func (b *builder) tryMemory(ctx context.Context, p *pool, t *table) error {
	entries := b.entries(t, t.contenders, leastLength)
	for _, e := range entries {
		e.order.Ops = cmp.Or(e.cost.fixedOps, int64(math.Ceil(float64(leastLength)/e.surveyed.opTime())))
		if e.library != nil && e.cost.bytes == 0 { // or its leak would count towards the others' peaks
			e.key.slot = sharedSlot
		}
	}
	groups := byProcess(entries)
	atOnce := len(groups)
	if t.Method != record.Turns {
		atOnce = 1
	}
	for chunk := range slices.Chunk(groups, atOnce) {
		if err := inParallel(chunk, func(same []*entry) error { return takeMemory(ctx, p, same) }); err != nil {
			return err
		}
		// What one benchmark has leaked would count towards the next one's peak.
		if t.apart != "" || slices.ContainsFunc(entries, func(e *entry) bool { return e.memory[record.Retained] > 0 }) {
			p.close()
		}
	}
	for _, e := range entries {
		maps.Copy(e.series.Builds[t.builds()-1].Values, e.memory)
	}
	return nil
}

func takeMemory(ctx context.Context, p *pool, same []*entry) error {
	if err := p.enter(ctx, same...); err != nil {
		return err
	}
	for _, e := range same {
		peak, err := e.peakHeap(e.order.Ops)
		if err != nil {
			return err
		}
		retained, ops, err := e.retained()
		if err == nil && retained == 0 && ops > 0 { // a cache has filled meanwhile
			peak, err = e.peakHeap(ops)
		}
		if err != nil {
			return err
		}
		e.memory = map[record.Unit]float64{record.PeakHeap: peak, record.Retained: retained}
	}
	return same[0].leave()
}

func (e *entry) untimed(purpose worker.Purpose, ops int64) (worker.Batch, error) {
	e.process.running, e.process.patience = e.name, patienceFor(e.cost.perCall+e.cost.collection+time.Duration(float64(ops)*e.cost.opTime()))
	return e.process.run(worker.Order{Purpose: purpose, Ops: ops, Variant: e.order.Variant, First: e.order.First, Window: e.order.Window})
}

// peakHeap returns the most that the heap would hold in a long run. Garbage
// fills it to the collector's goal, even where this batch was too short for that.
func (e *entry) peakHeap(ops int64) (float64, error) {
	b, err := e.untimed(worker.PeakHeap, ops)
	peak := float64(b.Peak)
	if e.cost.allocs > 0.01 { // or the bytes are those of set-up
		peak = max(peak, min(float64(b.Goal), peak+e.cost.bytes/e.cost.opTime()*float64(goTestLength)))
	}
	return peak, err
}

// retained returns the bytes that stay live for each operation. A leak grows with the
// count for as long as one cares to look, while a cache or a pool levels off. So the
// count is raised until the growth ends, or for about as long as go test runs. If the heap
// levelled off only after some growth, levelledAt is a count at which it has.
func (e *entry) retained() (bytes float64, levelledAt int64, err error) {
	const step = 4
	// In bytes. The runtime's own can reach the second, but not in exact proportion to the count.
	const least, runtimes, plenty = 256, 64 << 10, 256 << 20
	if e.cost.bytes == 0 || e.cost.fixedOps > 0 {
		return 0, 0, nil
	}
	// To show, a leak needs some hundreds of operations, and one that a b.N function holds needs a collection.
	ops := max(e.order.Ops, int64(min(max(256, 2<<20/e.cost.bytes), float64(25*time.Millisecond)/e.cost.opTime())))
	before, keptPace, stalled := 0.0, 0, 0
	for ; ; ops *= step {
		b, err := e.untimed(worker.Retention, ops)
		if err == nil && e.cost.usesN && b.Held < least { // the last collection may have come just after the function returned
			ops += ops/16 + 1
			b, err = e.untimed(worker.Retention, ops)
		}
		// One operation's own data may have been live at the last collection.
		growth := max(float64(b.Retained), float64(b.Held)-2*e.cost.bytes)
		if growth > runtimes {
			levelledAt = ops
		}
		switch factor := growth / before; {
		case before == 0:
		case math.Abs(factor-step) < 0.5 || growth > runtimes && factor > 2.5: // slices and maps grow in leaps
			keptPace, stalled = keptPace+1, 0
		case math.Abs(growth-before) < runtimes:
			keptPace, stalled = 0, stalled+1
		default: // a cache has filled, and a leak may yet lie beside it
			keptPace = 0
		}
		atTheEnd := b.Whole.Net() > goTestLength/step || step*growth > plenty || step*ops > mostOps
		switch {
		case atTheEnd && keptPace >= 2:
			return growth / float64(ops), 0, err
		case err != nil || growth < least || stalled == 2 || atTheEnd && keptPace == 0 && before > 0:
			return 0, levelledAt, err
		}
		before = growth
	}
}

// memoryDiffers reports whether the first build found a difference that more builds should confirm.
func (t *table) memoryDiffers() bool {
	const least = 1 << 20 // the heap moves by that with the moment of a collection
	var peaks []float64
	for _, c := range t.contenders {
		values := c.series.Builds[0].Values
		if values[record.Retained] > 0 {
			return true
		}
		peaks = append(peaks, values[record.PeakHeap])
	}
	return slices.Max(peaks) > slices.Min(peaks)+least
}
