package outline

import (
	"example.com/hotpath/impl/outline/internal/plane"
	"example.com/hotpath/impl/variant"
)

// formula answers for one or two rectangles with no walk at all.
//
// Their union is its bounding box with some corners folded inwards, and folding
// a corner changes no length. So a point's position on the outline is a sum of
// its coordinates, once it is known whether it lies on the upper half or the
// lower, and before that half's summit or past it. That is two comparisons and
// some conditional moves, with nothing to mispredict and nothing to store. What
// remains is the arithmetic itself.
type formula struct{}

func newFormula(variant.Options) Solver { return &formula{} }

func (*formula) Solve(p *Problem) (Answer, error) {
	if len(p.Rectangles) <= 2 {
		if answer, ok := unfold(p); ok {
			return answer, nil
		}
	}
	return 0, variant.Decline("the formula takes one rectangle, or two that share more than a corner")
}

// unfold answers for one or two rectangles, unless they share only a corner.
func unfold(p *Problem) (_ Answer, ok bool) {
	r, s := &p.Rectangles[0], &p.Rectangles[len(p.Rectangles)-1]
	// A summit is the left end of the topmost side, or of the lowest.
	top, topSummit, lowerTop := int64(r.Y2), r.X1, int64(s.Y2)
	bottom, bottomSummit, middle := int64(r.Y1), r.X1, int64(s.Y1)
	otherSummit := s.X1
	if lowerTop > top {
		top, topSummit, lowerTop = lowerTop, otherSummit, top
	}
	if middle < bottom {
		bottom, bottomSummit, middle = middle, otherSummit, bottom
	}
	if middle == lowerTop {
		return unfoldStacked(p)
	}
	right := int64(max(r.X2, s.X2))

	// Positions grow from the right side over the top, and fall from there along
	// the bottom. Past a summit, y counts as if mirrored in it.
	position := func(at *Point) int64 {
		x, y := at.X, int64(at.Y)
		across, summit, mirror := int64(x)-right, bottomSummit, bottom
		if y > middle {
			across, summit, mirror = -across, topSummit, top
		}
		if mirrored := 2*mirror - y; x <= summit {
			y = mirrored
		}
		return across + y
	}
	apart := position(&p.Character) - position(&p.Item)
	return Answer(plane.ShorterWay(apart, 2*(right-int64(min(r.X1, s.X1))+top-bottom))), true
}

// unfoldStacked takes a rectangle that stands on another, so that no row parts
// the halves. With x and y swapped the two stand side by side.
func unfoldStacked(p *Problem) (_ Answer, ok bool) {
	r, s := p.Rectangles[0], p.Rectangles[1]
	if max(r.X1, s.X1) == min(r.X2, s.X2) {
		return 0, false
	}
	return unfold(&Problem{
		Rectangles: []Rect{{X1: r.Y1, Y1: r.X1, X2: r.Y2, Y2: r.X2}, {X1: s.Y1, Y1: s.X1, X2: s.Y2, Y2: s.X2}},
		Character:  Point{X: p.Character.Y, Y: p.Character.X},
		Item:       Point{X: p.Item.Y, Y: p.Item.X},
	})
}
