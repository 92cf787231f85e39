//go:build !purego

package star

import "example.com/hotpath/impl/outline/internal/plane"

// Walk returns the length of the shortest walk between two points on the outline
// of n rectangles, or Declined if they share no cell or reach too far. It needs
// AVX2, and n from 1 to MaxRectangles.
//
//go:noescape
func Walk(rects *plane.Rect, n int, character, item *plane.Point) int
