package walk

import (
	"example.com/hotpath/impl/internal/budget"
	"example.com/hotpath/impl/outline/internal/plane"
	"example.com/hotpath/impl/outline/internal/radix"
	"example.com/hotpath/impl/variant"
)

// sweep shoots the rays from all the corners before the walk begins, and needs no
// index for the others. Its walk is Walker.follow with the rays written in, as a
// call for each would cost more than the ray.
//
// Number the boxes in the order in which a heading meets them. A line swept across
// the terrain keeps a bit for each box that it is inside, so as it passes a side,
// the ray from that side's corner is the next set bit. These rays are the long
// ones, and none waits for another. A ray that starts where two sides cross tries
// the boxes in order from there, and nearly always stops at the first or second.
//
// Ties are broken once, by the sort: a box that begins sorts before one that ends,
// and otherwise the earlier first. That is as if every box had grown by a hair of
// its own, so the walk compares numbers that never tie, and reads coordinates only
// to add up lengths.
//
// What remains is the two sorts, and a cache line for each box that the walk turns
// onto. Terrain can be made on which the rays from crossings pass many boxes, and
// then the sweep gives up.
type sweep struct {
	account *budget.Account
	claimed int64

	boxes   []numberedBox
	order   []int32         // the box that has each number
	sorters [2]radix.Sorter // for the sides along x and along y
	inside  numberSet       // of the boxes that the swept line is inside
}

// A numberedBox is all that the walk reads of a box, in one cache line. Heading h
// numbers n boxes from h×n up, so that one list and one set serve all four.
type numberedBox struct {
	plane.Box
	number [plane.Headings]int32
	end    [plane.Headings]int32 // the first number that the heading meets after leaving this box
	hit    [plane.Headings]int32 // the number that the ray from the corner meets, or end and up
}

// missesPerBox is how many boxes the rays may try in vain, for each box. That many
// take about as long as the sweep itself.
const missesPerBox = 32

// mostUnordered is the number of boxes up to which they fit the second-level
// cache, and their order in memory does not matter.
const mostUnordered = 8192

// NewSweep returns the Method that shoots the rays from corners in a sweep.
func NewSweep(account *budget.Account) Method { return &sweep{account: account} }

func (s *sweep) index(rects []plane.Rect) error {
	const bytesPerBox = 64 + plane.Headings*4 + 1 // the box, the order and the set
	n := len(rects)
	if err := s.account.Hold("the sweep", &s.claimed, int64(n)*bytesPerBox+2*radix.Bytes(2*n)); err != nil {
		return err
	}
	s.boxes, s.order = budget.Fit(s.boxes, n), budget.Fit(s.order, plane.Headings*n)
	s.inside.reset(plane.Headings * n)
	alongX, alongY := s.sorters[0].Input(2*n), s.sorters[1].Input(2*n)
	if n <= mostUnordered {
		for i, r := range rects {
			s.boxes[i].Box = plane.BoxOf(r)
		}
	} else {
		for i, pair := range plane.SortedByLeft(&s.sorters[0], rects) {
			s.boxes[i].Box = plane.BoxOf(rects[pair.Value])
		}
		alongX = s.sorters[0].Input(2 * n)
	}
	for i := range s.boxes {
		b, box := &s.boxes[i], int32(i)*plane.Headings
		alongX[i] = radix.Pair{Key: b.Near(plane.East), Value: box + int32(plane.East)}
		alongX[n+i] = radix.Pair{Key: b.Far(plane.East), Value: box + int32(plane.West)}
		alongY[i] = radix.Pair{Key: b.Near(plane.North), Value: box + int32(plane.North)}
		alongY[n+i] = radix.Pair{Key: b.Far(plane.North), Value: box + int32(plane.South)}
	}
	alongX, alongY = s.sorters[0].Sort(), s.sorters[1].Sort()
	s.number(plane.East, alongX)
	s.number(plane.North, alongY)
	s.shoot(plane.East, alongY)
	s.shoot(plane.North, alongX)
	return nil
}

// sideOf unpacks a sorted side into its box and the heading that enters there.
func sideOf(pair radix.Pair) (box int32, entering plane.Heading) {
	return pair.Value >> 2, plane.Heading(pair.Value & 3)
}

// number numbers the boxes for a heading and its reverse, from their sides along it.
func (s *sweep) number(h plane.Heading, sides []radix.Pair) {
	h %= plane.Headings
	boxes, order, back, n := s.boxes, s.order, h.Back(), int32(len(s.boxes))
	entered, notLeft := int32(h)*n, int32(back+1)*n
	for _, side := range sides {
		i, entering := sideOf(side)
		if b := &boxes[i]; entering == h {
			b.number[h], b.end[back], order[entered] = entered, notLeft, i
			entered++
		} else {
			notLeft--
			b.number[back], b.end[h], order[notLeft] = notLeft, entered, i
		}
	}
}

// shoot finds the hits of a heading and its reverse, from the sides across it.
func (s *sweep) shoot(h plane.Heading, sides []radix.Pair) {
	h %= plane.Headings
	boxes, inside, back := s.boxes, &s.inside, h.Back()
	for _, side := range sides {
		i, entering := sideOf(side)
		b := &boxes[i]
		if entering < plane.West {
			inside.add(b.number[h])
			inside.add(b.number[back])
		} else {
			inside.remove(b.number[h])
			inside.remove(b.number[back])
		}
		ray := entering.Right() // which follows this side with the box on its left
		hit := b.number[ray] + 1
		if hit < b.end[ray] {
			hit = inside.next(hit, b.end[ray])
		}
		b.hit[ray] = hit
	}
}

func (s *sweep) walk(w *Walker) (int64, error) {
	boxes, order, missesLeft := s.boxes, s.order, missesPerBox*len(s.boxes)
	// Nothing lies west of the first box, so its left side is all outline.
	home := &boxes[order[0]]
	on, h := home, plane.East
	number, from, position := on.hit[h], on.Near(h), int64(0)
	for {
		for number >= on.end[h%plane.Headings] { // nothing in the way: turn left
			line, to := on.Line(h), on.Far(h)
			if w.isMarked(h, line) {
				w.look(h, line, from, to, position)
			}
			position += int64(to - from)
			if on == home && h == plane.South {
				answer, _ := w.cutLoop(0, position)
				return answer, nil
			}
			h = h.Left()
			number, from = on.hit[h], line
		}
		next, left := &boxes[order[number]], h.Left()
		if next.number[left] > on.number[left] || next.end[left] <= on.number[left] { // clear of the line
			if missesLeft--; missesLeft < 0 {
				return 0, variant.Decline("the rays from crossings pass over %d rectangles for each one", missesPerBox)
			}
			number++
			continue
		}
		line, to := on.Line(h), next.Near(h)
		if w.isMarked(h, line) {
			w.look(h, line, from, to, position)
		}
		position += int64(to - from)
		if next.Far(left) == line && to == on.Far(h) {
			var done bool
			if position, done = w.passContact(plane.PointAt(h, to, line), position); done {
				return position, nil
			}
		}
		if w.turns++; w.turns%turnsPerReport == 0 && !w.report() {
			return 0, nil
		}
		h = h.Right()
		on, number, from = next, on.end[h], -line
	}
}
