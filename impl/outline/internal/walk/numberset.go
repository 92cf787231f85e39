package walk

import (
	"math/bits"

	"example.com/hotpath/impl/internal/budget"
)

// A numberSet is a set of bits, with a summary that lets a search skip 64 empty
// words at a time.
type numberSet struct {
	words   []uint64
	summary []uint64 // a bit for each word that holds any
}

func (s *numberSet) reset(n int) {
	s.words, s.summary = budget.Fit(s.words, n/64+1), budget.Fit(s.summary, n/64/64+1)
	clear(s.words)
	clear(s.summary)
}

func (s *numberSet) add(number int32) {
	word := uint32(number) / 64
	before := s.words[word]
	s.words[word] = before | 1<<(uint32(number)%64)
	if before == 0 {
		s.summary[word/64] |= 1 << (word % 64)
	}
}

func (s *numberSet) remove(number int32) {
	word := uint32(number) / 64
	after := s.words[word] &^ (1 << (uint32(number) % 64))
	s.words[word] = after
	if after == 0 {
		s.summary[word/64] &^= 1 << (word % 64)
	}
}

// next returns the least member from number on, or end or more if none is below end.
func (s *numberSet) next(number, end int32) int32 {
	word := uint32(number) / 64
	if ahead := s.words[word] >> (uint32(number) % 64); ahead != 0 {
		return number + int32(bits.TrailingZeros64(ahead))
	}
	for word++; int32(word*64) < end; word = (word | 63) + 1 {
		if ahead := s.summary[word/64] >> (word % 64); ahead != 0 {
			word += uint32(bits.TrailingZeros64(ahead))
			return int32(word*64) + int32(bits.TrailingZeros64(s.words[word]))
		}
	}
	return end
}
