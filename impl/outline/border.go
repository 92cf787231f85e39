package outline

import (
	"cmp"
	"slices"
)

// A border is the whole border of the terrain, holes included, in straight
// stretches. The edge graph is made from it.
type border struct {
	boxes     []box
	hidden    []interval // of the side in hand
	stretches []stretch
}

type interval struct{ from, to int32 }

// A stretch is part of a side that has terrain on its left and none on its right.
type stretch struct {
	start   Point
	length  int32
	heading heading

	// Indexes of stretches, set for those of the outline: the one that follows,
	// and the first of the one or two that leave start.
	next, firstFromStart int32
	vertex               int32 // the edge graph's, at start
}

// unitSteps is one step along each heading.
var unitSteps = [headings]Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}

func (s *stretch) end() Point {
	step := unitSteps[s.heading]
	return Point{s.start.X + s.length*step.X, s.start.Y + s.length*step.Y}
}

// bytes returns the memory that b holds once it has room for so many boxes and
// stretches. Growing the list of stretches takes the old one and the new.
func (b *border) bytes(boxes, stretches int) int64 {
	const bytesPerBox, bytesPerStretch = 16 + 8, 28
	if stretches > 0 {
		stretches += cap(b.stretches)
	}
	return int64(max(boxes, cap(b.boxes)))*bytesPerBox + int64(max(stretches, cap(b.stretches)))*bytesPerStretch
}

// find lists the stretches. It calls afford before it allocates, with the
// number of stretches that it is about to make room for.
func (b *border) find(rects []Rect, afford func(stretches int) error, progress func(done, total int64)) error {
	const boxesPerReport = 64
	if err := afford(0); err != nil {
		return err
	}
	b.boxes, b.hidden, b.stretches = toBoxes(b.boxes, rects), resize(b.hidden, len(rects)), b.stretches[:0]
	for i := range b.boxes {
		if (i+1)%boxesPerReport == 0 && progress != nil {
			progress(int64(i), int64(len(rects)))
		}
		for h := range heading(headings) {
			hidden := b.hiddenParts(i, h)
			if room := len(b.stretches) + len(hidden); room > cap(b.stretches) {
				if err := afford(2 * room); err != nil {
					return err
				}
				b.stretches = append(make([]stretch, 0, 2*room), b.stretches...)
			}
			line, from := b.boxes[i].line(h), b.boxes[i].near(h)
			for _, gap := range hidden {
				if from < gap.from {
					s := stretch{start: pointAt(h, from, line), length: gap.from - from, heading: h, vertex: noVertex}
					b.stretches = append(b.stretches, s)
				}
				from = max(from, gap.to)
			}
		}
	}
	return nil
}

// hiddenParts returns the parts of one side of box i that other boxes hide, in
// order, and then an empty part at the side's end.
func (b *border) hiddenParts(i int, h heading) []interval {
	line, from, end := b.boxes[i].line(h), b.boxes[i].near(h), b.boxes[i].far(h)
	hidden := b.hidden[:0]
	for j := range b.boxes {
		// Where sides coincide, the earliest box's stands for them all.
		other := &b.boxes[j]
		if (other.flanks(h, line) || j < i && other.line(h) == line) && other.near(h) < end && from < other.far(h) {
			hidden = append(hidden, interval{other.near(h), other.far(h)})
		}
	}
	slices.SortFunc(hidden, func(a, b interval) int { return cmp.Compare(a.from, b.from) })
	return append(hidden, interval{end, end})
}

// chainOutline links the stretches that face the outside into a loop through
// stretch 0, and returns its length.
func (b *border) chainOutline() (length int64) {
	key := func(p Point) int64 { return int64(p.X)<<32 + int64(p.Y) }
	all := b.stretches
	slices.SortFunc(all, func(s, t stretch) int { return cmp.Compare(key(s.start), key(t.start)) })
	// The lowest of the leftmost points faces the outside.
	for s := &all[0]; ; s = &all[s.next] {
		length += int64(s.length)
		end := s.end()
		first, _ := slices.BinarySearchFunc(all, key(end), func(t stretch, k int64) int { return cmp.Compare(key(t.start), k) })
		// Two stretches leave a corner contact. The right turn stays outside.
		next := first
		if first+1 < len(all) && all[first+1].start == end && all[first+1].heading == s.heading.right() {
			next++
		}
		if s.next, all[next].firstFromStart = int32(next), int32(first); next == 0 {
			return length
		}
	}
}
