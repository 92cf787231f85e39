package outline

import (
	"fmt"

	"example.com/hotpath/impl/outline/internal/contact"
	"example.com/hotpath/impl/outline/internal/plane"
	"example.com/hotpath/impl/outline/internal/walk"
)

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
// rectangles form one piece, and both its points lie on the outline. It takes
// O(n log n) time for n rectangles, however often they cross.
func (p *Problem) Validate() error {
	if n := len(p.Rectangles); n < 1 || n > MaxRectangles {
		return &InvalidError{Part: PartCount, Reason: fmt.Sprintf("there are %d rectangles: want 1 to %d", n, MaxRectangles)}
	}
	for i, r := range p.Rectangles {
		if fault := shapeFault(r); fault != "" {
			return p.badRectangle(i, fault)
		}
	}
	if count, stray := contact.CountPieces(plane.ToBoxes(nil, p.Rectangles)); count > 1 {
		return p.badRectangle(stray, fmt.Sprintf("is not joined to rectangle 1: the terrain is in %d pieces, and must be in one", count))
	}
	switch character, item := walk.OnOutline(p.Rectangles, p.Character, p.Item); {
	case !character:
		return p.badPoint(PartCharacter, "character", p.Character)
	case !item:
		return p.badPoint(PartItem, "item", p.Item)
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

func (p *Problem) badPoint(part Part, name string, at Point) error {
	where := "no rectangle reaches it"
	for i, r := range p.Rectangles {
		if r.X1 < at.X && at.X < r.X2 && r.Y1 < at.Y && at.Y < r.Y2 {
			where = fmt.Sprintf("it is inside rectangle %d", i+1)
			break
		}
		if r.X1 <= at.X && at.X <= r.X2 && r.Y1 <= at.Y && at.Y <= r.Y2 {
			where = "it is on the edge of a hole, or on a seam between rectangles"
		}
	}
	return &InvalidError{
		Part:   part,
		Reason: fmt.Sprintf("the %s at (%d,%d) is not on the outline: %s", name, at.X, at.Y, where),
	}
}
