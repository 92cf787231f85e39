package harness

import (
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"time"

	"example.com/hotpath/bench/internal/harness/wire"
)

// Rounds measures the subjects by the plan: in each round a slice of each, in
// balanced random order, so that whatever drifts on the machine meets them all.
func Rounds(subjects []Subject, plan *wire.Rounds, r *rand.Rand) []wire.Slices {
	samples := make([]wire.Slices, len(subjects))
	positions := make([]int, len(subjects))
	for i := range subjects {
		samples[i] = newSlices(plan.Series[i].Slices)
		// Apart, so that none finds the cache and the branch predictor primed by
		// another that has just run the same inputs.
		positions[i] = i * plan.Window / len(subjects)
	}
	order := schedule(len(subjects), plan.Count, r)
	stagger := r.IntN(plan.Count)

	allocates := slices.ContainsFunc(plan.Series, func(s wire.SeriesPlan) bool { return s.BytesPerOp > 0 })
	cycle := math.Inf(1)
	if allocates {
		cycle = ageHeap(r)
	}
	for _, i := range r.Perm(len(subjects)) {
		Steady(subjects[i], plan.Series[i].WarmUp)
	}
	// Left alone, the collector's background work would fall on whichever variant
	// the scheduler interrupts. So it gets turns of its own, to be billed later.
	var background time.Duration
	yield := func() {
		if allocates {
			background += timeWork(runtime.Gosched).net()
		}
	}
	yield()
	background = 0
	for round, turns := range order {
		for _, i := range turns {
			series, subject := plan.Series[i], subjects[i]
			// A variant with fewer slices than there are rounds sits some out.
			slice := (round*series.Slices + stagger) / plan.Count
			if slice == ((round+1)*series.Slices+stagger)/plan.Count {
				continue
			}
			ops := share(series.Ops, slice, series.Slices)

			// The lead-in wins back the caches from the previous variant. It runs
			// the inputs just before the slice's, as a steady run would have.
			subject.seek(positions[i] + plan.Window - series.LeadIn%plan.Window)
			Steady(subject, series.LeadIn)
			if !paysItsOwnWay(series, cycle) {
				yield()
			}
			recordSlice(samples[i], slice, subject, ops)
			yield()
			positions[i] += ops
		}
	}
	bill(samples, plan, background, cycle)
	return samples
}

// paysItsOwnWay reports whether a lead-in allocates a whole cycle of the collector.
// The slice is then a piece of a steady run, which takes over as much of the
// collector's work as it leaves, and a bill would only add the cost of taking turns.
func paysItsOwnWay(series wire.SeriesPlan, cycle float64) bool {
	return series.BytesPerOp*float64(series.LeadIn) >= cycle
}

// bill adds the collector's background time to the slices, in proportion to the
// bytes that each allocated. The share of the lead-ins is nobody's.
func bill(samples []wire.Slices, plan *wire.Rounds, background time.Duration, cycle float64) {
	bytes := 0.0
	for _, series := range plan.Series {
		bytes += series.BytesPerOp * float64(series.Ops+series.LeadIn*series.Slices)
	}
	if bytes == 0 {
		return
	}
	for i, series := range plan.Series {
		if paysItsOwnWay(series, cycle) {
			continue
		}
		for slice, ops := range samples[i].Ops {
			samples[i].NS[slice] += int64(float64(background) * series.BytesPerOp * float64(ops) / bytes)
		}
	}
}

// garbage keeps the compiler from putting ageHeap's blocks on the stack.
var garbage []byte

// ageHeap makes a young heap like that of a program in full swing: its pages have
// been touched, and the next collection is a random way off. It returns the bytes
// from one collection to the next.
func ageHeap(r *rand.Rand) (cycle float64) {
	const block, page = 16 << 10, 4 << 10
	var heap runtime.MemStats
	runtime.ReadMemStats(&heap)
	cycle = float64(heap.NextGC) - float64(heap.HeapAlloc)
	// The bound is for GOGC=off, which puts the next collection out of reach.
	for range int(min(cycle, 256<<20) * (1 + r.Float64()) / block) {
		garbage = make([]byte, block)
		for i := 0; i < len(garbage); i += page {
			garbage[i] = 1
		}
	}
	return cycle
}

// share returns one of the nearly equal parts that add up to total.
func share(total, part, parts int) int {
	if part < total%parts {
		return total/parts + 1
	}
	return total / parts
}

// schedule returns the order of n subjects in each round. Every n rounds form a
// Williams square on shuffled labels: each subject takes each place once, and
// follows each other about equally often.
func schedule(n, rounds int, r *rand.Rand) [][]int {
	order := make([][]int, 0, rounds+n)
	for len(order) < rounds {
		labels := r.Perm(n)
		for _, row := range r.Perm(n) {
			turns := make([]int, n)
			for place := range turns {
				step := (place + 1) / 2 // 0, +1, -1, +2, -2, ...
				if place%2 == 0 {
					step = n - step
				}
				turns[place] = labels[(row+step)%n]
			}
			order = append(order, turns)
		}
	}
	return order[:rounds]
}
