package suite

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"example.com/hotpath/bench"
	"example.com/hotpath/impl/maze/board"
	"example.com/hotpath/impl/maze/rotate"
	"example.com/hotpath/impl/maze/square"
	"example.com/hotpath/impl/maze/step"
	"example.com/hotpath/internal/gen/mazegen"
)

type mazeMove struct {
	Remaining []board.Point
	Steps     int
}

func mazeStep() bench.Comparison[*mazePosition, mazeMove] {
	crowds := bench.Sizes(func(rng *rand.Rand, runners int) *mazePosition {
		return randomMazePosition(rng, 32, runners)
	}, 1, 10, 100, 1000).About("the size is the number of runners, on a board of side 32")
	return bench.Comparison[*mazePosition, mazeMove]{
		About: "Move every runner once",
		Pairs: []bench.Pair{{Title: "Priority queue against direct choice", Before: "heap", After: "direct"}},
		Variants: adapt(step.Variants(), func(s step.Stepper) func(*mazePosition) mazeMove {
			return func(in *mazePosition) mazeMove {
				remaining, steps := s.Step(in.board, in.exit, in.runners)
				return mazeMove{remaining, steps}
			}
		}),
		Workloads: append(mazeReplays(recordSteps), crowds.FullOnly()),
		Copy: func(dst, src *mazePosition) *mazePosition {
			if dst == nil {
				dst = new(mazePosition)
			}
			// The board is copied too, to be in the cache as it is in a solve.
			*dst = mazePosition{copyMazeBoard(dst.board, src.board), src.exit, append(dst.runners[:0], src.runners...)}
			return dst
		},
		Show: showMazePosition,
	}
}

func mazeSquare() bench.Comparison[*mazePosition, board.Square] {
	sides := bench.Sizes(func(rng *rand.Rand, side int) *mazePosition {
		in := randomMazePosition(rng, side, 10)
		in.board.Cells = nil
		return in
	}, 4, 8, 16, 32, 64).About("the size is the side of the board, with 10 runners")
	return bench.Comparison[*mazePosition, board.Square]{
		About: "Find the smallest square that holds the exit and a runner",
		Variants: adapt(square.Variants(), func(f square.Finder) func(*mazePosition) board.Square {
			return func(in *mazePosition) board.Square { return f.Find(in.board.Side, in.exit, in.runners) }
		}),
		Workloads: append(mazeReplays(recordSquares), sides.FullOnly()),
		Show:      showMazePosition,
	}
}

func randomMazePosition(rng *rand.Rand, side, runners int) *mazePosition {
	p := mazegen.Game(rng, mazegen.Shape{Side: side, Runners: runners, Walls: mazeWalls})
	return &mazePosition{p.Board, p.Exit, p.Runners}
}

func showMazePosition(in *mazePosition) string {
	return fmt.Sprintf("side %d, exit %v, runners %v, counting from 0\n%s", in.board.Side, in.exit, in.runners, showMazeBoard(in.board))
}

func mazeRotate() bench.Comparison[*mazeRotation, []byte] {
	rotators := slices.Concat(rotate.Variants(), mazeRotatePeers())
	rivals := adapt(rotators, func(r rotate.Rotator) func(*mazeRotation) []byte {
		return func(in *mazeRotation) []byte {
			r.Rotate(in.board, in.square)
			return in.board.Cells
		}
	})
	for i, v := range rotators {
		missing := rotate.Declines(v)
		rivals[i].Decline = func(*mazeRotation) error { return missing }
		if delegate := mazeDelegate(v); delegate != nil {
			rivals[i].Delegate = func(in *mazeRotation) string { return delegate(in.square.Side) }
		}
	}
	const aboutSides = "the size is the side of the square, which fills the board"
	wholeBoard := func(rng *rand.Rand, side int) *mazeRotation {
		return &mazeRotation{mazegen.Board(rng, side, mazeWalls), board.Square{Side: side}}
	}
	return bench.Comparison[*mazeRotation, []byte]{
		About:    "Turn a square and weaken its walls",
		Pairs:    []bench.Pair{{Title: "Copying against in-place rotation", Before: "copy", After: "inplace"}},
		Variants: append(rivals, mazeMemmove()),
		Workloads: append(mazeReplays(recordRotations),
			bench.Sizes(wholeBoard, 4, 16, 64, 256, 1024).About(aboutSides),
			bench.Sizes(wholeBoard, 1000, 4096).About(aboutSides).FullOnly(),
		),
		Copy: func(dst, src *mazeRotation) *mazeRotation {
			if dst == nil {
				dst = new(mazeRotation)
			}
			*dst = mazeRotation{copyMazeBoard(dst.board, src.board), src.square}
			return dst
		},
		Bytes: func(in *mazeRotation) int { return in.square.Side * in.square.Side },
		Show: func(in *mazeRotation) string {
			return fmt.Sprintf("square %+v, counting from 0\n%s", in.square, showMazeBoard(in.board))
		},
	}
}

func mazeMemmove() bench.Variant[*mazeRotation, []byte] {
	return bench.Variant[*mazeRotation, []byte]{
		Name:      "memmove",
		Idea:      "copy as many bytes in one piece, without turning them: the physical limit",
		Reference: true,
		New: func() func(*mazeRotation) []byte {
			var buffer []byte
			return func(in *mazeRotation) []byte {
				buffer = append(buffer[:0], in.board.Cells[:in.square.Side*in.square.Side]...)
				return buffer
			}
		},
	}
}

// copyMazeBoard copies in pieces. Go may write a piece of 1 MiB past the cache, and
// side 1024 would then be timed from main memory beside side 1000 from the cache.
func copyMazeBoard(dst, src board.Board) board.Board {
	cells := slices.Grow(dst.Cells[:0], len(src.Cells))
	for piece := range slices.Chunk(src.Cells, 256<<10) {
		cells = append(cells, piece...)
	}
	return board.Board{Side: src.Side, Cells: cells}
}
