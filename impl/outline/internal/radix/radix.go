// Package radix sorts coordinates in linear time.
package radix

import "math/bits"

// A Pair is a key to sort by and the value that goes with it.
type Pair struct{ Key, Value int32 }

// Bytes returns the memory of a Sorter of n pairs: the pairs twice, and counters.
func Bytes(n int) int64 { return 2*8*int64(n) + 4*int64(counters(n)) }

func counters(pairs int) int { return min(1<<maxDigitBits, bucketsPerPair*pairs) }

// bucketsPerPair is how many counters cost less than moving a pair once more.
const bucketsPerPair = 4

// maxDigitBits keeps the counters, and a cache line for each bucket, close to
// the core.
const maxDigitBits = 12

// A Sorter sorts pairs by key, stably, and keeps its buffers for the next
// sort. The zero value is ready to use.
type Sorter struct {
	pairs, spare []Pair
	counters     []int32
}

// Input returns n pairs for the caller to fill before calling Sort.
func (s *Sorter) Input(n int) []Pair {
	if n > cap(s.pairs) {
		s.pairs, s.spare = make([]Pair, n), make([]Pair, n)
		s.counters = make([]int32, counters(n))
	}
	s.pairs, s.spare = s.pairs[:n], s.spare[:n]
	return s.pairs
}

// Sort returns the input in order. The result is valid until the next Input.
func (s *Sorter) Sort() []Pair {
	if len(s.pairs) == 0 {
		return nil
	}
	least, most := s.pairs[0].Key, s.pairs[0].Key
	for _, p := range s.pairs {
		least, most = min(least, p.Key), max(most, p.Key)
	}
	// Sort only the bits in which keys differ.
	keyBits := bits.Len32(uint32(most - least))
	widest := bits.Len(uint(counters(len(s.pairs)))) - 1
	for shift := 0; shift < keyBits; {
		passesLeft := (keyBits - shift + widest - 1) / widest
		width := (keyBits - shift + passesLeft - 1) / passesLeft
		distribute(s.spare, s.pairs, s.counters[:1<<width], least, uint(shift))
		s.pairs, s.spare = s.spare, s.pairs
		shift += width
	}
	return s.pairs
}

// distribute copies src to dst in the order of one digit of Key-least. There is a
// counter in next for each value of the digit.
func distribute(dst, src []Pair, next []int32, least int32, shift uint) {
	clear(next)
	mask := uint(len(next) - 1)
	_ = next[mask] // spares the loops their bounds checks
	shift %= 32
	for _, p := range src {
		next[uint(uint32(p.Key-least)>>shift)&mask]++
	}
	total := int32(0)
	for digit, count := range next {
		next[digit] = total
		total += count
	}
	for _, p := range src {
		place := &next[uint(uint32(p.Key-least)>>shift)&mask]
		at := *place
		*place = at + 1
		dst[at] = p
	}
}
