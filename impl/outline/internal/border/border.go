// Package border cuts the rectangles' sides into the segments that no other
// rectangle hides, and chains those that face the outside. The edge graph is made
// from them.
package border

import (
	"cmp"
	"slices"

	"example.com/hotpath/impl/internal/budget"
	"example.com/hotpath/impl/outline/internal/plane"
)

// A Border is the whole border of the terrain, holes included.
type Border struct {
	Segments []Segment

	boxes   []plane.Box
	hidden  []interval // of the side in hand
	claimed int64      // for those two
}

type interval struct{ from, to int32 }

// A Segment is part of a side that has terrain on its left and none on its right.
type Segment struct {
	Start   plane.Point
	Length  int32
	heading plane.Heading

	// Indexes of segments, set for those of the outline: the one that follows,
	// and the first of the one or two that leave Start.
	Next, FirstFromStart int32
	Vertex               int32 // for the graph to number Start; NoVertex until then
}

// NoVertex stands for a vertex that has not been made yet.
const NoVertex = -1

var unitSteps = [plane.Headings]plane.Point{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}}

// Step is one unit along s.
func (s *Segment) Step() plane.Point { return unitSteps[s.heading] }

func (s *Segment) end() plane.Point {
	return plane.Point{X: s.Start.X + s.Length*s.Step().X, Y: s.Start.Y + s.Length*s.Step().Y}
}

// Find lists the segments, and claims their memory for what.
func (b *Border) Find(rects []plane.Rect, account *budget.Account, what string, progress func(done, total int64)) error {
	const boxesPerReport = 64
	n := int64(len(rects))
	if err := account.Hold(what, &b.claimed, budget.SizeOf[plane.Box](n)+budget.SizeOf[interval](n)); err != nil {
		return err
	}
	b.boxes, b.hidden, b.Segments = plane.ToBoxes(b.boxes, rects), budget.Fit(b.hidden, len(rects)), b.Segments[:0]
	for i := range b.boxes {
		if (i+1)%boxesPerReport == 0 && progress != nil {
			progress(int64(i), int64(len(rects)))
		}
		for h := range plane.Heading(plane.Headings) {
			hidden := b.hiddenParts(i, h)
			if cap(b.Segments)-len(b.Segments) < len(hidden) {
				if err := budget.Reserve(account, what, &b.Segments, len(hidden)); err != nil {
					return err
				}
			}
			line, from := b.boxes[i].Line(h), b.boxes[i].Near(h)
			for _, gap := range hidden {
				if from < gap.from {
					s := Segment{Start: plane.PointAt(h, from, line), Length: gap.from - from, heading: h, Vertex: NoVertex}
					b.Segments = append(b.Segments, s)
				}
				from = max(from, gap.to)
			}
		}
	}
	return nil
}

// hiddenParts returns the parts of one side of box i that other boxes hide, in
// order, and then an empty part at the side's end.
func (b *Border) hiddenParts(i int, h plane.Heading) []interval {
	line, from, end := b.boxes[i].Line(h), b.boxes[i].Near(h), b.boxes[i].Far(h)
	hidden := b.hidden[:0]
	for j := range b.boxes {
		// Where sides coincide, the earliest box's stands for them all.
		other := &b.boxes[j]
		if (other.Flanks(h, line) || j < i && other.Line(h) == line) && other.Near(h) < end && from < other.Far(h) {
			hidden = append(hidden, interval{other.Near(h), other.Far(h)})
		}
	}
	slices.SortFunc(hidden, func(a, b interval) int { return cmp.Compare(a.from, b.from) })
	return append(hidden, interval{end, end})
}

// ChainOutline links the segments that face the outside into a loop through
// segment 0, and returns its length.
func (b *Border) ChainOutline() (length int64) {
	key := func(p plane.Point) int64 { return int64(p.X)<<32 + int64(p.Y) }
	all := b.Segments
	slices.SortFunc(all, func(s, t Segment) int { return cmp.Compare(key(s.Start), key(t.Start)) })
	// The lowest of the leftmost points faces the outside.
	for s := &all[0]; ; s = &all[s.Next] {
		length += int64(s.Length)
		end := s.end()
		first, _ := slices.BinarySearchFunc(all, key(end), func(t Segment, k int64) int { return cmp.Compare(key(t.Start), k) })
		// Two segments leave a corner contact. The right turn stays outside.
		next := first
		if first+1 < len(all) && all[first+1].Start == end && all[first+1].heading == s.heading.Right() {
			next++
		}
		if s.Next, all[next].FirstFromStart = int32(next), int32(first); next == 0 {
			return length
		}
	}
}
