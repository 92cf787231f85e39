// Package plane is the geometry that the outline's solvers share: points,
// rectangles, and the same as they look along each of the four headings.
package plane

import "example.com/hotpath/impl/internal/budget"

// The bounds of a terrain. The difference of two coordinates fits an int32.
const (
	MaxRectangles = 1_000_000
	MaxCoordinate = 1_000_000_000
)

// A Point is a point of the integer grid. X grows eastwards and Y northwards.
type Point struct{ X, Y int32 }

// A Rect is the rectangle from (X1, Y1) up to (X2, Y2), its border included.
type Rect struct{ X1, Y1, X2, Y2 int32 }

// ShorterWay returns the distance between two positions on a loop, given their
// difference in either order.
func ShorterWay(apart, loop int64) int64 {
	apart = max(apart, -apart)
	return min(apart, loop-apart)
}

// A Heading is a direction of travel. Measuring every coordinate along a
// Heading (x for east, -x for west) lets one piece of code serve all four.
type Heading uint32

// The headings, anticlockwise, and their number.
const (
	East Heading = iota
	North
	West
	South
	Headings = 4
)

// Left is a quarter turn anticlockwise.
func (h Heading) Left() Heading { return (h + 1) % Headings }

// Back is a half turn.
func (h Heading) Back() Heading { return (h + 2) % Headings }

// Right is a quarter turn clockwise.
func (h Heading) Right() Heading { return (h + 3) % Headings }

// A Bearing is a point's coordinate along each heading.
type Bearing [Headings]int32

// BearingOf converts p.
func BearingOf(p Point) Bearing { return Bearing{p.X, p.Y, -p.X, -p.Y} }

// PointAt returns the point with the given coordinates along h and h.Left().
func PointAt(h Heading, along, line int32) Point {
	switch h {
	case East:
		return Point{along, line}
	case North:
		return Point{-line, along}
	case West:
		return Point{-along, -line}
	default:
		return Point{line, -along}
	}
}

// A Box is a rectangle as the coordinate at which each heading enters it.
type Box [Headings]int32

// Near is the coordinate at which heading h enters b.
func (b *Box) Near(h Heading) int32 { return b[h%Headings] }

// Far is the coordinate at which heading h leaves b.
func (b *Box) Far(h Heading) int32 { return -b[h.Back()] }

// Line is the coordinate along h.Left() of the side that one follows on
// Heading h to keep b on the left: the bottom for east, the top for west.
func (b *Box) Line(h Heading) int32 { return b[h.Left()] }

// Flanks reports whether b reaches the row of cells just right of a line.
func (b *Box) Flanks(h Heading, line int32) bool {
	return b.Near(h.Left()) < line && line <= b.Far(h.Left())
}

// BoxOf converts r.
func BoxOf(r Rect) Box { return Box{r.X1, r.Y1, -r.X2, -r.Y2} }

// ToBoxes converts rects, in buf if that is large enough.
func ToBoxes(buf []Box, rects []Rect) []Box {
	boxes := budget.Fit(buf, len(rects))
	for i, r := range rects {
		boxes[i] = BoxOf(r)
	}
	return boxes
}
