package marble

import (
	"example.com/hotpath/impl/internal/budget"
	"example.com/hotpath/impl/marble/board"
	"example.com/hotpath/impl/marble/roll"
	"example.com/hotpath/impl/marble/visited"
	"example.com/hotpath/impl/variant"
)

// Solvers lists the whole solvers, the baseline first.
func Solvers() []variant.Variant[Solver] {
	return []variant.Variant[Solver]{
		solver("baseline", "breadth-first, with nested4d and stepwise", composed("nested4d", "stepwise")),
		solver("plain", "breadth-first, with bitset and stepwise", composed("bitset", "stepwise")),
		solver("hashed", "breadth-first, with openhash and table, for boards too large for a bitset", composed("openhash", "table")),
		solver("astar", "A*, bounded by how far each marble is from the hole on its own", newAStar),
		solver("twoway", "astar, but from both ends where red needs blue's help to reach the hole", newTwoWay),
		solver("corridors", "pairs of corridors in a bitmap, with all the states that share the red one tilted at once", newCorridors),
		solver("bitboard", "the board in one word, a bit scan for each roll, and tilts that alternate axes", newBitboard),
		solver("simd", "all stops at once in AVX2, then a search with no branch to mispredict", newSIMD),
		solver("lanes", "many sequences of tilts at once in AVX2 or AVX-512, with no visited set", newLanes),
		solver("tuned", "the fastest of these searches for the board's size and the judge", newTuned),
	}
}

// Compose returns the breadth-first solver with any visited set and roller.
func Compose(seen variant.Variant[visited.Set], roller variant.Variant[roll.Roller], options variant.Options) Solver {
	return budget.Keep(options, newBreadthFirst(seen, roller))
}

// A builder makes a solver that claims its buffers in memory.
type builder func(options variant.Options, memory *board.Memory) Solver

func solver(name, idea string, build builder) variant.Variant[Solver] {
	return variant.Variant[Solver]{
		Name: name, Idea: idea,
		New: func(options variant.Options) Solver { return budget.Keep(options, build) },
	}
}

func composed(set, roller string) builder {
	return newBreadthFirst(named(visited.Variants(), set), named(roll.Variants(), roller))
}

func named[T any](variants []variant.Variant[T], name string) variant.Variant[T] {
	v, err := variant.Find(variants, name)
	if err != nil {
		panic(err) // the names are written in this package
	}
	return v
}
