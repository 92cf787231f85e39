package suite

import (
	"math/rand/v2"
	"slices"

	"example.com/hotpath/bench"
	"example.com/hotpath/impl/maze"
	"example.com/hotpath/impl/maze/board"
	"example.com/hotpath/impl/maze/rotate"
	"example.com/hotpath/impl/maze/square"
	"example.com/hotpath/impl/maze/step"
	"example.com/hotpath/impl/variant"
	"example.com/hotpath/internal/gen/mazegen"
)

// A mazePosition is the input of a step, or of the search for a square.
type mazePosition struct {
	board   board.Board
	exit    board.Point
	runners []board.Point
}

// A mazeRotation is the input of a rotation.
type mazeRotation struct {
	board  board.Board
	square board.Square
}

// A mazeSpy stands in for each hot path, and shows its hooks what a solve asks.
type mazeSpy struct {
	step.Stepper
	square.Finder
	rotate.Rotator

	onStep, onFind func(mazePosition)
	onRotate       func(mazeRotation)
}

func (s *mazeSpy) Step(b board.Board, exit board.Point, runners []board.Point) ([]board.Point, int) {
	if s.onStep != nil {
		s.onStep(mazePosition{b, exit, runners})
	}
	return s.Stepper.Step(b, exit, runners)
}

func (s *mazeSpy) Find(boardSide int, exit board.Point, runners []board.Point) board.Square {
	if s.onFind != nil {
		s.onFind(mazePosition{board.Board{Side: boardSide}, exit, runners})
	}
	return s.Finder.Find(boardSide, exit, runners)
}

func (s *mazeSpy) Rotate(b board.Board, square board.Square) {
	if s.onRotate != nil {
		s.onRotate(mazeRotation{b, square})
	}
	s.Rotator.Rotate(b, square)
}

// solver returns a solver that plays through the spy. Every measuring process
// records again, so the parts are quick ones, which any CPU can run.
func (s *mazeSpy) solver() maze.Solver {
	s.Stepper, s.Finder, s.Rotator = newNamed(step.Variants(), "branchless"), newNamed(square.Variants(), "closedform"), newNamed(rotate.Variants(), "inplace")
	var parts maze.Parts
	parts.Step.New = func(variant.Options) step.Stepper { return s }
	parts.Square.New = func(variant.Options) square.Finder { return s }
	parts.Rotate.New = func(variant.Options) rotate.Rotator { return s }
	return parts.New(variant.Options{})
}

func newNamed[T any](variants []variant.Variant[T], name string) T {
	v, err := variant.Find(variants, name)
	if err != nil {
		panic(err) // the names are written here
	}
	return v.New(variant.Options{})
}

func (in mazePosition) clone() mazePosition {
	in.board.Cells, in.runners = slices.Clone(in.board.Cells), slices.Clone(in.runners)
	return in
}

// Each of these sets a spy to keep the calls of one hot path.

func recordSteps(s *mazeSpy, calls *[]mazePosition) {
	s.onStep = func(in mazePosition) { *calls = append(*calls, in.clone()) }
}

func recordSquares(s *mazeSpy, calls *[]mazePosition) {
	s.onFind = func(in mazePosition) { *calls = append(*calls, in.clone()) }
}

func recordRotations(s *mazeSpy, calls *[]mazeRotation) {
	s.onRotate = func(in mazeRotation) {
		in.board.Cells = slices.Clone(in.board.Cells)
		*calls = append(*calls, in)
	}
}

// recordMazes returns the first n calls of one hot path in whole games, in order.
func recordMazes[In any](n int, record func(*mazeSpy, *[]In), draw func() *maze.Problem) []*In {
	const longestGame = 100
	var spy mazeSpy
	calls := make([]In, 0, n+longestGame)
	record(&spy, &calls)
	for solver := spy.solver(); len(calls) < n; {
		if _, err := solver.Solve(draw()); err != nil {
			panic(err) // a judge's game is far within the default budget
		}
	}
	return pointersTo(calls[:n])
}

// mazeReplays returns the judge-size workloads of one hot path.
func mazeReplays[In any](record func(*mazeSpy, *[]In)) []bench.Workload[*In] {
	replay := func(name, about string, draw func(*rand.Rand) *maze.Problem) bench.Workload[*In] {
		return bench.Pool(name, func(rng *rand.Rand) []*In {
			return recordMazes(poolSize, record, func() *maze.Problem { return draw(rng) })
		}).About("the calls, in order, of " + about)
	}
	return []bench.Workload[*In]{replay("mixed", aboutMixedMazes, mazegen.Mixed), replay("hard", aboutHardMazes, mazegen.Hard)}
}
