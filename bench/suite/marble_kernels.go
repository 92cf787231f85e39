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
	tenTilts := func(side, boards int) bench.Workload[*marbleTrace] {
		return bench.Sizes(traceSized(marblegen.TenTilts), side).Named("tentilts").About(aboutTenTilts).Count(boards)
	}
	solvable := func(side, boards int) bench.Workload[*marbleTrace] {
		return bench.Sizes(traceSized(marblegen.Solvable), side).Named("solvable").About(aboutSolvable).Count(boards).FullOnly()
	}
	return bench.Comparison[*marbleTrace, []board.State]{
		About:    "Reset the set of (red, blue) states, then add all that one search did",
		Pairs:    []bench.Pair{{Title: "4D array against bitset", Before: "nested4d", After: "bitset"}},
		Variants: adaptReplays(visited.Variants(), replayAdds),
		Workloads: append(judgeTraces(),
			// The counts fall as nested4d's reset grows with the side's fourth power.
			tenTilts(8, 4096), tenTilts(16, 512), tenTilts(32, 128), tenTilts(64, 32), tenTilts(128, 4).FullOnly(),
			solvable(32, 64), solvable(64, 4), solvable(128, 1),
		),
		Show: (*marbleTrace).show,
	}
}

func marbleRoll() bench.Comparison[*marbleTrace, []roll.Outcomes] {
	tenTilts := bench.Sizes(traceSized(marblegen.TenTilts), 16, 32, 64, 128, 256)
	return bench.Comparison[*marbleTrace, []roll.Outcomes]{
		About:     "Load a board, then make all the tilts that one search did",
		Variants:  adaptReplays(roll.Variants(), replayTilts),
		Workloads: append(judgeTraces(), tenTilts.Named("tentilts").About(aboutTenTilts).Count(256).FullOnly()),
		Show:      (*marbleTrace).show,
	}
}

func judgeTraces() []bench.Workload[*marbleTrace] {
	return []bench.Workload[*marbleTrace]{
		bench.Pool("mixed", traceAll(mixedBoards(mixedSearches))).About("searches of " + aboutMixed),
		bench.Pool("hard", traceAll(hardBoards(hardSearches))).About("searches of " + aboutHard),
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
	fresh = slices.Grow(fresh, len(trace.added))
	rest := trace.added
	for _, size := range trace.batches {
		n, err := set.Add(fresh[len(fresh):][:size], rest[:size])
		if err != nil {
			return nil, err
		}
		fresh, rest = fresh[:len(fresh)+n], rest[size:]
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
			if trace.mostBytes() <= options().Budget() {
				return nil
			}
			defer func() { _ = recover() }() // the check meets the panic again, and shows the case
			_, err := replay(k.New(options()), board.NewMemory(options()), trace, nil)
			return err
		}
	}
	return adapted
}
