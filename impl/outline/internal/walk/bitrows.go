package walk

import (
	"math/bits"

	"example.com/hotpath/impl/internal/budget"
	"example.com/hotpath/impl/outline/internal/plane"
	"example.com/hotpath/impl/outline/internal/radix"
	"example.com/hotpath/impl/variant"
)

// bitRows gives each side a row of bits that says which boxes it may run into.
//
// Number the boxes in the order in which a heading meets them. Those that begin
// alongside one side then have consecutive numbers, and a sweep across the
// heading, which keeps a bit for each box that it is inside, hands the side its
// row by copying a few words. A ray is the next set bit: one instruction looks
// at 64 boxes, and nothing is searched. What remains is the sorting, and rows
// of n² bits in all where many sides are long, as in a lattice.
type bitRows struct {
	terrain
	mostWords func(boxes int64) int64 // that the rows may take

	sorter radix.Sorter
	order  [plane.Headings][]int32 // the boxes, as each heading meets them
	sides  [plane.Headings][]sideRow
	inside []uint64 // the sweep's bits
	words  []uint64 // the rows, end to end
}

// A sideRow places the side that one heading follows, among that heading's numbers.
type sideRow struct {
	number     int32 // of its box
	first, end int32 // of the boxes that begin alongside it, its ends included
	base       int32 // number i has its bit in bitRows.words[base+i/64]
}

// NewBitRows returns the Method that gives each side a row of bits.
func NewBitRows(account *budget.Account) Method {
	const mostWords = 1 << 30 // keeps sideRow.base within its type
	return &bitRows{terrain: terrain{account: account}, mostWords: func(int64) int64 { return mostWords }}
}

// NewShortRows is NewBitRows, but declines where a segment tree is faster, or
// where the rows would take the largest terrain near 1 GiB.
func NewShortRows(account *budget.Account) Method {
	const wordsPerBox, mostWords = 96, 48_000_000
	return &bitRows{terrain: terrain{account: account}, mostWords: func(n int64) int64 { return min(n*wordsPerBox, mostWords) }}
}

// bitRowsBytes bounds the memory of the index of n boxes, but for the rows.
func bitRowsBytes(n int) int64 {
	const sideBytes, indexBytes = 16, 4
	return int64(n)*(plane.Headings*(sideBytes+indexBytes)+1) + radix.Bytes(2*n)
}

func (s *bitRows) index(rects []plane.Rect) error {
	const what = "the table of bit rows"
	if err := s.hold(what, len(rects), bitRowsBytes(len(rects))); err != nil {
		return err
	}
	words := s.plan(rects)
	if most := s.mostWords(int64(len(rects))); words > most {
		return variant.Decline("the rows of bits take %d words, and can number at most %d", words, most)
	}
	if err := budget.Resize(s.account, what, &s.words, words); err != nil {
		return err
	}
	s.inside = budget.Fit(s.inside, len(s.boxes)/64+1)
	filled := int32(0)
	for h := range plane.Heading(plane.Headings) {
		filled = s.sweep(h, filled)
	}
	return nil
}

// plan numbers the boxes for each heading, and returns how many words the rows take.
func (s *bitRows) plan(rects []plane.Rect) (words int64) {
	n := len(rects)
	s.boxes = plane.WestToEast(&s.sorter, s.boxes, rects)
	for axis := plane.East; axis <= plane.North; axis++ {
		// The sort is stable, so read in either direction, boxes begin at a
		// coordinate before any end there.
		events := s.sorter.Input(2 * n)
		for i := range s.boxes {
			events[i] = radix.Pair{Key: s.boxes[i].Near(axis), Value: int32(i)}
			events[n+i] = radix.Pair{Key: s.boxes[i].Far(axis), Value: ^int32(i)}
		}
		events = s.sorter.Sort()
		words += s.number(axis, events) + s.number(axis.Back(), events)
	}
	return words
}

// number fills order[h] and sides[h] from the sorted ends of the boxes along
// h's axis, and returns how many words the heading's rows take.
func (s *bitRows) number(h plane.Heading, events []radix.Pair) (words int64) {
	order, sides := budget.Fit(s.order[h], len(s.boxes)), budget.Fit(s.sides[h], len(s.boxes))
	s.order[h], s.sides[h] = order, sides
	i, step, flip := 0, 1, int32(0)
	if h >= plane.West {
		i, step, flip = len(events)-1, -1, ^0
	}
	var met, metBefore int32
	for coordinate := events[i].Key; uint(i) < uint(len(events)); i += step {
		if events[i].Key != coordinate {
			metBefore = met
		}
		coordinate = events[i].Key
		if b := events[i].Value ^ flip; b >= 0 {
			order[met], sides[b].number, sides[b].first = b, met, metBefore
			met++
		} else {
			side := &sides[^b]
			side.end = met
			words += int64(met>>6 - side.first>>6 + 1)
		}
	}
	return words
}

// sweep writes the rows of heading h from words[filled] on, and returns where they end.
func (s *bitRows) sweep(h plane.Heading, filled int32) int32 {
	sides, inside, words := s.sides[h], s.inside, s.words
	entering, leaving := s.order[h.Left()], s.order[h.Right()]
	leftward, rightward := s.sides[h.Left()], s.sides[h.Right()]
	clear(inside)
	toggle := func(b int32) {
		number := uint32(sides[b].number)
		inside[number/64] ^= 1 << (number % 64)
	}
	entered, notLeft := int32(0), int32(len(leaving))
	for _, b := range entering {
		// A box flanks this side if it begins before the line and does not end before it.
		for ; entered < leftward[b].first; entered++ {
			toggle(entering[entered])
		}
		for ; notLeft > rightward[b].end; notLeft-- {
			toggle(leaving[notLeft-1])
		}
		side := &sides[b]
		side.base = filled - side.first>>6
		filled += int32(copy(words[filled:], inside[side.first>>6:side.end>>6+1]))
	}
	return filled
}

func (s *bitRows) walk(w *Walker) (int64, error) { return w.follow(s, s.boxes), nil }

func (s *bitRows) blocker(h plane.Heading, on, came, _ int32) int32 {
	sides := s.sides[h%plane.Headings]
	side := &sides[on]
	number := side.first
	if came != on {
		number = sides[came].end
	}
	for ; number < side.end; number = (number | 63) + 1 {
		if ahead := s.words[side.base+number>>6] >> (number & 63); ahead != 0 {
			if number += int32(bits.TrailingZeros64(ahead)); number < side.end {
				return s.order[h%plane.Headings][number]
			}
		}
	}
	return noBox
}
