package run

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"example.com/hotpath/bench/internal/harness/worker"
	"example.com/hotpath/bench/internal/machine/canary"
	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/stats"
	"example.com/hotpath/bench/internal/toolchain"
)

func seeded() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

// costing returns the cost of an operation that takes ns and allocates objects of 64 bytes.
func costing(ns, objects float64) cost {
	return cost{ns: ns, bytes: 64 * objects, allocs: objects, memory: 8 << 20, cycle: 4 << 20, collection: 200 * time.Microsecond}
}

func tableOf(costs ...cost) *table {
	t := &table{comparison: &comparison{}, procs: 1}
	for _, c := range costs {
		t.contenders = append(t.contenders, &contender{benchmark: &benchmark{}, cost: c})
	}
	return t
}

func TestBenchmarksThatCostAlikeGetTheSameCounts(t *testing.T) {
	orders := planBatches([]cost{costing(100, 0), costing(10_000, 0), costing(140, 0)}, 40*time.Millisecond, seeded())
	if orders[0] != orders[2] || math.Abs(float64(orders[1].Ops)-4000) > 800 || orders[1].WarmUp == 0 {
		t.Errorf("orders = %+v", orders)
	}
}

func TestEveryVariantMakesWholePassesThroughTheSameInputs(t *testing.T) {
	for _, tt := range []struct {
		fast, slow float64
		window     int64
	}{
		{100, 1000, 1000},      // all fit
		{100_000, 1e6, 40},     // few fit, and they are too long to learn
		{100, 1_000_000, 1000}, // few fit, but the predictor would learn them
	} {
		fast, slow := costing(tt.fast, 0), costing(tt.slow, 0)
		fast.inputs, slow.inputs = 1000, 1000
		o := planBatches([]cost{fast, slow}, 40*time.Millisecond, seeded())
		if o[0].Window != tt.window || o[0].Ops%tt.window != 0 || o[1].First != o[0].First || o[1].Window != tt.window {
			t.Errorf("%+v: orders = %+v", tt, o)
		}
	}
}

func TestABatchHoldsManyCollections(t *testing.T) {
	withHeap := func(objects float64, collection time.Duration) cost {
		c := costing(1000, objects)
		c.usesN, c.cycle, c.collection = true, 24<<20, collection
		return c
	}
	for name, tt := range map[string]struct {
		cost cost
		want time.Duration
	}{
		"a large heap":                {withHeap(10, 20*time.Millisecond), 240 * time.Millisecond},
		"no longer than go test":      {withHeap(10, 300*time.Millisecond), time.Second},
		"a large heap, no garbage":    {withHeap(0, 20*time.Millisecond), time.Microsecond},
		"collections cost too little": {withHeap(1, time.Millisecond), time.Microsecond},
	} {
		if got := tt.cost.timed(0); got != tt.want {
			t.Errorf("%s: %v, want %v", name, got, tt.want)
		}
	}
}

func TestSlowSetUpIsNotRepeatedForAWarmUp(t *testing.T) {
	c := costing(1000, 1)
	c.usesN, c.perCall = true, 2*time.Second
	if o := planBatches([]cost{c}, 40*time.Millisecond, seeded())[0]; o.WarmUp != 0 || o.Prefault {
		t.Errorf("order = %+v", o)
	}
}

func TestPeersWarmUpAlike(t *testing.T) {
	under, over := costing(1000, 0), costing(1000, 0)
	under.perCall, over.perCall = 39*time.Millisecond, 41*time.Millisecond
	if o := planBatches([]cost{under, over}, 40*time.Millisecond, seeded()); o[0] != o[1] {
		t.Errorf("orders = %+v", o)
	}
}

func TestEachTableGetsASoundMethod(t *testing.T) {
	for name, tt := range map[string]struct {
		change func(*table, *contender)
		want   record.Method
	}{
		"plain code":                     {func(*table, *contender) {}, record.Turns},
		"waited once":                    {func(_ *table, c *contender) { c.waiting = waiting{1, time.Second, time.Second} }, record.Turns},
		"waited a little in many builds": {func(_ *table, c *contender) { c.waiting = waiting{2, 4 * time.Millisecond, 2 * time.Second} }, record.Turns},
		"waits":                          {func(_ *table, c *contender) { c.waiting = waiting{2, 4 * time.Millisecond, 80 * time.Millisecond} }, record.Solo},
		"several cores":                  {func(t *table, _ *contender) { t.procs = 2 }, record.Solo},
		"metrics":                        {func(_ *table, c *contender) { c.metrics = map[record.Unit]float64{record.Time: 5} }, record.Solo},
		"too large":                      {func(_ *table, c *contender) { c.cost.memory = 1 << 30 }, record.Launched},
	} {
		table := tableOf(costing(1000, 10), costing(300, 0))
		tt.change(table, table.contenders[1])
		if got, _ := soundMethod(table, 1<<30); got != tt.want && worker.HasCPUClock() {
			t.Errorf("%s: measured by %s, want %s", name, got, tt.want)
		}
	}
}

