package small

import (
	"encoding/binary"
	"math/bits"

	"example.com/hotpath/impl/marble/board"
)

// Bitboard returns the fewest tilts that win on g, up to limit, or NoWin.
//
// The inside of the board is one bit a cell in a word. A marble rolls to the
// nearest set bit in a mask of the cells where marbles stop, which is a shift
// and a bit scan, not a loop. With so few states a mispredicted branch costs as
// much as a state does, so collisions and the visited test are arithmetic too.
// What remains is the scans, which are slow on some CPUs.
func (s *Search) Bitboard(g board.Grid, limit int) int {
	var b bitboard
	start := b.load(g)
	s.forget()
	s.seen[start] = s.stamp
	s.queue[0], s.queue[1] = start, start|vertical*bothBytes

	tilts, levelEnd, tail := 1, 2, 2
	for head := 0; head < tail; head++ {
		if head == levelEnd {
			tilts, levelEnd = tilts+1, tail
		}
		if tilts > limit {
			break
		}
		low, high := b.tilt(s.queue[head])
		if won(low) || won(high) {
			return tilts
		}
		tail = s.push(s.push(tail, low), high)
	}
	return NoWin
}

// push writes next at the queue's tail, and keeps it only if it is new.
func (s *Search) push(tail int, next state) int {
	blueDropped := state(int16(next) >> 15)
	seen := &s.seen[next&^blueDropped&(cellMask*bothBytes)] // or lost
	s.queue[tail] = next
	tail += oneIf(*seen != s.stamp)
	*seen = s.stamp
	return tail
}

// oneIf compiles to a flag, not a branch.
func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

const (
	firstRow    = 0xFF
	lastRow     = firstRow << 56
	firstColumn = 0x0101010101010101
	lastColumn  = firstColumn << 7
)

type bitboard struct {
	axes [2]axis // across, then up and down
	hole uint
}

// An axis holds what a tilt either way along it needs.
type axis struct {
	lowStops, highStops uint64 // cells with a wall on that side, and the hole
	lowLine, highLine   uint64 // the line that ends at the last cell, or starts at the first
	step                uint
}

// load reads g eight cells at a time, and returns the starting state.
func (b *bitboard) load(g board.Grid) state {
	// gather moves the low bit of each byte into the top byte of a product.
	const gather = 0x0102040810204080
	var walls, letters uint64
	for row := range g.Rows - 2 {
		at := (row+1)*g.Cols + 1
		from := min(at, len(g.Cells)-8)
		cells := binary.LittleEndian.Uint64(g.Cells[from:]) >> (8 * uint(at-from) % 64)
		// In ASCII, # alone has bits 0 and 5 set, and the letters alone bit 6.
		walls |= (cells & (cells >> 5) & firstColumn) * gather >> 56 << (8 * uint(row) % 64)
		letters |= (cells >> 6 & firstColumn) * gather >> 56 << (8 * uint(row) % 64)
	}
	walls |= firstRow << (8 * uint(g.Rows-2))
	letters &= (1<<uint(g.Cols-2) - 1) * firstColumn

	var cellOf [32]uint8 // by letter
	for ; letters != 0; letters &= letters - 1 {
		cell := bits.TrailingZeros64(letters)
		cellOf[g.Cells[(cell/8+1)*g.Cols+cell%8+1]%32] = uint8(cell)
	}
	b.hole = uint(cellOf[board.Hole%32])
	hole := uint64(1) << b.hole
	b.axes[0] = axis{walls<<1 | firstColumn | hole, walls>>1 | lastColumn | hole, lastRow, firstRow, 1}
	b.axes[1] = axis{walls<<8 | firstRow | hole, walls>>8 | lastRow | hole, lastColumn, firstColumn, 8}
	return state(cellOf[board.Red%32]) | state(cellOf[board.Blue%32])<<8
}

// tilt returns the states after a tilt towards lower and towards higher cells,
// on the axis that from names.
func (b *bitboard) tilt(from state) (low, high state) {
	a := &b.axes[from/vertical%2]
	red, blue := uint(from&cellMask), uint(from>>8&cellMask)
	redLow, redHigh := a.stops(red)
	blueLow, blueHigh := a.stops(blue)

	// Marbles that share one stop share both, and the one behind steps back.
	back := a.step * uint(oneIf(redLow == blueLow))
	lowerByte := 8 * uint(oneIf(blue < red))
	nextAxis := ^from & (vertical * bothBytes)
	low = state(b.flag(redLow)|b.flag(blueLow)<<8+back<<(lowerByte^8)) | nextAxis
	high = state(b.flag(redHigh)|b.flag(blueHigh)<<8-back<<lowerByte) | nextAxis
	return low, high
}

func (a *axis) stops(cell uint) (low, high uint) {
	return cell - uint(bits.LeadingZeros64(a.lowStops<<(63-cell)&a.lowLine)),
		cell + uint(bits.TrailingZeros64(a.highStops>>cell&a.highLine))
}

func (b *bitboard) flag(cell uint) uint { return cell | dropped*uint(oneIf(cell == b.hole)) }
