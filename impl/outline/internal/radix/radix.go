// Package radix sorts coordinates in linear time.
package radix

import "math/bits"

// A Pair is a key to sort by and the value that goes with it.
type Pair struct{ Key, Value int32 }

// BytesPerPair is the memory that a Sorter holds for each pair of its input.
const BytesPerPair = 16

// maxDigitBits keeps the counters, and a cache line for each bucket, close to
// the core.
const maxDigitBits = 11

// A Sorter sorts pairs by key, stably, and keeps its buffers for the next
// sort. The zero value is ready to use.
type Sorter struct {
	pairs, spare []Pair
}

// Input returns n pairs for the caller to fill before calling Sort.
func (s *Sorter) Input(n int) []Pair {
	if n > cap(s.pairs) {
		s.pairs, s.spare = make([]Pair, n), make([]Pair, n)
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
	// Sort only the bits in which keys differ, with no more buckets than
	// about twice the pairs.
	keyBits := bits.Len32(uint32(most - least))
	widest := min(maxDigitBits, bits.Len(uint(len(s.pairs))))
	for shift := 0; shift < keyBits; {
		passesLeft := (keyBits - shift + widest - 1) / widest
		width := (keyBits - shift + passesLeft - 1) / passesLeft
		distribute(s.spare, s.pairs, least, shift, width)
		s.pairs, s.spare = s.spare, s.pairs
		shift += width
	}
	return s.pairs
}

// distribute copies src to dst in the order of one digit of Key-least.
func distribute(dst, src []Pair, least int32, shift, width int) {
	var next [1 << maxDigitBits]int32
	mask := uint32(1<<width-1) % (1 << maxDigitBits)
	shift %= 32
	for _, p := range src {
		next[uint32(p.Key-least)>>shift&mask]++
	}
	total := int32(0)
	for digit, count := range next[:mask+1] {
		next[digit] = total
		total += count
	}
	for _, p := range src {
		digit := uint32(p.Key-least) >> shift & mask
		dst[next[digit]] = p
		next[digit]++
	}
}
