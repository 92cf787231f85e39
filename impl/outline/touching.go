package outline

import (
	"cmp"
	"slices"
)

// touchBytesPerRect is the memory that findTouching needs for each rectangle.
const touchBytesPerRect = 2 * 20

// findTouching returns two rectangles, the earlier first, that abut or meet at
// a corner: one begins just where the other ends.
func findTouching(rects []Rect) (a, b int, found bool) {
	if len(rects) > scanLimit {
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

// A side is a rectangle's side, as the stretch from low to high of a line.
type side struct {
	line, low, high int32
	rect            int32
	facing          uint8 // 0 where the rectangle begins, 1 where it ends
}

// findTouchingBySorting looks along each line for sides that face each other.
func findTouchingBySorting(rects []Rect) (a, b int, found bool) {
	sides := make([]side, 2*len(rects))
	for axis := east; axis <= north; axis++ {
		for i, r := range rects {
			b := boxOf(r)
			low, high := b.near(axis.left()), b.far(axis.left())
			sides[2*i] = side{b.near(axis), low, high, int32(i), 0}
			sides[2*i+1] = side{b.far(axis), low, high, int32(i), 1}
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
