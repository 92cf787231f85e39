// Package outline solves Programmers 87694, item pickup: the shortest walk
// between two points along the outermost outline of a union of rectangles.
//
// The outline is made of the unit edges that part a covered cell from a cell
// of the outside, which spreads only through the sides of cells. Where two
// rectangles meet at a corner the walk may cross from one to the other.
//
// The two common techniques are in doubledgrid.go and edgegraph.go. Solvers lists
// the faster ones, and tuned.go says which of them suits what terrain.
package outline

import (
	"strconv"

	"example.com/hotpath/impl/outline/internal/plane"
)

// The bounds of a Problem.
const (
	MaxRectangles = plane.MaxRectangles // a million
	MaxCoordinate = plane.MaxCoordinate // 10⁹, and its negative is the least
)

// A Point is the point (X, Y) of the integer grid, in int32s. X grows eastwards
// and Y northwards.
type Point = plane.Point

// A Rect is the rectangle from (X1, Y1) up to (X2, Y2), its border included.
type Rect = plane.Rect

// A Problem is one case, as the input gives it.
type Problem struct {
	Rectangles      []Rect
	Character, Item Point
}

// An Answer is the length of the shortest walk.
type Answer int64

// String returns the judge's output, without the final newline.
func (a Answer) String() string { return strconv.FormatInt(int64(a), 10) }

// A Solver answers problems that pass Validate, and leaves them unchanged. It
// returns a *variant.DeclinedError for one that is outside its range.
type Solver interface {
	Solve(*Problem) (Answer, error)
}
