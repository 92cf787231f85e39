// Package jump solves a judge's case in vector registers, with no branch that
// depends on the terrain. It has a kernel for AVX2 and one for AVX-512, and none
// in plain Go, where the corner walk is faster.
//
// # Legs
//
// The corner walk is a chain of legs. A leg follows the side of one rectangle,
// its own, and starts either at that side's first corner or where the side
// comes out of some other rectangle. With four rectangles there are just 4×4
// possible legs for each heading: a byte each in 128 bits. With AVX2 one register
// holds the legs east and west, and another those north and south. With AVX-512
// one holds them all.
//
// All 64 legs shoot their rays at once, though most are not on the outline, and
// each learns its length and the leg that follows it. A leg that holds the
// character or the item is cut there into a head, after which nothing follows,
// and a tail.
//
// # Pointer jumping
//
// A shuffle looks up every byte of a register in a table, so each leg can add its
// successor's length to its own and take over its successor's successor. That
// doubles how far it sees. After five doublings every leg knows how far it is
// to the next of the two points. Only two tails exist on the outline, one for
// each way round, and the answer is the shorter.
package jump

// The range of the kernels.
const (
	MaxRectangles = 4
	MaxCoordinate = 57 // and the least is 0
)

// Declined is what they return for terrain outside that range. It is also the
// length at which sums saturate, so that an overflow is never taken for an answer.
const Declined = 255
