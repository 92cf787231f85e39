//go:build !purego

package jump

import "example.com/hotpath/impl/outline/internal/plane"

// WalkAVX512 is WalkAVX2 for a CPU with AVX-512 F, BW, VL, VBMI and VBMI2.
//
//go:noescape
func WalkAVX512(rects *plane.Rect, n int, character, item *plane.Point) int

// A wideVector is the 64 bytes of a register, with a quarter for each heading.
// VPSHUFB works in each quarter apart, and VPERMB across all four.
type wideVector [64]byte

// wideName is added to a leg's place to make its name. VPERMI2B then looks a name
// up in its second table, and zero, which names no leg, in a first table of zeros.
const wideName = 64

// wideTables are the constants of WalkAVX512. Byte 16×heading+4×own+other
// concerns the pair of rectangles with those numbers.
type wideTables struct {
	turn wideVector // picks near, low, far, high from the low bytes of x1, y1, x2, y2

	// By n: XOR reverses the coordinates that fall along the heading, and makes
	// stand-ins of the zeros that absent rectangles load as.
	mirror [MaxRectangles + 1]wideVector

	// Shuffles of the four turned rectangles.
	ownNear, ownLow, ownFar wideVector
	otherLow, otherHigh     wideVector
	starts, stops           wideVector

	mirrorPoint, along, across wideVector // the same for a point

	follow                 wideVector // at 4×own+k: the leg after one that rectangle k ends
	own, other             wideVector // 4×own, and other
	sharedGap              wideVector // 0, but never where other is own
	lowTwoBits, lowSixBits wideVector
	none                   wideVector

	maxCoordinate uint32
	present       [MaxRectangles + 1]uint16 // by n: a bit for each coordinate
}

// avx512Tables are on the heap, which starts so large an object on a cache line. The linker
// aligns to 32 bytes only, and in half of all builds each load would straddle two lines.
var avx512Tables = newWideTables()

var _ = &avx512Tables // only the assembly reads it, which linters cannot see

func fillWide(byteAt func(heading, own, other int) int) (v wideVector) {
	for i := range v {
		v[i] = byte(byteAt(i/16, i/4%4, i%4))
	}
	return v
}

// widen repeats one of WalkAVX2's tables that is the same for every heading.
func widen(v vector) wideVector { return wideVector(append(v[:], v[:]...)) }

func newWideTables() *wideTables {
	narrow := &avx2Tables
	t := &wideTables{
		turn:    fillWide(func(heading, rect, field int) int { return 16*rect + 4*((heading+field)%4) }),
		ownNear: widen(narrow.ownNear), ownLow: widen(narrow.ownLow), ownFar: widen(narrow.ownFar),
		otherLow: widen(narrow.otherLow), otherHigh: widen(narrow.otherHigh),
		starts: widen(narrow.starts), stops: widen(narrow.stops),
		// X is in the first byte of a quarter, and y in the fifth.
		mirrorPoint: fillWide(func(heading, coordinate, _ int) int { return mirrorOf(heading, heading+coordinate) }),
		along:       fillWide(func(heading, _, _ int) int { return 4 * (heading % 2) }),
		across:      fillWide(func(heading, _, _ int) int { return 4 * ((heading + 1) % 2) }),
		follow: fillWide(func(heading, own, ender int) int {
			return wideName + 16*turnAfter(heading, own, ender) + 4*ender + own
		}),
		own: widen(narrow.own), other: widen(narrow.other),
		sharedGap: fillWide(func(_, own, other int) int {
			if own == other {
				return -1
			}
			return 0
		}),
		lowTwoBits: widen(narrow.lowTwoBits), lowSixBits: widen(narrow.lowSixBits),
		none:          widen(repeat(Declined)),
		maxCoordinate: MaxCoordinate,
	}
	for n := range t.mirror {
		t.present[n] = 1<<(4*n) - 1
		t.mirror[n] = fillWide(func(heading, rect, field int) int {
			if rect < n {
				return mirrorOf(heading, field)
			}
			return mirrorOf(heading, field) ^ int(narrow.absent[rect][(heading+field)%4])
		})
	}
	return t
}
