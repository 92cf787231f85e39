package outline

// This file is the walk from corner to corner that corners, bitrows, segtree
// and wavelet share. They differ only in how they find the next corner.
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

// noBox stands for the index of a box where there is none.
const noBox = -1

// A rayShooter finds what stands in the walk's way.
type rayShooter interface {
	// blocker follows the side of box on with heading h, from the coordinate
	// from to the side's end, both included. It returns a nearest box that begins
	// on that stretch and flanks it, or noBox. The stretch starts where it leaves
	// box came, or at the side's first corner if came is on. No flanking box
	// straddles that place.
	blocker(h heading, on, came, from int32) int32
}

// A mark is the character or the item, as the walk knows it.
type mark struct {
	bearing  bearing
	position int64 // how far along the walk it lies; negative until it is seen
	detour   int64 // from the point itself to position, if its loop was cut off
}

func (m *mark) seen() bool { return m.position >= 0 }

// A walker measures the way between two points of the outline.
//
// The walk passes some corner contacts twice, so the outline is a tree of
// loops. On coming back to a contact the walker cuts off the loop that it has
// just closed, and carries a mark on that loop to the contact by the shorter
// side. The first loop that holds both marks gives the answer.
type walker struct {
	progress        func(done, total int64)
	stopOnceSeen    bool // for when only the marks matter, and not the answer
	character, item mark
	contacts        map[Point]int64 // the position at which each was first passed
}

// walkerBytesPerBox bounds a walker's memory and that of its boxes: a box has
// four corners, and a map entry with its share of free slots takes up to 40 bytes.
const walkerBytesPerBox = 4*40 + 16

// stepsPerReport is how many corners pass between two reports of progress.
const stepsPerReport = 1 << 12

// walk returns the length of the shortest way. That means nothing unless both
// marks have been seen, or if stopOnceSeen is set.
func (w *walker) walk(boxes []box, shooter rayShooter, character, item Point) Answer {
	w.character = mark{bearing: bearingOf(character), position: -1}
	w.item = mark{bearing: bearingOf(item), position: -1}
	clear(w.contacts)

	on := firstCorner(boxes)
	home := boxes[on]
	h, came, from, position := east, on, home.near(east), int64(0)
	for step := int64(1); ; step++ {
		if step%stepsPerReport == 0 {
			if w.stopOnceSeen && w.character.seen() && w.item.seen() {
				return 0
			}
			if w.progress != nil {
				w.progress(step, 0)
			}
		}
		line, end := boxes[on].line(h), boxes[on].far(h)
		to, next := end, shooter.blocker(h, on, came, from)
		if next != noBox {
			to = boxes[next].near(h)
		}
		w.character.look(h, line, from, to, position)
		w.item.look(h, line, from, to, position)
		position += int64(to - from)

		if next == noBox {
			if h == south && line == home.line(south) && to == home.far(south) {
				answer, _ := w.cutLoop(0, position)
				return answer
			}
			h, came, from = h.left(), on, line
			continue
		}
		if to == end && boxes[next].far(h.left()) == line {
			begin := w.firstPassed(pointAt(h, to, line), position)
			if answer, done := w.cutLoop(begin, position); done {
				return answer
			}
			position = begin
		}
		h, on, came, from = h.right(), next, on, -line
	}
}

// look notes the mark's position if it lies on the stretch of line that begins
// at the given position. The stretch's last point belongs to the next one.
func (m *mark) look(h heading, line, from, to int32, position int64) {
	if m.bearing[h.left()] != line {
		return
	}
	if along := m.bearing[h%headings]; from <= along && along < to && !m.seen() {
		m.position = position + int64(along-from)
	}
}

// firstPassed returns the position at which the walk first came to a contact,
// which is now if it has not been there before.
func (w *walker) firstPassed(contact Point, now int64) int64 {
	if first, ok := w.contacts[contact]; ok {
		return first
	}
	if w.contacts == nil {
		w.contacts = make(map[Point]int64)
	}
	w.contacts[contact] = now
	return now
}

// cutLoop removes the loop between two positions of the same point. It is done
// if both marks lie on the loop.
func (w *walker) cutLoop(begin, end int64) (answer Answer, done bool) {
	behind, ahead := &w.character, &w.item
	if behind.position > ahead.position {
		behind, ahead = ahead, behind
	}
	switch {
	case behind.position >= begin:
		return Answer(behind.detour + shorterWay(ahead.position-behind.position, end-begin) + ahead.detour), true
	case ahead.position >= begin:
		ahead.detour += shorterWay(ahead.position-begin, end-begin)
		ahead.position = begin
	}
	return 0, false
}
