// Package visited holds the ways to remember which states a search has seen.
package visited

import (
	"example.com/hotpath/impl/marble/board"
	"example.com/hotpath/impl/variant"
)

// A Set holds states of one board at a time. Its only errors are declines.
type Set interface {
	// Reset empties the set for a board of the given size. Pass the same
	// account on every call.
	Reset(rows, cols int, memory *board.Memory) error

	// Add adds states with both marbles on the board. It copies those that were
	// new to fresh, in order, and returns how many they are. Fresh must be as long
	// as states, and may be the same slice.
	Add(fresh, states []board.State) (int, error)
}

// Variants lists the sets, the baseline first.
func Variants() []variant.Variant[Set] {
	return []variant.Variant[Set]{
		{Name: "nested4d", Idea: "a new [][][][]bool for each board", New: newNested4D},
		{Name: "flat4d", Idea: "one reused array with a byte for each state", New: newFlat4D},
		{Name: "bitset", Idea: "one reused array with a bit for each state", New: newBitset},
		{Name: "openhash", Idea: "an open-addressed table that grows with the search, not the board", New: newOpenHash},
		{Name: "gomap", Idea: "Go's built-in map, cleared and reused", New: newGoMap},
		{Name: "libbitset", Idea: "a reused bits-and-blooms/bitset", New: newLibBitset},
	}
}

// account is what every set calls itself when it declines.
const account = "the visited set"

// numbering gives each state of a board its own number, from 0 up.
type numbering struct{ cols, cells int }

func newNumbering(rows, cols int) numbering { return numbering{cols, rows * cols} }

func (n numbering) states() int64 { return int64(n.cells) * int64(n.cells) }

func (n numbering) words() int64 { return (n.states() + 63) / 64 }

func (n numbering) of(s board.State) uint {
	return uint(s.Red.Index(n.cols))*uint(n.cells) + uint(s.Blue.Index(n.cols))
}
