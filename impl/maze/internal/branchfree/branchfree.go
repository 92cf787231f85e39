// Package branchfree holds the arithmetic that several variants use in place of
// branches that the CPU could not predict.
package branchfree

import (
	"math"

	"example.com/hotpath/impl/maze/board"
)

// Sign returns -1, 0 or 1.
func Sign(x int) int { return x>>63 | int(uint64(-x)>>63) }

// Abs returns the absolute value of x.
func Abs(x int) int { return (x ^ x>>63) - x>>63 }

// MaskIfZero returns all ones for an empty cell, and 0 for a wall.
func MaskIfZero(cell byte) int { return (int(cell) - 1) >> 63 }

// A Key is a square packed so that the least wins the tie-break: by side, then
// top row, then left column.
type Key int64

// NoKey is greater than the key of any square.
const NoKey Key = math.MaxInt64

const (
	fieldBits = 20
	fieldMask = 1<<fieldBits - 1
)

// KeyOf returns the best square that holds two points. Its side is one more than
// their Chebyshev distance, and it lies as far up and left as they let it.
func KeyOf(a, b board.Point) Key {
	bottom, right := max(a.Row, b.Row), max(a.Col, b.Col)
	distance := max(bottom-min(a.Row, b.Row), right-min(a.Col, b.Col))
	return Key(distance)<<(2*fieldBits) | Key(max(bottom-distance, 0))<<fieldBits | Key(max(right-distance, 0))
}

// Square unpacks the key.
func (k Key) Square() board.Square {
	return board.Square{Side: int(k>>(2*fieldBits)) + 1, Top: int(k >> fieldBits & fieldMask), Left: int(k & fieldMask)}
}
