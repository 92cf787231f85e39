// Package geom holds the shapes that the outline solvers and their helpers
// share.
package geom

// A Point is a point of the integer grid. X grows to the right and Y upwards.
type Point struct{ X, Y int32 }

// A Rect is the rectangle from (X1, Y1) to (X2, Y2), its border included.
type Rect struct{ X1, Y1, X2, Y2 int32 }
