package contact

import (
	"cmp"
	"slices"

	"example.com/hotpath/impl/outline/internal/plane"
)

// TouchingBytesPerRect is the memory that FindTouching needs for each
// rectangle: two sides.
const TouchingBytesPerRect = 2 * 20

// FindTouching returns two rectangles, the earlier first, that abut or meet at
// a corner: one begins just where the other ends.
func FindTouching(rects []plane.Rect) (a, b int, found bool) {
	const fewEnoughToPair = 16
	if len(rects) > fewEnoughToPair {
		return findTouchingBySorting(rects)
	}
	for b, s := range rects {
		for a, r := range rects[:b] {
			if min(min(r.X2, s.X2)-max(r.X1, s.X1), min(r.Y2, s.Y2)-max(r.Y1, s.Y1)) == 0 {
				return a, b, true
			}
		}
	}
	return 0, 0, false
}

// A side is a rectangle's side, as the segment from low to high of a line.
type side struct {
	line, low, high int32
	rect            int32
	facing          uint8 // 0 where the rectangle begins, 1 where it ends
}

// findTouchingBySorting looks along each line for sides that face each other.
func findTouchingBySorting(rects []plane.Rect) (a, b int, found bool) {
	sides := make([]side, 2*len(rects))
	for axis := plane.East; axis <= plane.North; axis++ {
		for i, r := range rects {
			b := plane.BoxOf(r)
			low, high := b.Near(axis.Left()), b.Far(axis.Left())
			sides[2*i] = side{b.Near(axis), low, high, int32(i), 0}
			sides[2*i+1] = side{b.Far(axis), low, high, int32(i), 1}
		}
		slices.SortFunc(sides, func(s, t side) int {
			return cmp.Or(cmp.Compare(s.line, t.line), cmp.Compare(s.low, t.low))
		})
		var highest [2]*side // so far on the current line, by facing
		for i := range sides {
			s := &sides[i]
			if t := highest[1-s.facing]; t != nil && t.line == s.line && t.high >= s.low {
				return int(min(s.rect, t.rect)), int(max(s.rect, t.rect)), true
			}
			if t := highest[s.facing]; t == nil || t.line != s.line || t.high < s.high {
				highest[s.facing] = s
			}
		}
	}
	return 0, 0, false
}
