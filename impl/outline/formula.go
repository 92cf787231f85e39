package outline

import (
	"example.com/hotpath/impl/outline/internal/plane"
	"example.com/hotpath/impl/variant"
)

// formula answers for one or two rectangles with no walk at all.
//
// Their union is its bounding box with some corners folded inwards, and folding
// a corner changes no length. So a point's place on the outline follows from its
// coordinates, once it is known which corner's fold it lies on: one towards
// which the point sees no terrain. That is a few sign bits and conditional
// moves, with nothing to mispredict and nothing to store. What remains is the
// arithmetic itself.
//
// Positions count anticlockwise from the box's lower left corner, or negatively
// the other way.
type formula struct{}

func newFormula(variant.Options) Solver { return &formula{} }

func (*formula) Solve(p *Problem) (Answer, error) {
	switch {
	case len(p.Rectangles) == 1:
		return walkOneRect(p), nil
	case isFoldedBox(p.Rectangles):
		return walkFoldedBox(p), nil
	default:
		return 0, variant.Decline("the formula takes one rectangle, or two that share more than a corner")
	}
}

func walkOneRect(p *Problem) Answer {
	r := &p.Rectangles[0]
	position := func(at Point) int64 {
		steps := int64(at.X-r.X1) + int64(at.Y-r.Y1)
		if min(at.X-r.X1, r.Y2-at.Y) == 0 {
			steps = -steps
		}
		return steps
	}
	return Answer(plane.ShorterWay(position(p.Character)-position(p.Item), 2*(int64(r.X2-r.X1)+int64(r.Y2-r.Y1))))
}

func isFoldedBox(rects []Rect) bool {
	if len(rects) != 2 {
		return false
	}
	r, s := &rects[0], &rects[1]
	return min(r.X2, s.X2) > max(r.X1, s.X1) || min(r.Y2, s.Y2) > max(r.Y1, s.Y1)
}

func walkFoldedBox(p *Problem) Answer {
	r, s := &p.Rectangles[0], &p.Rectangles[1]
	left, bottom := min(r.X1, s.X1), min(r.Y1, s.Y1)
	width, height := int64(max(r.X2, s.X2)-left), int64(max(r.Y2, s.Y2)-bottom)
	position := func(at Point) int64 {
		// Each of these is negative if the rectangle reaches past the point that way.
		rWest, rEast, rSouth, rNorth := r.X1-at.X, at.X-r.X2, r.Y1-at.Y, at.Y-r.Y2
		sWest, sEast, sSouth, sNorth := s.X1-at.X, at.X-s.X2, s.Y1-at.Y, at.Y-s.Y2
		x, y := int64(at.X-left), int64(at.Y-bottom)
		southWest, southEast, northEast, northWest := x-y, x+y, 2*width-x+y, -x-y
		position := northWest
		if rNorth&rEast|sNorth&sEast >= 0 {
			position = northEast
		}
		if rSouth&rEast|sSouth&sEast >= 0 {
			position = southEast
		}
		if rSouth&rWest|sSouth&sWest >= 0 {
			position = southWest
		}
		return position
	}
	return Answer(plane.ShorterWay(position(p.Character)-position(p.Item), 2*(width+height)))
}
