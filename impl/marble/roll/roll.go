// Package roll holds the ways to work out where a tilt leaves the marbles.
package roll

import (
	"example.com/hotpath/impl/marble/board"
	"example.com/hotpath/impl/variant"
)

// Outcomes holds the state after a tilt in each direction.
type Outcomes [board.Directions]board.State

// A Roller tilts one board at a time.
type Roller interface {
	// Load makes g the board to tilt, or declines if memory cannot hold what
	// that takes. Pass the same account on every call.
	Load(g board.Grid, memory *board.Memory) error

	// Tilt fills in the outcome of each tilt from a state with both marbles
	// on the board.
	Tilt(from board.State, to *Outcomes)
}

// Variants lists the rollers, the baseline first.
func Variants() []variant.Variant[Roller] {
	return []variant.Variant[Roller]{
		{Name: "stepwise", Idea: "roll each marble cell by cell, then part them if they land together", New: newStepwise},
		{Name: "table", Idea: "work out every cell's four stops once, then look them up", New: newTable},
	}
}
