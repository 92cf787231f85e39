package rotate

import (
	"encoding/binary"

	"example.com/hotpath/impl/maze/board"
	"example.com/hotpath/impl/variant"
)

// swar treats a uint64 as a vector of eight cells. A quarter turn is a
// transposition of the rows taken from the bottom up, and eight words transpose
// in three rounds of masked swaps: of single cells, of pairs and of fours.
//
// That is one load and one store for eight cells, on any CPU. What remains is
// the arithmetic: some ten operations a word, where a vector unit has shuffles.
type swar struct {
	blocked
}

const wordCells = 8

func newSWAR(variant.Options) Rotator {
	return &swar{blocked{tiler: wordTiler{}}}
}

func (r *swar) Rotate(b board.Board, s board.Square) {
	if s.Side < wordCells {
		inPlace{}.Rotate(b, s)
		return
	}
	r.turn(b, s)
}

// Delegate names the variant whose code turns squares up to this side, if not its own.
func (*swar) Delegate(side int) string {
	if side < wordCells {
		return "inplace"
	}
	return ""
}

// wordTiler keeps a block in the buffer already turned, row after row.
type wordTiler struct{}

func (wordTiler) blocking(int) blocking {
	return blocking{tileSide: wordCells, tileBytes: wordCells * wordCells, blockSide: 64}
}

func (wordTiler) lift(buffer []byte, from block, band int) {
	up := min(band*wordCells, from.height-wordCells)
	bottom := (from.height - 1 - up) * from.stride
	for next := 0; next < from.width; next += wordCells {
		col := min(next, from.width-wordCells)
		turnWords(buffer[col*from.height+up:], from.height, from.cells, bottom+col, from.stride)
	}
}

func (wordTiler) drop(to block, buffer []byte, band int) {
	top := min(band*wordCells, to.height-wordCells)
	for row := top; row < top+wordCells; row++ {
		copy(to.cells[row*to.stride:][:to.width], buffer[row*to.width:])
	}
}

// turnWords turns and weakens the tile whose bottom row starts at cells[bottom].
func turnWords(turned []byte, turnedStride int, cells []byte, bottom, stride int) {
	load := func(up int) uint64 {
		at := bottom - up*stride
		return weakenedWord(binary.LittleEndian.Uint64(cells[at : at+wordCells : at+wordCells]))
	}
	store := func(row int, word uint64) {
		at := row * turnedStride
		binary.LittleEndian.PutUint64(turned[at:at+wordCells:at+wordCells], word)
	}
	const singles, pairs, fours = 0x00ff00ff00ff00ff, 0x0000ffff0000ffff, 0x00000000ffffffff

	w0, w1 := swap(load(0), load(1), singles, 8)
	w2, w3 := swap(load(2), load(3), singles, 8)
	w0, w2 = swap(w0, w2, pairs, 16)
	w1, w3 = swap(w1, w3, pairs, 16)
	w4, w5 := swap(load(4), load(5), singles, 8)
	w6, w7 := swap(load(6), load(7), singles, 8)
	w4, w6 = swap(w4, w6, pairs, 16)
	w5, w7 = swap(w5, w7, pairs, 16)
	w0, w4 = swap(w0, w4, fours, 32)
	w1, w5 = swap(w1, w5, fours, 32)
	w2, w6 = swap(w2, w6, fours, 32)
	w3, w7 = swap(w3, w7, fours, 32)

	store(0, w0)
	store(1, w1)
	store(2, w2)
	store(3, w3)
	store(4, w4)
	store(5, w5)
	store(6, w6)
	store(7, w7)
}

// swap exchanges the bits of b under mask with those of a under mask<<shift.
func swap(a, b, mask uint64, shift uint) (uint64, uint64) {
	differ := (a>>shift ^ b) & mask
	return a ^ differ<<shift, b ^ differ
}

// weakenedWord weakens eight cells. Adding 127 to a strength sets its top bit
// unless it is 0, and never carries into the next cell.
func weakenedWord(word uint64) uint64 {
	const ones = 0x0101010101010101
	return word - (word+127*ones)>>7&ones
}
