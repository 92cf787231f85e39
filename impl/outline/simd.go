package outline

import (
	"example.com/hotpath/impl/outline/internal/jump"
	"example.com/hotpath/impl/variant"
)

// simdWalk finds every leg that the corner walk could take, all at once, and
// adds up those between the two points by pointer jumping. Package jump has the
// method and the assembly.
//
// On a judge's case the corner walk spends its time on branches that it cannot
// predict: left or right, there yet or not. Doing several times the work, 32
// bytes to an instruction and with no such branch, is far cheaper. What remains
// is the latency of one chain of shuffles.
type simdWalk struct{}

func newSIMDWalk(variant.Options) Solver { return &simdWalk{} }

func (*simdWalk) Solve(p *Problem) (Answer, error) {
	if answer := walkInRegisters(p); answer != jump.Declined {
		return answer, nil
	}
	if !jump.Available {
		return 0, variant.Decline("the vector walk needs AVX2, and a build without the purego tag")
	}
	return 0, variant.Decline("the vector walk takes up to %d rectangles that share no x or y, with coordinates 0 to %d",
		jump.MaxRectangles, jump.MaxCoordinate)
}

// walkInRegisters returns the answer, or jump.Declined.
func walkInRegisters(p *Problem) Answer {
	if len(p.Rectangles) > jump.MaxRectangles || !jump.Available {
		return jump.Declined
	}
	return Answer(jump.Walk(&p.Rectangles[0].X1, len(p.Rectangles), &p.Character.X, &p.Item.X))
}
