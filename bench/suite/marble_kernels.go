package suite

import (
	"math"
	"slices"

	"example.com/hotpath/bench"
	"example.com/hotpath/impl/marble/board"
	"example.com/hotpath/impl/marble/roll"
	"example.com/hotpath/impl/marble/visited"
	"example.com/hotpath/impl/variant"
	"example.com/hotpath/internal/gen/marblegen"
)

func marbleVisited() bench.Comparison[*marbleTrace, []board.State] {
	tenTilts, solvable := traceSized(marblegen.TenTilts), traceSized(marblegen.Solvable)
	return bench.Comparison[*marbleTrace, []board.State]{
		About:    "reset the set of (red, blue) states, then add all that one search did",
		Variants: adaptReplays(visited.Variants(), replayAdds),
		Workloads: []bench.Workload[*marbleTrace]{
			bench.Pool("mixed", traceAll(mixedBoards)),
			bench.Pool("hard", traceAll(hardBoards)),
			// The counts fall as nested4d's reset grows with the side's fourth power.
			bench.Sizes(tenTilts, 8).Named("tentilts").Count(1024),
			bench.Sizes(tenTilts, 16).Named("tentilts").Count(256),
			bench.Sizes(tenTilts, 32).Named("tentilts").Count(32),
			bench.Sizes(tenTilts, 64).Named("tentilts").Count(4),
			bench.Sizes(tenTilts, 128).Named("tentilts").Count(1).FullOnly(),
			bench.Sizes(solvable, 32).Named("solvable").Count(16).FullOnly(),
			bench.Sizes(solvable, 64).Named("solvable").Count(4).FullOnly(),
			bench.Sizes(solvable, 128).Named("solvable").Count(1).FullOnly(),
		},
		Show: (*marbleTrace).show,
	}
}

func marbleRoll() bench.Comparison[*marbleTrace, []roll.Outcomes] {
	return bench.Comparison[*marbleTrace, []roll.Outcomes]{
		About:    "load a board, then make all the tilts that one search did",
		Variants: adaptReplays(roll.Variants(), replayTilts),
		Workloads: []bench.Workload[*marbleTrace]{
			bench.Pool("mixed", traceAll(mixedBoards)),
			bench.Pool("hard", traceAll(hardBoards)),
			bench.Sizes(traceSized(marblegen.TenTilts), 16, 32, 64, 128, 256).Named("tentilts").Count(256).FullOnly(),
		},
		Show: (*marbleTrace).show,
	}
}

// A marbleReplay asks of a kernel what a search did, and returns its results in
// the space of out.
type marbleReplay[Kernel, Result any] func(k Kernel, memory *board.Memory, trace *marbleTrace, out []Result) ([]Result, error)

// replayAdds returns the states that were new.
func replayAdds(set visited.Set, memory *board.Memory, trace *marbleTrace, fresh []board.State) ([]board.State, error) {
	if err := set.Reset(trace.problem.Rows, trace.problem.Cols, memory); err != nil {
		return nil, err
	}
	for _, batch := range trace.added {
		fresh = slices.Grow(fresh, len(batch))
		n, err := set.Add(fresh[len(fresh):][:len(batch)], batch)
		if err != nil {
			return nil, err
		}
		fresh = fresh[:len(fresh)+n]
	}
	return fresh, nil
}

func replayTilts(roller roll.Roller, memory *board.Memory, trace *marbleTrace, outcomes []roll.Outcomes) ([]roll.Outcomes, error) {
	p := trace.problem
	if err := roller.Load(board.Grid{Rows: p.Rows, Cols: p.Cols, Cells: p.Cells}, memory); err != nil {
		return nil, err
	}
	outcomes = slices.Grow(outcomes, len(trace.tilted))[:len(trace.tilted)]
	for i, state := range trace.tilted {
		roller.Tilt(state, &outcomes[i])
	}
	return outcomes, nil
}

func adaptReplays[Kernel, Result any](
	kernels []variant.Variant[Kernel], replay marbleReplay[Kernel, Result],
) []bench.Variant[*marbleTrace, []Result] {
	adapted := adapt(kernels, func(k Kernel) func(*marbleTrace) []Result {
		// Decline holds each trace to the budget. Buffers kept from the others
		// must not end a run that it has admitted.
		memory := board.NewMemory(variant.Options{MaxMemory: math.MaxInt64})
		var out []Result
		return func(trace *marbleTrace) []Result {
			var err error
			if out, err = replay(k, memory, trace, out[:0]); err != nil {
				panic(err)
			}
			return out
		}
	})
	for i, k := range kernels {
		adapted[i].Decline = func(trace *marbleTrace) error {
			defer func() { _ = recover() }() // the check meets the panic again, and shows the case
			_, err := replay(k.New(options()), board.NewMemory(options()), trace, nil)
			return err
		}
	}
	return adapted
}
