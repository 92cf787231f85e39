//go:build !purego

package jump

import "golang.org/x/sys/cpu"

// Available reports whether Walk can run here. Tests switch it off.
var Available = cpu.X86.HasAVX2

// Walk returns the length of the shortest walk between two points of the
// outline, each given as x, y, of n rectangles, each given as x1, y1, x2, y2.
// It returns Declined if a coordinate is out of range or two rectangles share
// an x or a y. Available must be true, and n from 1 to MaxRectangles.
func Walk(rects *int32, n int, character, item *int32) int {
	return walk(&constants, rects, n, character, item)
}

//go:noescape
func walk(t *tables, rects *int32, n int, character, item *int32) int
