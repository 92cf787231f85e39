// Package rotate holds the ways to turn a square of the board and weaken its
// walls.
package rotate

import (
	"example.com/hotpath/impl/maze/board"
	"example.com/hotpath/impl/variant"
)

// A Rotator changes the board in the second phase of a turn.
type Rotator interface {
	// Rotate turns the cells of s, which must lie on the board, a quarter turn
	// clockwise, and takes one from each that is not 0. It may store to other
	// cells the values that they have, so it needs the board to itself.
	Rotate(b board.Board, s board.Square)

	// Memory returns the most bytes that Rotate holds for a board of this side.
	Memory(boardSide int) int64
}

// Variants lists the Rotators, the baseline first and the fastest last. Not every CPU
// can run them all: ask Declines.
func Variants() []variant.Variant[Rotator] {
	return []variant.Variant[Rotator]{
		{Name: "copy", Idea: "turn into a new board-sized array, and copy back", New: newCopy},
		{Name: "scratch", Idea: "turn into a reused buffer, and copy back", New: newScratch},
		{Name: "inplace", Idea: "move cells round in cycles of four, with no buffer", New: newInPlace},
		{Name: "swar", Idea: "transpose 8×8 tiles in 64-bit words", New: newSWAR},
		{Name: "simd", Idea: "transpose tiles with AVX2, staged through a buffer", New: newSIMD},
		{Name: "ring", Idea: "pass tiles round in rings of four, held in AVX-512 registers", New: newRing},
	}
}

// Declines returns a *variant.DeclinedError if this CPU or this build cannot run a
// variant's code, and otherwise nil.
func Declines(v variant.Variant[Rotator]) error {
	if r, ok := v.New(variant.Options{}).(absent); ok {
		return variant.Decline("%s needs an amd64 CPU with %s, and a build without the purego tag", v.Name, r.needs)
	}
	return nil
}

// absent is what New gives for a variant that declines. Rotate has no error to
// return, so a caller that does not ask first still gets a turned board, from swar.
type absent struct {
	Rotator
	needs string
}

func newAbsent(needs string) Rotator { return absent{newSWAR(variant.Options{}), needs} }

// weakened returns a cell's strength after a turn. It has no branch, because
// walls fall at random.
func weakened(cell byte) byte {
	less := int(cell) - 1
	return byte(less &^ (less >> 63))
}
