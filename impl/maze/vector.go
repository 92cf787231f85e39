package maze

import (
	"example.com/hotpath/impl/maze/internal/vector"
	"example.com/hotpath/impl/variant"
)

// inVectors is the solver of package vector, which explains it.
type inVectors struct{}

func newInVectors(variant.Options) Solver { return inVectors{} }

func fitsVectors(p *Problem) bool {
	return p.Board.Side <= vector.MaxSide && len(p.Runners) <= vector.MaxRunners
}

func (inVectors) Solve(p *Problem) (Answer, error) {
	if !vector.Available() {
		return Answer{}, variant.Decline("needs an amd64 CPU with AVX2, and a build without the purego tag")
	}
	if !fitsVectors(p) {
		return Answer{}, variant.Decline("takes a side of at most %d and at most %d runners", vector.MaxSide, vector.MaxRunners)
	}
	return playInVectors(p), nil
}

func playInVectors(p *Problem) Answer {
	steps, exit := vector.Play(p.Board, p.Runners, p.Exit, p.Turns)
	return Answer{Steps: steps, Exit: exit}
}