func TestOnlyLikeCodeIsPausedWithinAUsualBatch(t *testing.T) {
	for objects, paused := range map[float64]bool{0: false, 10: true, 12: true, 100: false} {
		entries := []*entry{{contender: &contender{cost: costing(1000, 10)}}, {contender: &contender{cost: costing(1000, objects)}}}
		if turn := turnFor(entries); turn < usualLength != paused {
			t.Errorf("10 objects an operation against %v: turns of %v", objects, turn)
		}
	}
}

func TestTurnsCountWaitingAndLeaveOutTheRest(t *testing.T) {
	const ms = time.Millisecond
	for name, tt := range map[string]struct {
		busy, queued time.Duration
		blocks       int64
		waits        int
	}{
		"ran throughout":      {100 * ms, 0, 8, 0},
		"others had the core": {50 * ms, 50 * ms, 9, 0},
		"the host had it":     {50 * ms, 0, 8, 0},
		"slept a little":      {90 * ms, 0, 9, 1},
		"slept much":          {50 * ms, 0, 9, 2},
		"slept under load":    {ms, 95 * ms, 9, 2},
		"slept in its pauses": {ms, 0, 8, 2},
	} {
		timing := worker.Timing{Wall: 200 * ms, Busy: tt.busy, Blocks: tt.blocks}
		e := &entry{contender: &contender{}, ran: 100 * ms, pauses: 8, batch: worker.Batch{Timing: timing, Whole: timing, Queued: tt.queued}}
		if e.discountPauses(); e.waiting.batches != tt.waits || e.batch.Net() != tt.busy || e.batch.Stolen != tt.queued {
			t.Errorf("%s: waits = %d, timing = %+v", name, e.waiting.batches, e.batch.Timing)
		}
	}
}

func TestALongBatchContradictsTheBuildsOnlyBeyondWhatANeighbourExplains(t *testing.T) {
	for name, tt := range map[string]struct {
		disturbed float64 // the builds; the long batch was not
		ns        time.Duration
		bytes     uint64
		want      bool
	}{
		"agrees":                 {0, 105, 64, false},
		"a cache has warmed":     {0, 30, 64, true},
		"a rare cost":            {0, 150, 64, true},
		"the neighbour has left": {1, 55, 64, false},
		"a pool has filled":      {0, 100, 10, true},
	} {
		c := &contender{benchmark: &benchmark{}}
		for _, ns := range []int64{95, 100, 110} {
			sample := record.Sample{Slices: record.Slices{Ops: []int64{1}, NS: []int64{ns}}, Values: map[record.Unit]float64{record.Bytes: 64}, Disturbed: tt.disturbed}
			c.series.Builds = append(c.series.Builds, sample)
		}
		e := &entry{contender: c, readings: []canary.Reading{0}, batch: worker.Batch{Ops: 1, Timing: worker.Timing{Wall: tt.ns}, Counts: worker.Counts{Bytes: tt.bytes}}}
		if got := e.contradictsBuilds(); got != tt.want {
			t.Errorf("%s: got %t", name, got)
		}
	}
}

func TestMidpoints(t *testing.T) {
	sizes := []int{10, 40, 160, 170, 640}
	for want, crossover := range map[[2]int]stats.Crossover{{20}: {UpTo: 10, From: 40}, {}: {UpTo: 160, From: 170}, {20, 330}: {UpTo: 10, From: 640}} {
		var got [2]int
		copy(got[:], midpoints(sizes, []stats.Crossover{crossover}))
		if got != want {
			t.Errorf("%+v: got %v, want %v", crossover, got, want)
		}
	}
}

func TestATableNeverGoesBackToAMorePreciseMethod(t *testing.T) {
	measured := twins(time.Microsecond)
	measured.Method, measured.contenders[0].series.Builds = record.Solo, make([]record.Sample, 20)
	if b := (&builder{config: &Config{MaxMemory: 1 << 30}}); b.chooseMethod(measured) || measured.builds() != 20 {
		t.Errorf("it is now measured by %s, with %d builds", measured.Method, measured.builds())
	}
}

func TestAHangIsAFailureEvenIfTheBudgetEndsIt(t *testing.T) {
	side := &toolchain.Side{Name: record.Head}
	for waited, want := range map[time.Duration]int{time.Second: 0, time.Minute: 1} {
		measured, n := twins(time.Microsecond), &notes{config: &Config{}, sides: []*toolchain.Side{side}}
		head := measured.contenders[1]
		head.pkg = &toolchain.Package{Side: side}
		over := &clock{now: func() time.Duration { return 2 }, deadline: 1}
		b := &builder{notes: n, schedule: &schedule{clock: over}}
		err := b.recover(t.Context(), measured, &failureError{site: head.site, cause: record.CauseOverBudget, waited: waited})
		if err != nil || len(n.failures) != want {
			t.Errorf("after %v: %d failures, want %d (%v)", waited, len(n.failures), want, err)
		}
	}
}
