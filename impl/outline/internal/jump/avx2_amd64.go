//go:build !purego

package jump

import "example.com/hotpath/impl/outline/internal/plane"

// WalkAVX2 returns the length of the shortest walk between two points on the
// outline of n rectangles, or Declined if a coordinate is out of range or two
// rectangles share an x or a y. It needs AVX2, and n from 1 to MaxRectangles.
//
//go:noescape
func WalkAVX2(rects *plane.Rect, n int, character, item *plane.Point) int

// A vector is the 32 bytes of a register. VPSHUFB works in each half apart.
type vector [32]byte

// A rectangle as a heading sees it, in four bytes: where the heading enters and
// leaves it, and the same for the heading on its left. The walk keeps to low.
const (
	near = iota
	low
	far
	high
)

// A leg's name is its place in its half, plus one of these. Zero names no leg.
// Adding 0xC0 or 0x80 to a name clears the top bit only for a leg of the first
// or the second half, and VPSHUFB gives zero wherever that bit is set.
const (
	firstHalf  = 0x40
	secondHalf = 0xC0
)

// lastCoordinate is the most that fits in a byte beside a rectangle's number.
const lastCoordinate = 63

// An axis holds what differs between the legs east and west and those north and south.
type axis struct {
	turn   vector // shuffles x1, y1, x2, y2 into near, low, far, high
	mirror vector // XOR reverses the coordinates that fall along the heading
	points vector // shuffles the points' low bytes into along, line, along, line
	follow vector // at 4×own+k: the leg after one that rectangle k ends
}

// tables are the constants of WalkAVX2. Byte 4×own+other of a half concerns the
// pair of rectangles with those numbers.
type tables struct {
	horizontal, vertical axis

	// Shuffles of the four turned rectangles.
	ownNear, ownLow, ownFar vector
	otherLow, otherHigh     vector
	starts, stops           vector
	nextOther               [3]vector // rotate among one rectangle's four bytes

	spread [4]vector // shuffles that fill a half with one of its first four bytes

	// Shuffles of the unturned rectangles that between them pair every two
	// coordinates that must differ.
	sameSide, oppositeSide vector

	own, other             vector // 4×own, and other
	lowTwoBits, lowSixBits vector
	toFirst, topBit        vector                    // added to a name: see firstHalf
	overflow               [MaxRectangles + 1]vector // by n: sets the top bit of a coordinate out of range

	// Unit squares past MaxCoordinate, in nobody's way, stand in for absent rectangles.
	absent [MaxRectangles][4]int32
}

var avx2Tables = newTables()

func fill(byteAt func(half, own, other int) int) (v vector) {
	for i := range v {
		v[i] = byte(byteAt(i/16, i/4%4, i%4))
	}
	return v
}

func repeat(b int) vector { return fill(func(_, _, _ int) int { return b }) }

// mirrorOf returns what XOR needs to make a field grow along its heading.
func mirrorOf(heading, field int) int { return (heading + field%2) % 4 / 2 * lastCoordinate }

// turnAfter returns the heading of the leg after one that a rectangle ends.
func turnAfter(heading, own, ender int) int {
	if ender == own {
		return (heading + 1) % 4 // left, round the corner
	}
	return (heading + 3) % 4 // right, onto the rectangle in the way
}

// newAxis makes the tables for a heading (0 is east, 1 north) and its reverse.
func newAxis(heading int) axis {
	return axis{
		turn:   fill(func(half, rect, field int) int { return 4*rect + (heading+2*half+field)%4 }),
		mirror: fill(func(half, _, field int) int { return mirrorOf(heading+2*half, field) }),
		points: fill(func(_, _, field int) int { return 8*(field/2) + 4*((heading+field)%2) }),
		follow: fill(func(half, own, ender int) int {
			return [2]int{firstHalf, secondHalf}[turnAfter(heading+2*half, own, ender)/2] + 4*ender + own
		}),
	}
}

func newTables() tables {
	ofOwn := func(field int) vector { return fill(func(_, own, _ int) int { return 4*own + field }) }
	ofOther := func(field, fieldIfOwn int) vector {
		return fill(func(_, own, other int) int {
			if other == own {
				return 4*own + fieldIfOwn
			}
			return 4*other + field
		})
	}
	t := tables{
		horizontal: newAxis(0), vertical: newAxis(1),
		ownNear: ofOwn(near), ownLow: ofOwn(low), ownFar: ofOwn(far),
		otherLow: ofOther(low, low), otherHigh: ofOther(high, high),
		starts: ofOther(far, near), stops: ofOther(near, far),
		sameSide:     fill(func(half, rect, field int) int { return (rect+1+half)%4*4 + field }),
		oppositeSide: fill(func(half, rect, field int) int { return (rect+1+half)%4*4 + (field+2)%4 }),
		own:          ofOwn(0),
		other:        fill(func(_, _, other int) int { return other }),
		lowTwoBits:   repeat(3), lowSixBits: repeat(lastCoordinate),
		toFirst: repeat(-firstHalf), topBit: repeat(0x80),
	}
	for i := range t.nextOther {
		t.nextOther[i] = fill(func(_, own, other int) int { return 4*own + (other+i+1)%4 })
	}
	for i := range t.spread {
		t.spread[i] = repeat(i)
	}
	for n := range t.overflow {
		t.overflow[n] = fill(func(_, rect, _ int) int {
			if rect >= n {
				return 0
			}
			return 127 - MaxCoordinate
		})
	}
	for i := int32(1); i < MaxRectangles; i++ {
		c := MaxCoordinate + 2*i
		t.absent[i] = [4]int32{c - 1, c - 1, c, c}
	}
	return t
}
