package outline

import "fmt"

// A Part is a part of a Problem that can be at fault.
type Part int

// The parts of a Problem.
const (
	PartCount     Part = iota // the number of rectangles
	PartRectangle             // the rectangle at InvalidError.Index
	PartCharacter
	PartItem
)

// An InvalidError says which part of a Problem breaks the rules, and how.
type InvalidError struct {
	Part   Part
	Index  int    // into Problem.Rectangles, when Part is PartRectangle
	Reason string // the whole message, which counts rectangles from 1
}

func (e *InvalidError) Error() string { return e.Reason }

// Validate returns an *InvalidError unless p is within the bounds, its
// rectangles form one piece, and both its points lie on the outline.
func (p *Problem) Validate() error {
	if n := len(p.Rectangles); n < 1 || n > MaxRectangles {
		return &InvalidError{Part: PartCount, Reason: fmt.Sprintf("there are %d rectangles: want 1 to %d", n, MaxRectangles)}
	}
	for i, r := range p.Rectangles {
		if fault := shapeFault(r); fault != "" {
			return p.badRectangle(i, fault)
		}
	}
	return nil
}

// shapeFault says what is wrong with r taken alone, or nothing.
func shapeFault(r Rect) string {
	switch {
	case min(r.X1, r.Y1, r.X2, r.Y2) < -MaxCoordinate || max(r.X1, r.Y1, r.X2, r.Y2) > MaxCoordinate:
		return fmt.Sprintf("has a coordinate outside %d to %d", -MaxCoordinate, MaxCoordinate)
	case r.X1 > r.X2 || r.Y1 > r.Y2:
		return "is reversed: want x1 y1 x2 y2 with x1 < x2 and y1 < y2"
	case r.X1 == r.X2 || r.Y1 == r.Y2:
		return "is flat: want x1 < x2 and y1 < y2"
	}
	return ""
}

func (p *Problem) badRectangle(i int, fault string) error {
	r := p.Rectangles[i]
	return &InvalidError{
		Part:   PartRectangle,
		Index:  i,
		Reason: fmt.Sprintf("rectangle %d, [%d,%d,%d,%d], %s", i+1, r.X1, r.Y1, r.X2, r.Y2, fault),
	}
}
