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

// A mazeRecorder stands in for each hot path, and notes what a solve asks of it.
type mazeRecorder struct {
	step.Stepper
	square.Finder
	rotate.Rotator

	steps, squares []*mazePosition
	rotations      []*mazeRotation
}

func (r *mazeRecorder) Step(b board.Board, exit board.Point, runners []board.Point) ([]board.Point, int) {
	b.Cells = slices.Clone(b.Cells)
	r.steps = append(r.steps, &mazePosition{b, exit, slices.Clone(runners)})
	return r.Stepper.Step(b, exit, runners)
}

func (r *mazeRecorder) Find(boardSide int, exit board.Point, runners []board.Point) board.Square {
	r.squares = append(r.squares, &mazePosition{board.Board{Side: boardSide}, exit, slices.Clone(runners)})
	return r.Finder.Find(boardSide, exit, runners)
}

func (r *mazeRecorder) Rotate(b board.Board, s board.Square) {
	r.rotations = append(r.rotations, &mazeRotation{board.Board{Side: b.Side, Cells: slices.Clone(b.Cells)}, s})
	r.Rotator.Rotate(b, s)
}

func (r *mazeRecorder) record(p *maze.Problem) {
	parts, none := maze.BaselineParts(), variant.Options{}
	r.Stepper, r.Finder, r.Rotator = parts.Step.New(none), parts.Square.New(none), parts.Rotate.New(none)
	parts.Step.New = func(variant.Options) step.Stepper { return r }
	parts.Square.New = func(variant.Options) square.Finder { return r }
	parts.Rotate.New = func(variant.Options) rotate.Rotator { return r }
	if _, err := parts.New(none).Solve(p); err != nil {
		panic(err) // a judge's game is far within the default budget
	}
}

// mazeReplays returns workloads of one hot path's calls in whole games, in order. A
// call has few branches, so it takes more calls than games to tire the predictor.
func mazeReplays[In any](calls func(*mazeRecorder) []In) []bench.Workload[In] {
	replay := func(draw func(*rand.Rand) *maze.Problem) func(*rand.Rand) []In {
		return func(rng *rand.Rand) []In {
			var r mazeRecorder
			for len(calls(&r)) < 4*poolSize {
				r.record(draw(rng))
			}
			return calls(&r)
		}
	}
	return []bench.Workload[In]{bench.Pool("mixed", replay(mazegen.Mixed)), bench.Pool("hard", replay(mazegen.Hard))}
}
