//go:build peers

package boostpolygon

/*
#cgo CXXFLAGS: -std=c++17 -O3 -march=native -DNDEBUG
#include <boost/version.hpp>
#include "walk.h"
*/
import "C"

import (
	"fmt"
	"slices"
	"unsafe"

	"example.com/hotpath/impl/outline"
	"example.com/hotpath/impl/variant"
)

// library names Boost.Polygon with the version in this build, which the header
// gives as 108300 for 1.83.0.
var library = fmt.Sprintf("Boost.Polygon %d.%d.%d", C.BOOST_VERSION/100000, C.BOOST_VERSION/100%1000, C.BOOST_VERSION%100)

// Solvers returns two ways to use the library: the one that its manual shows,
// and the fastest that we found.
//
// Only Boost knows how much memory a union takes, so these solvers keep to no
// budget. Ask Corners first.
func Solvers() []variant.Variant[outline.Solver] {
	return []variant.Variant[outline.Solver]{
		{
			Name: "boost",
			Idea: library + ": the union as a polygon with holes, then a walk round it",
			New:  func(variant.Options) outline.Solver { return solver{formPolygons: true} },
		},
		{
			Name: "boostraw",
			Idea: library + ": the union's bare corners, linked and walked without forming polygons",
			New:  func(variant.Options) outline.Solver { return solver{} },
		},
	}
}

type solver struct{ formPolygons bool }

func (s solver) Solve(p *outline.Problem) (outline.Answer, error) {
	rects, n := (*C.walk_rect)(unsafe.Pointer(&p.Rectangles[0])), C.size_t(len(p.Rectangles))
	var length C.int64_t
	if s.formPolygons {
		length = C.walk_polygon(rects, n, cPoint(p.Character), cPoint(p.Item))
	} else {
		length = C.walk_vertices(rects, n, cPoint(p.Character), cPoint(p.Item))
	}
	switch length {
	case C.WALK_CORNER_CONTACT:
		return 0, variant.Decline("rectangles meet at a corner, so the union's border is no simple loop")
	case C.WALK_OUT_OF_MEMORY:
		return 0, variant.Decline("the union does not fit in memory")
	}
	return outline.Answer(length), nil
}

func cPoint(p outline.Point) C.walk_point { return C.walk_point{C.int32_t(p.X), C.int32_t(p.Y)} }

// BytesPerCorner is about the most memory that Boost takes for each corner of a union.
const BytesPerCorner = 128

// Corners bounds the number of corners in the union of p's rectangles: each
// lies on a side, and on the line of another that runs across it.
func Corners(p *outline.Problem) int64 {
	return min(
		linesMet(p.Rectangles, func(r outline.Rect) (int32, int32) { return r.X1, r.X2 }),
		linesMet(p.Rectangles, func(r outline.Rect) (int32, int32) { return r.Y1, r.Y2 }),
	)
}

// linesMet adds up, over the sides along one axis, how many lines each meets.
func linesMet(rects []outline.Rect, extent func(outline.Rect) (low, high int32)) (count int64) {
	lines := make([]int32, 0, 2*len(rects))
	for _, r := range rects {
		low, high := extent(r)
		lines = append(lines, low, high)
	}
	slices.Sort(lines)
	lines = slices.Compact(lines)
	for _, r := range rects {
		low, high := extent(r)
		first, _ := slices.BinarySearch(lines, low)
		last, _ := slices.BinarySearch(lines, high)
		count += 2 * int64(last-first+1)
	}
	return count
}
