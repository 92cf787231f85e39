package plane

import (
	"example.com/hotpath/impl/internal/budget"
	"example.com/hotpath/impl/outline/internal/radix"
)

// WestToEast is ToBoxes with the boxes in order of their left sides, so that
// neighbours on the outline tend to share cache lines.
func WestToEast(sorter *radix.Sorter, buf []Box, rects []Rect) []Box {
	boxes := budget.Fit(buf, len(rects))
	for i, pair := range SortedByLeft(sorter, rects) {
		boxes[i] = BoxOf(rects[pair.Value])
	}
	return boxes
}

// SortedByLeft returns the rectangles' indexes in that order, until the sorter is
// next used.
func SortedByLeft(sorter *radix.Sorter, rects []Rect) []radix.Pair {
	pairs := sorter.Input(len(rects))
	for i, r := range rects {
		pairs[i] = radix.Pair{Key: r.X1, Value: int32(i)}
	}
	return sorter.Sort()
}

// SortedByNear returns the boxes' indexes, keyed and ordered by Near(h). The
// result is valid until the sorter is next used.
func SortedByNear(sorter *radix.Sorter, boxes []Box, h Heading) []radix.Pair {
	pairs := sorter.Input(len(boxes))
	for i := range boxes {
		pairs[i] = radix.Pair{Key: boxes[i].Near(h), Value: int32(i)}
	}
	return sorter.Sort()
}

// A Span is a box's extent along one heading, in ranks of distinct coordinates.
type Span struct{ Near, Far int32 }

// RankSpans fills spans with the boxes' extents along h, counting ranks from 1,
// and returns the highest rank. If order is not nil, it receives the boxes'
// indexes in the order of Near(h).
func RankSpans(sorter *radix.Sorter, boxes []Box, h Heading, spans []Span, order []int32) int32 {
	sides := sorter.Input(2 * len(boxes))
	for i := range boxes {
		sides[2*i] = radix.Pair{Key: boxes[i].Near(h), Value: int32(i)}
		sides[2*i+1] = radix.Pair{Key: boxes[i].Far(h), Value: ^int32(i)}
	}
	sides = sorter.Sort()
	rank, previous, ordered := int32(1), sides[0].Key, 0
	for _, side := range sides {
		if side.Key != previous {
			rank++
		}
		previous = side.Key
		if side.Value < 0 {
			spans[^side.Value].Far = rank
			continue
		}
		spans[side.Value].Near = rank
		if order != nil {
			order[ordered] = side.Value
			ordered++
		}
	}
	return rank
}
