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

func (s *scanner) blocker(h heading, on, from int32) int32 {
	line, limit := s.boxes[on].line(h), s.boxes[on].far(h)
	nearest := int32(noBox)
	for i := range s.boxes {
		if b := &s.boxes[i]; b.flanks(h, line) && from <= b.near(h) && b.near(h) <= limit {
			nearest, limit = int32(i), b.near(h)
		}
	}
	return nearest
}
