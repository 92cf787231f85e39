//go:build !purego

package small

import "golang.org/x/sys/cpu"

// HasSIMD says whether SIMD can run here. Tests may set it to false.
var HasSIMD = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2 && cpu.X86.HasLZCNT

// SIMD returns the fewest tilts that win on a valid board with no side over MaxSide,
// up to limit, or NoWin. It declines unless HasSIMD is true.
//
// The inside of the board is one byte a cell in two vector registers. Where a
// marble stops is set by the nearest wall, which is a running maximum of the
// walls' cell numbers, so three shifts give a direction's stops for all 64 cells
// at once. The search then looks its tilts up, and takes no branch that depends
// on the board until the one that ends it. What remains is latency: a state
// cannot be tilted until the visited test has said where it is in the queue.
func (s *Search) SIMD(cells []byte, cols, limit int) (tilts int, ok bool) {
	if !HasSIMD {
		return 0, false
	}
	s.forget()
	return searchAVX2(s, &cells[0], len(cells), cols, limit), true
}

// searchAVX2 needs a limit of at least 1, and a Search that has just forgotten its
// last board.
//
//go:noescape
func searchAVX2(s *Search, cells *byte, size, cols, limit int) int
