//go:build !purego

package skyline

import "example.com/hotpath/impl/outline/internal/plane"

// Walk returns the length of the shortest walk between two points on the outline of n
// rectangles. It returns Declined if a coordinate is out of range, or if neither axis is
// both monotone and free of shared coordinates. It needs AVX2, and n from 1 to MaxRectangles.
//
//go:noescape
func Walk(rects *plane.Rect, n int, character, item *plane.Point) int
