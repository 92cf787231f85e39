package walk

import (
	"math"

	"example.com/hotpath/impl/internal/budget"
	"example.com/hotpath/impl/outline/internal/plane"
	"example.com/hotpath/impl/variant"
)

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
	claimed         int64 // for contacts
	progress        func(done, total int64)
	turns           int64 // to the right, in this walk
	stopOnceSeen    bool  // for when only the marks matter, and not the answer
	character, item mark
	contacts        map[plane.Point]int64 // the position at which each was first passed
}

// NewWalker returns a Walker that claims its memory in account. Progress may be nil.
func NewWalker(account *budget.Account, progress func(done, total int64)) *Walker {
	return &Walker{account: account, progress: progress}
}

// contactBytesPerBox bounds a Walker's memory: a box has four corners, and a map
// entry with its share of free slots takes up to 40 bytes.
const contactBytesPerBox = 4 * 40

// Shortest returns the length of the shortest way between two points on the
// outline of rects, unless the method or the budget declines.
func (w *Walker) Shortest(m Method, rects []plane.Rect, character, item plane.Point) (int64, error) {
	if err := w.account.Hold("the corner walk", &w.claimed, int64(len(rects))*contactBytesPerBox); err != nil {
		return 0, err
	}
	if err := m.index(rects); err != nil {
		return 0, err
	}
	w.character = mark{bearing: plane.BearingOf(character), position: -1}
	w.item = mark{bearing: plane.BearingOf(item), position: -1}
	w.turns = 0
	clear(w.contacts)
	return m.walk(w)
}

// OnOutline reports whether each of two points lies on the outline of rects. It
// keeps to no budget, and never uses the segment tree, which alone can take over
// log n steps for a ray.
func OnOutline(rects []plane.Rect, character, item plane.Point) (characterIs, itemIs bool) {
	account := budget.NewAccount(variant.Options{MaxMemory: math.MaxInt64})
	w, newMethod := Walker{account: account, stopOnceSeen: true}, NewSweep
	if len(rects) <= MostToScan {
		newMethod = NewScan
	}
	if _, err := w.Shortest(newMethod(account), rects, character, item); err != nil {
		_, _ = w.Shortest(NewWavelet(account), rects, character, item) // only a budget makes it decline
	}
	return w.character.seen(), w.item.seen()
}

// turnsPerReport is how many right turns pass between two reports of progress.
const turnsPerReport = 1 << 11

// report tells of progress, and returns whether the walk should go on.
func (w *Walker) report() bool {
	if w.progress != nil {
		w.progress(w.turns, 0)
	}
	return !w.stopOnceSeen || !w.character.seen() || !w.item.seen()
}

// isMarked reports whether either mark lies on a line. Few lines need a look.
func (w *Walker) isMarked(h plane.Heading, line int32) bool {
	return w.character.bearing[h.Left()] == line || w.item.bearing[h.Left()] == line
}

// look notes the position of each mark on the segment of line that begins at the
// given position. The segment's last point belongs to the next one.
// Inlined, it would take the registers of the loops that seldom call it.
//
//go:noinline
func (w *Walker) look(h plane.Heading, line, from, to int32, position int64) {
	for _, m := range [...]*mark{&w.character, &w.item} {
		if along := m.bearing[h%plane.Headings]; m.bearing[h.Left()] == line && from <= along && along < to && !m.seen() {
			m.position = position + int64(along-from)
		}
	}
}

// passContact cuts off the loop that ends at a contact, if the walk has been there
// before. It returns the position to go on from, or the answer if it is done.
func (w *Walker) passContact(contact plane.Point, now int64) (_ int64, done bool) {
	first, ok := w.contacts[contact]
	if !ok {
		if w.contacts == nil {
			w.contacts = make(map[plane.Point]int64)
		}
		w.contacts[contact] = now
		return now, false
	}
	if answer, done := w.cutLoop(first, now); done {
		return answer, true
	}
	return first, false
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
