// Package square holds the ways to find the square that turns.
package square

import (
	"example.com/hotpath/impl/maze/board"
	"example.com/hotpath/impl/variant"
)

// A Finder chooses the square for the second phase of a turn.
type Finder interface {
	// Find returns the smallest square, on a board of the given side, that
	// holds the exit and a runner. Ties go to the smaller top row, then the
	// smaller left column. There must be a runner, and none on the exit.
	Find(boardSide int, exit board.Point, runners []board.Point) board.Square
}

// Variants lists the Finders, the baseline first.
func Variants() []variant.Variant[Finder] {
	return []variant.Variant[Finder]{
		{Name: "exhaustive", Idea: "try every side, row and column in order", New: newExhaustive},
		{Name: "closedform", Idea: "derive each runner's best square from its Chebyshev distance", New: newClosedForm},
	}
}
