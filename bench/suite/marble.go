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

// A breadth-first search takes tens of unpredictable branches on a mixed board, and
// hundreds on a hard one. So where all the variants are such searches, or replay one,
// pools smaller than poolSize are as far past what a branch predictor can learn.
const mixedSearches, hardSearches = 8192, 2048

const (
	aboutMixed      = "boards with sides from 3 to 10 and up to 40% walls, as the judge might set"
	aboutHard       = "10×10 boards with 10% to 30% walls that take 7 tilts or more to win"
	aboutTenTilts   = "square boards with 20% walls, searched to ten tilts; the size is the side"
	aboutSolvable   = "square boards with 20% walls that take side/4 tilts or more to win; the size is the side"
	aboutUnsolvable = "square boards with 20% walls that no number of tilts wins; the size is the side"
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
	solvable := func(side, boards int) bench.Workload[*marble.Problem] {
		return bench.Sizes(marblegen.Solvable, side).Named("solvable").About(aboutSolvable).Count(boards).FullOnly()
	}
	unsolvable := func(side, boards int) bench.Workload[*marble.Problem] {
		return bench.Sizes(marblegen.Unsolvable, side).Named("unsolvable").About(aboutUnsolvable).Count(boards).FullOnly()
	}
	return bench.Comparison[*marble.Problem, marble.Answer]{
		About:    "Find the fewest tilts that drop the red marble alone",
		Variants: adaptMarbleSolvers(marble.Solvers()),
		Workloads: []bench.Workload[*marble.Problem]{
			bench.Pool("mixed", mixedBoards(poolSize)).About(aboutMixed),
			bench.Pool("hard", hardBoards(poolSize)).About(aboutHard),
			casesFile(marble.Parse),
			// The counts fall as the baseline's time grows, with the side's fourth power.
			solvable(32, 256), solvable(64, 32), solvable(128, 4),
			unsolvable(32, 128), unsolvable(64, 16), unsolvable(128, 2),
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
		About:     "The baseline marble solver with only its " + kernel + " variant swapped",
		Kernel:    kernel,
		Variants:  adaptMarbleSolvers(solvers),
		Workloads: []bench.Workload[*marble.Problem]{bench.Pool("hard", hardBoards(hardSearches)).About(aboutHard)},
		Show:      showBoard,
	}
}

// adaptMarbleSolvers is adaptSolvers with fewer trials. No search of the judge's size
// needs a MiB, so given that much, a solver takes all such boards of a judge or none.
func adaptMarbleSolvers(solvers []marbleSolver) []bench.Variant[*marble.Problem, marble.Answer] {
	const judgeSide, enoughMemory = 10, 1 << 20
	adapted := adaptSolvers[marble.Problem, marble.Answer](solvers, nil)
	for i := range adapted {
		try, tried := adapted[i].Decline, map[marble.Judge]error{}
		adapted[i].Decline = func(p *marble.Problem) error {
			if max(p.Rows, p.Cols) > judgeSide || options().Budget() < enoughMemory {
				return try(p)
			}
			if _, ok := tried[p.Judge]; !ok {
				tried[p.Judge] = try(p)
			}
			return tried[p.Judge]
		}
	}
	return adapted
}

func mixedBoards(n int) func(*rand.Rand) []*marble.Problem {
	return func(r *rand.Rand) []*marble.Problem { return marblegen.Pool(r, n, marblegen.Mixed) }
}

// hardBoards mirrors its boards, as only one in seven that are drawn is hard.
func hardBoards(n int) func(*rand.Rand) []*marble.Problem {
	return func(r *rand.Rand) []*marble.Problem { return marblegen.MirroredPool(r, n, marblegen.Hard) }
}

// showBoard formats p as `hotpath solve marble` reads it.
func showBoard(p *marble.Problem) string {
	var text strings.Builder
	fmt.Fprintln(&text, p.Rows, p.Cols)
	for row := range slices.Chunk(p.Cells, p.Cols) {
		fmt.Fprintf(&text, "%s\n", row)
	}
	return text.String()
}
