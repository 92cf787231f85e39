// Package wavelet finds the least member of a changing set that is at or above
// a bound, at any moment of the set's history, in O(log n) time and O(n log n)
// bits.
//
// A wavelet matrix holds a sequence of numbers as one bit vector for each of
// their bits, the highest first, and partitions the sequence by that bit
// before it goes on to the next. Counting set bits then follows any prefix of
// the sequence down the levels, and tells how many of its numbers begin with
// given bits. One matrix for the arrivals and one for the departures tell
// whether any such number is present.
package wavelet

import "math/bits"

// A History is a set of the numbers below n, each of which arrives once and
// later departs.
type History struct {
	arrivals, departures []level // indexed by bit
}

// A level holds one bit of each number.
type level struct {
	words []word
	zeros int32
}

// A word is 32 bits of a level and the count of set bits before them, side by
// side so that one cache line answers a query.
type word struct {
	bits       uint32
	onesBefore int32
}

// Bytes returns the memory that a History of n numbers holds.
func Bytes(n int) int64 {
	const wordBytes, levelBytes = 8, 32
	return 2 * int64(bits.Len(uint(n))) * (int64(n/32+1)*wordBytes + levelBytes)
}

// New returns the History with the given orders of arrival and departure, both
// permutations of the numbers below n. It overwrites them, and spare, which
// must be as long.
func New(arrivals, departures, spare []int32) History {
	return History{newMatrix(arrivals, spare), newMatrix(departures, spare)}
}

func newMatrix(numbers, spare []int32) []level {
	levels := make([]level, bits.Len(uint(len(numbers))))
	for bit := len(levels) - 1; bit >= 0; bit-- {
		words := make([]word, len(numbers)/32+1)
		zeros, ones := 0, 0
		for w := range words {
			words[w].onesBefore = int32(ones)
			var set uint32
			for i, number := range numbers[32*w : min(32*w+32, len(numbers))] {
				// Write to both halves and advance one: the bit is unpredictable.
				one := int(number >> (bit & 31) & 1)
				numbers[zeros], spare[ones] = number, number
				zeros, ones = zeros+1-one, ones+one
				set |= uint32(one) << (i & 31)
			}
			words[w].bits = set
		}
		copy(numbers[zeros:], spare[:ones])
		levels[bit] = level{words, int32(zeros)}
	}
	return levels
}

// split returns where position i lands on the next level, among the numbers
// whose bit is clear and among those whose bit is set.
func (l *level) split(i int32) (low, high int32) {
	w := l.words[i>>5]
	ones := w.onesBefore + int32(bits.OnesCount32(w.bits&(1<<(i&31)-1)))
	return i - ones, l.zeros + ones
}

// A group is the numbers that share their high bits. Both matrices hold the
// same numbers, so a group begins at the same position in each, and the ends
// of its two prefixes differ just when one of its numbers is present.
type group struct {
	arrived, departed int32
	highBits          int32
}

func (g group) present() bool { return g.arrived > g.departed }

func (h *History) split(g group, bit int) (low, high group) {
	low.highBits, high.highBits = g.highBits, g.highBits|1<<(bit&31)
	low.arrived, high.arrived = h.arrivals[bit].split(g.arrived)
	low.departed, high.departed = h.departures[bit].split(g.departed)
	return low, high
}

// Next returns the least number, bound or more, that is among the first
// arrived arrivals and not among the first departed departures, if there is
// one. Those departures must all be among those arrivals, and bound at most n.
func (h *History) Next(arrived, departed, bound int32) (number int32, ok bool) {
	// Follow the bound's own bits, noting the last group passed that lies above it.
	g, above, bitsLeft := group{arrived: arrived, departed: departed}, group{}, 0
	for bit := len(h.arrivals) - 1; bit >= 0 && g.present(); bit-- {
		low, high := h.split(g, bit)
		if bound>>(bit&31)&1 == 1 {
			g = high
			continue
		}
		if g = low; high.present() {
			above, bitsLeft = high, bit
		}
	}
	if g.present() {
		return bound, true
	}
	for bit := bitsLeft - 1; bit >= 0; bit-- {
		low, high := h.split(above, bit)
		if above = high; low.present() {
			above = low
		}
	}
	return above.highBits, above.present()
}
