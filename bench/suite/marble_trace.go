package suite

import (
	"math/rand/v2"
	"slices"
	"sync"

	"example.com/hotpath/impl/marble"
	"example.com/hotpath/impl/marble/board"
	"example.com/hotpath/impl/marble/roll"
	"example.com/hotpath/impl/marble/visited"
	"example.com/hotpath/impl/variant"
)

// A marbleTrace is what a breadth-first search of a board asked of its kernels.
type marbleTrace struct {
	problem *marble.Problem
	added   []board.State // to the visited set
	batches []int         // how many of them in each call
	tilted  []board.State
}

func (t *marbleTrace) show() string { return showBoard(t.problem) }

// mostBytes is well over what any kernel needs to replay t, so that only a tight budget
// calls for a trial. The arrays grow with the pairs of cells, and the hash tables with
// the states, from a few KiB.
func (t *marbleTrace) mostBytes() int64 {
	cells := int64(len(t.problem.Cells))
	return 16*cells*cells + 128*int64(len(t.added)) + 64<<10
}

// A marbleTracer is a solver whose kernels write down their calls.
type marbleTracer struct {
	solver marble.Solver
	calls  marbleTrace
}

// marbleTracers reuses solvers, as new buffers would triple the cost of a trace.
var marbleTracers = sync.Pool{New: func() any {
	t := new(marbleTracer)
	openHash, err := variant.Find(visited.Variants(), "openhash") // the set that suits any size
	if err != nil {
		panic(err)
	}
	set := variant.Variant[visited.Set]{New: func(o variant.Options) visited.Set {
		return tracingSet{openHash.New(o), &t.calls}
	}}
	roller := variant.Variant[roll.Roller]{New: func(o variant.Options) roll.Roller {
		return tracingRoller{roll.Variants()[0].New(o), &t.calls}
	}}
	t.solver = marble.Compose(set, roller, variant.Options{})
	return t
}}

func traceSearch(p *marble.Problem) *marbleTrace {
	tracer := marbleTracers.Get().(*marbleTracer)
	defer marbleTracers.Put(tracer)
	calls := &tracer.calls
	calls.added, calls.batches, calls.tilted = calls.added[:0], calls.batches[:0], calls.tilted[:0]
	if _, err := tracer.solver.Solve(p); err != nil {
		panic(err) // the workloads are well within the default budget
	}
	return &marbleTrace{p, slices.Clone(calls.added), slices.Clone(calls.batches), slices.Clone(calls.tilted)}
}

func traceAll(boards func(*rand.Rand) []*marble.Problem) func(*rand.Rand) []*marbleTrace {
	return func(r *rand.Rand) []*marbleTrace {
		var traces []*marbleTrace
		for _, p := range boards(r) {
			traces = append(traces, traceSearch(p))
		}
		return traces
	}
}

func traceSized(draw func(*rand.Rand, int) *marble.Problem) func(*rand.Rand, int) *marbleTrace {
	return func(r *rand.Rand, side int) *marbleTrace { return traceSearch(draw(r, side)) }
}

type tracingSet struct {
	visited.Set
	trace *marbleTrace
}

func (s tracingSet) Add(fresh, states []board.State) (int, error) {
	s.trace.added, s.trace.batches = append(s.trace.added, states...), append(s.trace.batches, len(states))
	return s.Set.Add(fresh, states)
}

type tracingRoller struct {
	roll.Roller
	trace *marbleTrace
}

func (r tracingRoller) Tilt(from board.State, to *roll.Outcomes) {
	r.trace.tilted = append(r.trace.tilted, from)
	r.Roller.Tilt(from, to)
}
