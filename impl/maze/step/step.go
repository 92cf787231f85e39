// Package step holds the ways to move every runner once.
package step

import (
	"example.com/hotpath/impl/maze/board"
	"example.com/hotpath/impl/variant"
)

// A Stepper plays the first phase of a turn.
type Stepper interface {
	// Step moves each runner to an empty neighbouring cell that is nearer to
	// the exit, if it has one, a vertical step before a horizontal one. It
	// returns the runners that did not reach the exit, in order and in the
	// same array, and the number of steps taken. No runner may start on the
	// exit or on a wall.
	Step(b board.Board, exit board.Point, runners []board.Point) (remaining []board.Point, steps int)
}

// Variants lists the Steppers, the baseline first.
func Variants() []variant.Variant[Stepper] {
	return []variant.Variant[Stepper]{
		{Name: "heap", Idea: "rank each runner's nearer cells in a priority queue", New: newHeap},
		{Name: "direct", Idea: "try the vertical step, then the horizontal", New: newDirect},
		{Name: "branchless", Idea: "read both candidate cells and choose by arithmetic", New: newBranchless},
	}
}
