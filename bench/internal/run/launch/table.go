package launch

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"gonum.org/v1/gonum/stat"

	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/run/job"
)

// A table is the leaves that take turns on one workload.
type table struct {
	workload string
	entries  []*entry // the baseline first, and its control last once the job is made
	declined []record.Declined
}

// An entry is a leaf as one series of a table.
type entry struct {
	impl    string
	leaf    *leaf
	results []result // of this build's launches
}

const (
	mostRounds   = 6
	loneRounds   = 2 // with no rival there is no verdict to support
	buildAllowed = 600 * time.Millisecond
)

// shareCount gives rivals of like speed one count of operations, because an
// operation's cost may depend on it: a map grows, a pool of inputs is covered.
func (t *table) shareCount() {
	if len(t.entries) == 0 {
		return
	}
	ops := t.entries[0].leaf.ops
	alike := slices.DeleteFunc(slices.Clone(t.entries), func(e *entry) bool { return e.leaf.ops > 4*ops || 4*e.leaf.ops < ops })
	for _, e := range alike {
		ops = max(ops, e.leaf.ops)
	}
	for _, e := range alike {
		e.leaf.resize(ops)
	}
}

func (t *table) roundCost() (cost time.Duration) {
	for _, e := range t.entries {
		cost += e.leaf.cost
	}
	return cost
}

// rounds returns how often each entry is launched in one build.
func (t *table) rounds(effort float64) int {
	most := mostRounds
	if len(t.entries) == 1 {
		most = loneRounds
	}
	return max(1, int(math.Round(effort*min(float64(most), float64(buildAllowed)/float64(t.roundCost())))))
}

// measure adds one build's samples to the series, which match the entries.
func (t *table) measure(ctx context.Context, series []*record.Series, build int, effort float64, turns *rota) error {
	taken := make([]record.Slices, len(t.entries))
	stolenKnown := true
	for range t.rounds(effort) {
		for _, i := range turns.next() {
			e := t.entries[i]
			r, _, err := e.leaf.run(ctx, request{build: build, ops: e.leaf.ops, repeats: e.leaf.repeats})
			if errors.Is(err, errNoResult) {
				return job.Failed(err)
			} else if err != nil {
				return err
			}
			stolen, known := r.stolen()
			stolenKnown = stolenKnown && known
			taken[i].Ops = append(taken[i].Ops, r.ops)
			taken[i].NS = append(taken[i].NS, r.ns())
			taken[i].Stolen = append(taken[i].Stolen, stolen)
			e.results = append(e.results, r)
		}
	}
	for i, s := range series {
		if !stolenKnown {
			taken[i].Stolen = nil // to correct only some would favour them
		}
		s.Builds = append(s.Builds, record.Sample{Slices: taken[i], Values: t.entries[i].summarize()})
		t.entries[i].results = nil
	}
	return nil
}

// summarize returns the figures of a build other than its times.
func (e *entry) summarize() map[record.Unit]float64 {
	// Every launch does the same work, but in some the runtime adds an allocation
	// of its own, which a mean would charge to the benchmark.
	median := func(of func(result) float64) float64 {
		var values []float64
		for _, r := range e.results {
			values = append(values, of(r))
		}
		slices.Sort(values)
		return values[(len(values)-1)/2]
	}
	figures := map[record.Unit]float64{record.Bytes: median(result.bytesPerOp), record.Allocs: median(result.allocsPerOp)}

	metrics := map[string][]float64{}
	for _, r := range e.results {
		for unit, value := range r.values {
			if isCustom(unit) {
				metrics[unit] = append(metrics[unit], value)
			}
		}
	}
	for unit, values := range metrics {
		figures[record.Unit(unit)] = stat.Mean(values, nil)
	}
	return figures
}

// A rota deals the order of each round. It rotates a shuffled order until
// everyone has had every place, and then shuffles again.
type rota struct {
	random *rand.Rand
	order  []int
	dealt  int
}

func newRota(random *rand.Rand, entries int) *rota {
	return &rota{random: random, order: make([]int, entries)}
}

func (r *rota) next() []int {
	shift := r.dealt % len(r.order)
	if shift == 0 {
		r.order = r.random.Perm(len(r.order))
	}
	r.dealt++
	return slices.Concat(r.order[shift:], r.order[:shift])
}
