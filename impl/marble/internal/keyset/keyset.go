// Package keyset is a hash set of words, for searches whose states are too
// sparse for an array.
package keyset

import (
	"math/bits"

	"example.com/hotpath/impl/marble/board"
)

const (
	account      = "the visited set"
	initialSlots = 256

	// golden is 2⁶⁴ divided by the golden ratio. The top bits of a key times
	// golden depend on all of the key, and scatter neighbouring keys.
	golden = 0x9E3779B97F4A7C15
)

// A Set holds keys other than zero, by linear probing in a table that is at
// most half full. Call Reset before anything else.
type Set struct {
	memory *board.Memory
	slots  []uint64
	spare  []uint64 // the table before the last growth, and the one after the next
	shift  uint
	count  int
	warmed uint64 // keeps the compiler from dropping Warm's load
}

// Reset empties the set. It starts small again, so that the cost of a reset
// does not depend on earlier searches.
func (s *Set) Reset(memory *board.Memory) error {
	s.memory, s.count = memory, 0
	s.slots = s.slots[:0]
	return s.rehash(initialSlots)
}

// Reserve makes room for n calls of Add, or declines.
func (s *Set) Reserve(n int) error {
	if need := 2 * (s.count + n); need > len(s.slots) {
		return s.rehash(1 << bits.Len(uint(need-1)))
	}
	return nil
}

// Warm brings key's slot into the cache. No branch waits for it, so the misses
// of a run of calls overlap, where those of a run of Adds would queue up.
func (s *Set) Warm(key uint64) { s.warmed += s.slots[s.home(key)] }

// Add adds key, and reports whether it was new.
func (s *Set) Add(key uint64) bool {
	for i := s.home(key); ; i = s.after(i) {
		switch s.slots[i] {
		case key:
			return false
		case 0:
			s.slots[i] = key
			s.count++
			return true
		}
	}
}

// Has reports whether key is in the set.
func (s *Set) Has(key uint64) bool {
	for i := s.home(key); s.slots[i] != 0; i = s.after(i) {
		if s.slots[i] == key {
			return true
		}
	}
	return false
}

func (s *Set) home(key uint64) uint64 { return key * golden >> (s.shift % 64) }

func (s *Set) after(slot uint64) uint64 { return (slot + 1) & uint64(len(s.slots)-1) }

func (s *Set) rehash(size int) error {
	if err := board.Resize(s.memory, account, &s.spare, int64(size)); err != nil {
		return err
	}
	s.slots, s.spare = s.spare, s.slots
	clear(s.slots)
	s.shift, s.count = uint(64-bits.TrailingZeros(uint(size))), 0

	// Gathering the keys first spares a coin-flip branch on every slot.
	keys := 0
	for _, key := range s.spare {
		s.spare[keys] = key
		if key != 0 {
			keys++
		}
	}
	for _, key := range s.spare[:keys] {
		s.Add(key)
	}
	return nil
}
