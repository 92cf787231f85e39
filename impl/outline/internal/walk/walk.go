// Package walk measures the outline from corner to corner, without building the
// union of the rectangles. Its hot path is the ray that finds the next corner,
// and each implementation of Rays has a file.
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

// Rays find what stands in the walk's way.
type Rays interface {
	// Index prepares for a terrain, or declines it.
	Index([]plane.Rect) error

	// indexed returns the terrain, in the order that blocker's indexes refer to.
	indexed() []plane.Box

	// blocker follows the side of box on with heading h, from the coordinate
	// from to the side's end, both included. It returns a nearest box that begins
	// on that stretch and flanks it, or noBox. The stretch starts where it leaves
	// box came, or at the side's first corner if came is on. No flanking box
	// straddles that place.
	blocker(h plane.Heading, on, came, from int32) int32
}

// terrain is the part that all Rays have in common.
type terrain struct {
	account *budget.Account
	booked  int64 // for the boxes and their index
	boxes   []plane.Box
}

func (t *terrain) indexed() []plane.Box { return t.boxes }

// hold books n boxes, and an index of so many bytes.
func (t *terrain) hold(what string, n int, indexBytes int64) error {
	return t.account.Hold(what, &t.booked, budget.SizeOf[plane.Box](int64(n))+indexBytes)
}

// A mark is the character or the item, as the walk knows it.
type mark struct {
	bearing  plane.Bearing
	position int64 // how far along the walk it lies; negative until it is seen
	detour   int64 // from the point itself to position, if its loop was cut off
}

func (m *mark) seen() bool { return m.position >= 0 }

// A Walker measures the way between two points of the outline.
//
// The walk passes some corner contacts twice, so the outline is a tree of
// loops. On coming back to a contact the walker cuts off the loop that it has
// just closed, and carries a mark on that loop to the contact by the shorter
// side. The first loop that holds both marks gives the answer.
type Walker struct {
	account         *budget.Account
	booked          int64 // for contacts
	progress        func(done, total int64)
	stopOnceSeen    bool // for when only the marks matter, and not the answer
	character, item mark
	contacts        map[plane.Point]int64 // the position at which each was first passed
}

// NewWalker returns a Walker that books its memory in account. Progress may be nil.
func NewWalker(account *budget.Account, progress func(done, total int64)) *Walker {
	return &Walker{account: account, progress: progress}
}

// contactBytesPerBox bounds a Walker's memory: a box has four corners, and a map
// entry with its share of free slots takes up to 40 bytes.
const contactBytesPerBox = 4 * 40

// Shortest returns the length of the shortest way between two points on the
// outline of the terrain that rays have indexed.
func (w *Walker) Shortest(rays Rays, character, item plane.Point) (int64, error) {
	if err := w.account.Hold("the corner walk", &w.booked, int64(len(rays.indexed()))*contactBytesPerBox); err != nil {
		return 0, err
	}
	return w.walk(rays, character, item), nil
}

// stepsPerReport is how many corners pass between two reports of progress.
const stepsPerReport = 1 << 12

// walk returns the length of the shortest way. That means nothing unless both
// marks have been seen, or if stopOnceSeen is set.
func (w *Walker) walk(rays Rays, character, item plane.Point) int64 {
	w.character = mark{bearing: plane.BearingOf(character), position: -1}
	w.item = mark{bearing: plane.BearingOf(item), position: -1}
	clear(w.contacts)

	boxes := rays.indexed()
	on := firstCorner(boxes)
	home := boxes[on]
	h, came, from, position := plane.East, on, home.Near(plane.East), int64(0)
	for step := int64(1); ; step++ {
		if step%stepsPerReport == 0 {
			if w.stopOnceSeen && w.character.seen() && w.item.seen() {
				return 0
			}
			if w.progress != nil {
				w.progress(step, 0)
			}
		}
		line, end := boxes[on].Line(h), boxes[on].Far(h)
		to, next := end, rays.blocker(h, on, came, from)
		if next != noBox {
			to = boxes[next].Near(h)
		}
		w.character.look(h, line, from, to, position)
		w.item.look(h, line, from, to, position)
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
			begin := w.firstPassed(plane.PointAt(h, to, line), position)
			if answer, done := w.cutLoop(begin, position); done {
				return answer
			}
			position = begin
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

// look notes the mark's position if it lies on the stretch of line that begins
// at the given position. The stretch's last point belongs to the next one.
func (m *mark) look(h plane.Heading, line, from, to int32, position int64) {
	if m.bearing[h.Left()] != line {
		return
	}
	if along := m.bearing[h%plane.Headings]; from <= along && along < to && !m.seen() {
		m.position = position + int64(along-from)
	}
}

// firstPassed returns the position at which the walk first came to a contact,
// which is now if it has not been there before.
func (w *Walker) firstPassed(contact plane.Point, now int64) int64 {
	if first, ok := w.contacts[contact]; ok {
		return first
	}
	if w.contacts == nil {
		w.contacts = make(map[plane.Point]int64)
	}
	w.contacts[contact] = now
	return now
}

// cutLoop removes the loop between two positions of the same point. It is done
// if both marks lie on the loop.
func (w *Walker) cutLoop(begin, end int64) (answer int64, done bool) {
	behind, ahead := &w.character, &w.item
	if behind.position > ahead.position {
		behind, ahead = ahead, behind
	}
	switch {
	case behind.position >= begin:
		return behind.detour + plane.ShorterWay(ahead.position-behind.position, end-begin) + ahead.detour, true
	case ahead.position >= begin:
		ahead.detour += plane.ShorterWay(ahead.position-begin, end-begin)
		ahead.position = begin
	}
	return 0, false
}
