package outline

import "example.com/hotpath/impl/variant"

// corners walks from corner to corner (see walk.go), and finds each corner by
// looking at every rectangle.
//
// Nothing happens between two corners, so the length of a side is one
// subtraction and the size of the coordinates costs nothing. A few rectangles
// share a cache line or two, and scanning them beats building any index. What
// remains is a mispredicted branch or so for each corner, and n² comparisons
// once the rectangles are many.
type corners struct {
	options variant.Options
	scanner scanner
	walker  walker
}

// scanLimit is the number of rectangles up to which scanning beats an index.
const scanLimit = 16

func newCorners(o variant.Options) Solver {
	return &corners{options: o, walker: walker{progress: o.Progress}}
}

func (c *corners) Solve(p *Problem) (Answer, error) {
	if err := c.options.Afford("the corner walk", int64(len(p.Rectangles))*walkerBytesPerBox); err != nil {
		return 0, err
	}
	c.scanner.boxes = toBoxes(c.scanner.boxes, p.Rectangles)
	return c.walker.walk(c.scanner.boxes, &c.scanner, p.Character, p.Item), nil
}

// A scanner shoots a ray by testing every box.
type scanner struct{ boxes []box }

func (s *scanner) blocker(h heading, on, _, from int32) int32 {
	line, limit := s.boxes[on].line(h), s.boxes[on].far(h)
	// No branch could predict which box is hit, so each gets a key, its distance
	// above its index, and the least wins. A distance backwards wraps round to
	// beyond the side's end, and a box off the line has all those bits set.
	nearest := uint64(uint32(limit-from)+1) << 32
	miss := nearest
	for i := range s.boxes {
		b := &s.boxes[i]
		offLine := ((line - 1 - b.near(h.left())) | (b.far(h.left()) - line)) >> 31
		nearest = min(nearest, uint64(uint32((b.near(h)-from)|offLine))<<32|uint64(i))
	}
	if nearest == miss {
		return noBox
	}
	return int32(nearest)
}
