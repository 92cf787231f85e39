// Package walk measures the outline from corner to corner, without building the
// union of the rectangles. Its hot path is the ray that finds the next corner,
// and each Method has a file.
//
// The walk goes once round the terrain anticlockwise, along the side of one
// box at a time. If another box stands in the way it turns right onto that box;
// if none does, it turns left at the end of its own. Two more rules come free:
//
//   - A box that only touches the end of the side is in the way too, so the
//     walk never slips through a corner contact into a hole.
//   - Where a second box carries the side straight on, the walk turns left,
//     finds that box in the way at once, and turns back right.
//
// Every left turn uses up a corner of a box, and right turns are four fewer,
// so n boxes take under 8n steps however often they cross.
package walk

import (
	"example.com/hotpath/impl/internal/budget"
	"example.com/hotpath/impl/outline/internal/plane"
)

// noBox stands for the index of a box where there is none.
const noBox = -1

// A Method finds the corners of the outline.
type Method interface {
	// index prepares for a terrain, or declines it.
	index([]plane.Rect) error

	// walk takes w once round that terrain, and returns the answer or gives up.
	walk(w *Walker) (int64, error)
}

// rays find what stands in the walk's way, one step at a time.
type rays interface {
	// blocker follows the side of box on with heading h, from the coordinate
	// from to the side's end, both included. It returns a nearest box that begins
	// on that segment and flanks it, or noBox. The segment starts where it leaves
	// box came, or at the side's first corner if came is on. No flanking box
	// straddles that place.
	blocker(h plane.Heading, on, came, from int32) int32
}

// terrain is the part that all rays have in common.
type terrain struct {
	account *budget.Account
	claimed int64 // for the boxes and their index
	boxes   []plane.Box
}

// hold claims n boxes, and an index of so many bytes.
func (t *terrain) hold(what string, n int, indexBytes int64) error {
	return t.account.Hold(what, &t.claimed, budget.SizeOf[plane.Box](int64(n))+indexBytes)
}

// follow walks round boxes, with a ray for each step.
func (w *Walker) follow(r rays, boxes []plane.Box) int64 {
	on := firstCorner(boxes)
	home := boxes[on]
	h, came, from, position := plane.East, on, home.Near(plane.East), int64(0)
	for {
		line, end := boxes[on].Line(h), boxes[on].Far(h)
		to, next := end, r.blocker(h, on, came, from)
		if next != noBox {
			to = boxes[next].Near(h)
		}
		if w.isMarked(h, line) {
			w.look(h, line, from, to, position)
		}
		position += int64(to - from)

		if next == noBox {
			if h == plane.South && line == home.Line(plane.South) && to == home.Far(plane.South) {
				answer, _ := w.cutLoop(0, position)
				return answer
			}
			h, came, from = h.Left(), on, line
			continue
		}
		if to == end && boxes[next].Far(h.Left()) == line {
			var done bool
			if position, done = w.passContact(plane.PointAt(h, to, line), position); done {
				return position
			}
		}
		if w.turns++; w.turns%turnsPerReport == 0 && !w.report() {
			return 0
		}
		h, on, came, from = h.Right(), next, on, -line
	}
}

// firstCorner returns the box whose lower left corner is the lowest of the
// leftmost. The outline passes that corner exactly once, and leaves it eastwards.
func firstCorner(boxes []plane.Box) int32 {
	first, x, y := 0, boxes[0].Near(plane.East), boxes[0].Near(plane.North)
	for i := range boxes {
		if b := &boxes[i]; b.Near(plane.East) < x || b.Near(plane.East) == x && b.Near(plane.North) < y {
			first, x, y = i, b.Near(plane.East), b.Near(plane.North)
		}
	}
	return int32(first)
}
