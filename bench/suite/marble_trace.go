package suite

import (
	"math/rand/v2"
	"slices"

	"example.com/hotpath/impl/marble"
	"example.com/hotpath/impl/marble/board"
	"example.com/hotpath/impl/marble/roll"
	"example.com/hotpath/impl/marble/visited"
	"example.com/hotpath/impl/variant"
)

// A marbleTrace is what a breadth-first search of a board asked of its kernels.
type marbleTrace struct {
	problem *marble.Problem
	added   [][]board.State // to the visited set, call by call
	tilted  []board.State
}

func (t *marbleTrace) show() string { return showBoard(t.problem) }

func traceSearch(p *marble.Problem) *marbleTrace {
	trace := &marbleTrace{problem: p}
	openHash, err := variant.Find(visited.Variants(), "openhash") // the set that suits any size
	if err != nil {
		panic(err)
	}
	set := variant.Variant[visited.Set]{New: func(o variant.Options) visited.Set {
		return tracingSet{openHash.New(o), trace}
	}}
	roller := variant.Variant[roll.Roller]{New: func(o variant.Options) roll.Roller {
		return tracingRoller{roll.Variants()[0].New(o), trace}
	}}
	if _, err := marble.Compose(set, roller, variant.Options{}).Solve(p); err != nil {
		panic(err) // the workloads are well within the default budget
	}
	return trace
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
	s.trace.added = append(s.trace.added, slices.Clone(states))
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
