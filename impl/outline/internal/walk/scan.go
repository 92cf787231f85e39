package walk

import (
	"example.com/hotpath/impl/internal/budget"
	"example.com/hotpath/impl/outline/internal/plane"
)

// scan shoots a ray by testing every box.
//
// A few boxes share a cache line or two, and scanning them beats building any
// index. What remains is a mispredicted branch or so for each corner, and n²
// comparisons once the boxes are many.
type scan struct{ terrain }

// MostToScan is the number of boxes up to which scanning beats sorting them.
const MostToScan = 8

// NewScan returns the Method that tests every box.
func NewScan(account *budget.Account) Method { return &scan{terrain{account: account}} }

func (s *scan) index(rects []plane.Rect) error {
	if err := s.hold("the corner walk", len(rects), 0); err != nil {
		return err
	}
	s.boxes = plane.ToBoxes(s.boxes, rects)
	return nil
}

func (s *scan) walk(w *Walker) (int64, error) { return w.follow(s, s.boxes), nil }

func (s *scan) blocker(h plane.Heading, on, _, from int32) int32 {
	line, limit := s.boxes[on].Line(h), s.boxes[on].Far(h)
	// No branch could predict which box is hit, so each gets a key, its distance
	// above its index, and the least wins. A distance backwards wraps round to
	// beyond the side's end, and a box off the line has all those bits set.
	nearest := uint64(uint32(limit-from)+1) << 32
	miss := nearest
	for i := range s.boxes {
		b := &s.boxes[i]
		offLine := ((line - 1 - b.Near(h.Left())) | (b.Far(h.Left()) - line)) >> 31
		nearest = min(nearest, uint64(uint32((b.Near(h)-from)|offLine))<<32|uint64(i))
	}
	if nearest == miss {
		return noBox
	}
	return int32(nearest)
}
