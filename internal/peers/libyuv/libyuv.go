//go:build peers

package libyuv

/*
#cgo CFLAGS: -O3 -march=native
#cgo LDFLAGS: -lyuv
#cgo noescape turn_square
#cgo nocallback turn_square

#include <stddef.h>
#include <stdint.h>
#include <libyuv/rotate.h>
#include <libyuv/version.h>

// The compiler vectorises this loop.
static void weaken_row(uint8_t *restrict to, const uint8_t *restrict from, int width) {
	for (int i = 0; i < width; i++) {
		to[i] = from[i] - (from[i] != 0);
	}
}

static void turn_square(uint8_t *corner, int stride, int side, uint8_t *turned, int turned_stride) {
	RotatePlane90(corner, stride, turned, turned_stride, side, side);
	for (ptrdiff_t row = 0; row < side; row++) {
		weaken_row(corner + row * stride, turned + row * turned_stride, side);
	}
}
*/
import "C"

import "example.com/hotpath/impl/maze/board"

// Version is that of the libyuv in this build.
const Version = C.LIBYUV_VERSION

// A Rotator is a rotate.Rotator. libyuv cannot turn in place, so it keeps a buffer.
type Rotator struct {
	turned []byte
}

// paddedStride returns an odd number of cache lines. libyuv writes down columns, and
// at a power-of-two stride their lines would evict one another.
func paddedStride(side int) int {
	const line = 64
	return ((side+line-1)/line | 1) * line
}

// Memory returns the size of the buffer.
func (*Rotator) Memory(boardSide int) int64 { return int64(boardSide) * int64(paddedStride(boardSide)) }

// Rotate turns and weakens a square.
func (r *Rotator) Rotate(b board.Board, s board.Square) {
	stride := paddedStride(s.Side)
	if len(r.turned) < s.Side*stride {
		r.turned = make([]byte, s.Side*stride)
	}
	corner := &b.Cells[s.Top*b.Side+s.Left]
	C.turn_square((*C.uint8_t)(corner), C.int(b.Side), C.int(s.Side), (*C.uint8_t)(&r.turned[0]), C.int(stride))
}
