package suite

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"example.com/hotpath/bench"
	"example.com/hotpath/impl/marble"
	"example.com/hotpath/impl/marble/roll"
	"example.com/hotpath/impl/marble/visited"
	"example.com/hotpath/impl/variant"
	"example.com/hotpath/internal/gen/marblegen"
)

type marbleSolver = variant.Variant[marble.Solver]

func marbleComparisons() []comparison {
	sets, rollers := visited.Variants(), roll.Variants()
	return []comparison{
		define("MarbleVisited", marbleVisited()),
		define("MarbleVisitedWhole", marbleWhole("MarbleVisited", sets,
			func(set variant.Variant[visited.Set], o variant.Options) marble.Solver {
				return marble.Compose(set, rollers[0], o)
			})),
		define("MarbleRoll", marbleRoll()),
		define("MarbleRollWhole", marbleWhole("MarbleRoll", rollers,
			func(roller variant.Variant[roll.Roller], o variant.Options) marble.Solver {
				return marble.Compose(sets[0], roller, o)
			})),
		define("MarbleSolve", marbleSolve()),
	}
}

func marbleSolve() bench.Comparison[*marble.Problem, marble.Answer] {
	return bench.Comparison[*marble.Problem, marble.Answer]{
		About:    "find the fewest tilts that drop the red marble alone",
		Variants: adaptSolvers[marble.Problem, marble.Answer](marble.Solvers(), nil),
		Workloads: []bench.Workload[*marble.Problem]{
			bench.Pool("mixed", mixedBoards),
			bench.Pool("hard", hardBoards),
			casesFile(marble.Parse),
			bench.Sizes(marblegen.Solvable, 32).Named("solvable").Count(64).FullOnly(),
			bench.Sizes(marblegen.Solvable, 64).Named("solvable").Count(16).FullOnly(),
			bench.Sizes(marblegen.Solvable, 128).Named("solvable").Count(4).FullOnly(),
			bench.Sizes(marblegen.Unsolvable, 32).Named("unsolvable").Count(16).FullOnly(),
			bench.Sizes(marblegen.Unsolvable, 64, 128).Named("unsolvable").Count(1).FullOnly(),
		},
		Show: showBoard,
	}
}

// marbleWhole compares the baseline solver with each of a kernel's variants in it.
func marbleWhole[T any](
	kernel string, parts []variant.Variant[T], compose func(variant.Variant[T], variant.Options) marble.Solver,
) bench.Comparison[*marble.Problem, marble.Answer] {
	var solvers []marbleSolver
	for _, part := range parts {
		solvers = append(solvers, marbleSolver{
			Name: part.Name, Idea: part.Idea,
			New: func(o variant.Options) marble.Solver { return compose(part, o) },
		})
	}
	return bench.Comparison[*marble.Problem, marble.Answer]{
		About:     "the baseline solver with only its " + kernel + " variant swapped",
		Kernel:    kernel,
		Variants:  adaptSolvers[marble.Problem, marble.Answer](solvers, nil),
		Workloads: []bench.Workload[*marble.Problem]{bench.Pool("hard", hardBoards)},
		Show:      showBoard,
	}
}

func mixedBoards(r *rand.Rand) []*marble.Problem { return marblegen.Pool(r, poolSize, marblegen.Mixed) }

func hardBoards(r *rand.Rand) []*marble.Problem { return marblegen.Pool(r, poolSize, marblegen.Hard) }

// showBoard formats p as `hotpath solve marble` reads it.
func showBoard(p *marble.Problem) string {
	var text strings.Builder
	fmt.Fprintln(&text, p.Rows, p.Cols)
	for row := range slices.Chunk(p.Cells, p.Cols) {
		fmt.Fprintf(&text, "%s\n", row)
	}
	return text.String()
}
