package outline

import (
	"math/bits"

	"example.com/hotpath/impl/outline/internal/radix"
	"example.com/hotpath/impl/variant"
)

// bitRows walks from corner to corner (see walk.go), and gives each side a row
// of bits that says which boxes it may run into.
//
// Number the boxes in the order in which a heading meets them. Those that begin
// alongside one side then have consecutive numbers, and a sweep across the
// heading, which keeps a bit for each box that it is inside, hands the side its
// row by copying a few words. A ray is the next set bit: one instruction looks
// at 64 boxes, and nothing is searched. What remains is the sorting, and rows
// of n² bits in all where many sides are long, as in a lattice.
type bitRows struct {
	options variant.Options
	sorter  radix.Sorter
	walker  walker
	boxes   []box
	order   [headings][]int32 // the boxes, as each heading meets them
	sides   [headings][]sideRow
	inside  []uint64 // the sweep's bits
	words   []uint64 // the rows, end to end
}

// A sideRow places the side that one heading follows, among that heading's numbers.
type sideRow struct {
	number     int32 // of its box
	first, end int32 // of the boxes that begin alongside it, its ends included
	base       int32 // number i has its bit in bitRows.words[base+i/64]
}

// maxRowWords keeps sideRow.base within its type.
const maxRowWords = 1 << 30

func newBitRows(o variant.Options) Solver { return emptyBitRows(o) }

func emptyBitRows(o variant.Options) *bitRows {
	return &bitRows{options: o, walker: walker{progress: o.Progress}}
}

// bitRowsBytes bounds the memory for n boxes whose rows take so many words.
func bitRowsBytes(n int, words int64) int64 {
	const sideBytes, indexBytes, wordBytes = 16, 4, 8
	const bytesPerBox = headings*(sideBytes+indexBytes) + 2*radix.BytesPerPair + 1
	return int64(n)*(walkerBytesPerBox+bytesPerBox) + words*wordBytes
}

func (s *bitRows) Solve(p *Problem) (Answer, error) {
	if err := s.afford(len(p.Rectangles), 0); err != nil {
		return 0, err
	}
	words := s.plan(p.Rectangles)
	if err := s.afford(len(p.Rectangles), words); err != nil {
		return 0, err
	}
	if words > maxRowWords {
		return 0, variant.Decline("the rows of bits take %d words, and can number at most %d", words, maxRowWords)
	}
	return s.walkPlanned(p, words), nil
}

func (s *bitRows) afford(n int, words int64) error {
	return s.options.Afford("the table of bit rows", bitRowsBytes(max(n, cap(s.boxes)), max(words, int64(cap(s.words)))))
}

// plan numbers the boxes for each heading, and returns how many words the rows take.
func (s *bitRows) plan(rects []Rect) (words int64) {
	n := len(rects)
	s.boxes = westToEast(&s.sorter, s.boxes, rects)
	for axis := east; axis <= north; axis++ {
		// The sort is stable, so read in either direction, boxes begin at a
		// coordinate before any end there.
		events := s.sorter.Input(2 * n)
		for i := range s.boxes {
			events[i] = radix.Pair{Key: s.boxes[i].near(axis), Value: int32(i)}
			events[n+i] = radix.Pair{Key: s.boxes[i].far(axis), Value: ^int32(i)}
		}
		events = s.sorter.Sort()
		words += s.number(axis, events) + s.number(axis.back(), events)
	}
	return words
}

// number fills order[h] and sides[h] from the sorted ends of the boxes along
// h's axis, and returns how many words the heading's rows take.
func (s *bitRows) number(h heading, events []radix.Pair) (words int64) {
	order, sides := resize(s.order[h], len(s.boxes)), resize(s.sides[h], len(s.boxes))
	s.order[h], s.sides[h] = order, sides
	i, step, flip := 0, 1, int32(0)
	if h >= west {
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

func (s *bitRows) walkPlanned(p *Problem, words int64) Answer {
	s.fill(words)
	return s.walker.walk(s.boxes, s, p.Character, p.Item)
}

// fill writes the rows that plan has counted.
func (s *bitRows) fill(words int64) {
	s.words, s.inside = resize(s.words, int(words)), resize(s.inside, len(s.boxes)/64+1)
	filled := int32(0)
	for h := range heading(headings) {
		filled = s.sweep(h, filled)
	}
}

// sweep writes the rows of heading h from words[filled] on, and returns where they end.
func (s *bitRows) sweep(h heading, filled int32) int32 {
	sides, inside, words := s.sides[h], s.inside, s.words
	entering, leaving := s.order[h.left()], s.order[h.right()]
	leftward, rightward := s.sides[h.left()], s.sides[h.right()]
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

func (s *bitRows) blocker(h heading, on, came, _ int32) int32 {
	sides := s.sides[h%headings]
	side := &sides[on]
	number := side.first
	if came != on {
		number = sides[came].end
	}
	for ; number < side.end; number = (number | 63) + 1 {
		if ahead := s.words[side.base+number>>6] >> (number & 63); ahead != 0 {
			if number += int32(bits.TrailingZeros64(ahead)); number < side.end {
				return s.order[h%headings][number]
			}
		}
	}
	return noBox
}
