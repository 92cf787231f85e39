package maze

import (
	"example.com/hotpath/impl/maze/board"
	"example.com/hotpath/impl/maze/internal/permute"
	"example.com/hotpath/impl/maze/internal/vector"
	"example.com/hotpath/impl/variant"
)

// A small solver plays a game of the judge's size in vector registers, and so
// needs no memory. Packages vector and permute explain the two ways.
type small struct {
	maxSide, maxRunners int

	play    func(b *board.Board, runners []board.Point, exit board.Point, turns int) (steps int64, end board.Point)
	missing error // why there is no play, on this CPU
}

func vectorSolver() *small {
	play, err := vector.Kernel()
	return &small{vector.MaxSide, vector.MaxRunners, play, err}
}

func permuteSolver() *small {
	play, err := permute.Kernel()
	return &small{permute.MaxSide, permute.MaxRunners, play, err}
}

func newVector(variant.Options) Solver  { return vectorSolver() }
func newPermute(variant.Options) Solver { return permuteSolver() }

func (s *small) takes(p *Problem) bool {
	return s.play != nil && p.Board.Side <= s.maxSide && len(p.Runners) <= s.maxRunners
}

func (s *small) Solve(p *Problem) (answer Answer, err error) {
	switch {
	case s.takes(p):
		answer.Steps, answer.Exit = s.play(&p.Board, p.Runners, p.Exit, p.Turns)
	case s.missing != nil:
		err = s.missing
	default:
		err = variant.Decline("takes a side of at most %d and at most %d runners", s.maxSide, s.maxRunners)
	}
	return answer, err
}
