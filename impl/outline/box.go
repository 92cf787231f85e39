package outline

import "example.com/hotpath/impl/outline/internal/radix"

// A heading is a direction of travel. Measuring every coordinate along a
// heading (x for east, -x for west) lets one piece of code serve all four.
type heading uint8

const (
	east heading = iota
	north
	west
	south
	headings = 4
)

func (h heading) left() heading  { return (h + 1) % headings }
func (h heading) back() heading  { return (h + 2) % headings }
func (h heading) right() heading { return (h + 3) % headings }

// A bearing is a point's coordinate along each heading.
type bearing [headings]int32

func bearingOf(p Point) bearing { return bearing{p.X, p.Y, -p.X, -p.Y} }

// pointAt returns the point with the given coordinates along h and h.left().
func pointAt(h heading, along, line int32) Point {
	switch h {
	case east:
		return Point{along, line}
	case north:
		return Point{-line, along}
	case west:
		return Point{-along, -line}
	default:
		return Point{line, -along}
	}
}

// A box is a rectangle as the coordinate at which each heading enters it.
type box [headings]int32

// near and far are the coordinates at which heading h enters and leaves b.
func (b *box) near(h heading) int32 { return b[h%headings] }
func (b *box) far(h heading) int32  { return -b[h.back()] }

// line is the coordinate along h.left() of the side that one follows on
// heading h to keep b on the left: the bottom for east, the top for west.
func (b *box) line(h heading) int32 { return b[h.left()] }

// flanks reports whether b reaches the row of cells just right of a line.
func (b *box) flanks(h heading, line int32) bool {
	return b.near(h.left()) < line && line <= b.far(h.left())
}

func boxOf(r Rect) box { return box{r.X1, r.Y1, -r.X2, -r.Y2} }

// toBoxes converts rects, in buf if that is large enough.
func toBoxes(buf []box, rects []Rect) []box {
	boxes := resize(buf, len(rects))
	for i, r := range rects {
		boxes[i] = boxOf(r)
	}
	return boxes
}

// westToEast is toBoxes with the boxes in order of their left sides, so that
// neighbours on the outline tend to share cache lines.
func westToEast(sorter *radix.Sorter, buf []box, rects []Rect) []box {
	pairs := sorter.Input(len(rects))
	for i, r := range rects {
		pairs[i] = radix.Pair{Key: r.X1, Value: int32(i)}
	}
	boxes := resize(buf, len(rects))
	for i, pair := range sorter.Sort() {
		boxes[i] = boxOf(rects[pair.Value])
	}
	return boxes
}

// firstCorner returns the box whose lower left corner is the lowest of the
// leftmost. The outline passes that corner exactly once, and leaves it eastwards.
func firstCorner(boxes []box) int32 {
	first, x, y := 0, boxes[0].near(east), boxes[0].near(north)
	for i := range boxes {
		if b := &boxes[i]; b.near(east) < x || b.near(east) == x && b.near(north) < y {
			first, x, y = i, b.near(east), b.near(north)
		}
	}
	return int32(first)
}

// sortedByNear returns the boxes' indexes, keyed and ordered by near(h). The
// result is valid until the sorter is next used.
func sortedByNear(sorter *radix.Sorter, boxes []box, h heading) []radix.Pair {
	pairs := sorter.Input(len(boxes))
	for i := range boxes {
		pairs[i] = radix.Pair{Key: boxes[i].near(h), Value: int32(i)}
	}
	return sorter.Sort()
}

// A span is a box's extent along one heading, in ranks of distinct coordinates.
type span struct{ near, far int32 }

// rankSpans fills spans with the boxes' extents along h, counting ranks from 1,
// and returns the highest rank. If order is not nil, it receives the boxes'
// indexes in the order of near(h).
func rankSpans(sorter *radix.Sorter, boxes []box, h heading, spans []span, order []int32) int32 {
	sides := sorter.Input(2 * len(boxes))
	for i := range boxes {
		sides[2*i] = radix.Pair{Key: boxes[i].near(h), Value: int32(i)}
		sides[2*i+1] = radix.Pair{Key: boxes[i].far(h), Value: ^int32(i)}
	}
	sides = sorter.Sort()
	rank, previous, ordered := int32(1), sides[0].Key, 0
	for _, side := range sides {
		if side.Key != previous {
			rank++
		}
		previous = side.Key
		if side.Value < 0 {
			spans[^side.Value].far = rank
			continue
		}
		spans[side.Value].near = rank
		if order != nil {
			order[ordered] = side.Value
			ordered++
		}
	}
	return rank
}

// resize returns n elements of any value, in buf if it can hold them. Unlike
// append it never rounds up, so that the memory estimates hold.
func resize[T any](buf []T, n int) []T {
	if n > cap(buf) {
		return make([]T, n)
	}
	return buf[:n]
}
