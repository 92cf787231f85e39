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
	}, 1, 10, 100, 1000)
	return bench.Comparison[*mazePosition, mazeMove]{
		About: "Move every runner once; the sweep is over the number of runners",
		Variants: adapt(step.Variants(), func(s step.Stepper) func(*mazePosition) mazeMove {
			return func(in *mazePosition) mazeMove {
				remaining, steps := s.Step(in.board, in.exit, in.runners)
				return mazeMove{remaining, steps}
			}
		}),
		Workloads: append(mazeReplays(func(r *mazeRecorder) []*mazePosition { return r.steps }), crowds.FullOnly()),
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
	}, 4, 8, 16, 32, 64)
	return bench.Comparison[*mazePosition, board.Square]{
		About: "Find the smallest square that holds the exit and a runner; the sweep is over the board's side",
		Variants: adapt(square.Variants(), func(f square.Finder) func(*mazePosition) board.Square {
			return func(in *mazePosition) board.Square { return f.Find(in.board.Side, in.exit, in.runners) }
		}),
		Workloads: append(mazeReplays(func(r *mazeRecorder) []*mazePosition { return r.squares }), sides.FullOnly()),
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
	rivals := adapt(slices.Concat(rotate.Variants(), mazeRotatePeers()), func(r rotate.Rotator) func(*mazeRotation) []byte {
		return func(in *mazeRotation) []byte {
			r.Rotate(in.board, in.square)
			return in.board.Cells
		}
	})
	wholeBoard := func(rng *rand.Rand, side int) *mazeRotation {
		return &mazeRotation{mazegen.Board(rng, side, mazeWalls), board.Square{Side: side}}
	}
	return bench.Comparison[*mazeRotation, []byte]{
		About:    "Turn a square and weaken its walls; the sweep is over its side, and it fills the board",
		Variants: append(rivals, mazeMemmove()),
		Workloads: append(mazeReplays(func(r *mazeRecorder) []*mazeRotation { return r.rotations }),
			bench.Sizes(wholeBoard, 4, 16, 64, 256, 1024),
			bench.Sizes(wholeBoard, 1000, 4096).FullOnly(),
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
