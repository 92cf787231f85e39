// Package star measures terrain whose rectangles all share a cell, in the four
// lanes of a vector register.
//
// Seen from that cell, each quadrant of the outline is a staircase, which is as
// long as the corner of the bounding box that it cuts off. So a point's position
// on the outline is x+y, with x mirrored in the right side on the upper half, and
// y mirrored in the top or the bottom on the western half. The lanes hold the two
// coordinates of both points.
package star

// The range of Walk.
const (
	MaxRectangles = 3
	MaxExtent     = 1<<29 - 1 // in width and in height, so that the loop fits a lane
)

// Declined is what Walk returns for terrain outside its range.
const Declined = -1
