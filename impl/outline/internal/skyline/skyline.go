// Package skyline measures a judge's case without walking its outline, and with no
// branch that depends on the terrain.
//
// Most small terrain is monotone: its outline is a top that runs from the left end to
// the right and never turns back, and a bottom that does the same. The walk along the
// top to a point (x, y) is then its progress in x plus all its rises and falls. If it
// starts at height 0, the falls are the rises less y, so
//
//	position = x - left end + 2×rises - y
//
// The top rises only at a rectangle's left side, from the highest rectangle that spans
// that x. So each rise is a maximum over three other rectangles, and no leg of the walk
// has to be linked to the next. The bottom is the top of the mirror image.
//
// Four rectangles, two sides of each, and the top and the bottom make 16 bytes: half
// of an AVX2 register. The other half does the same with x and y swapped. One of the
// two is monotone for any three of a judge's rectangles, and for 89% of fours.
package skyline

// The range of Walk.
const (
	MaxRectangles = 4
	MaxCoordinate = 126 // and the least is 0
)

// Declined is what Walk returns for terrain outside its range.
const Declined = -1
