package small

import "example.com/hotpath/impl/marble/board"

// SIMD returns the fewest tilts that win on g, up to limit, or NoWin. It may be
// called only if HasSIMD is true.
//
// The inside of the board is one byte a cell in two vector registers. Where a
// marble stops is set by the nearest wall, which is a running maximum of the
// walls' cell numbers, so three shifts give a direction's stops for all 64 cells
// at once. The search then looks its tilts up, and takes no branch that depends
// on the board until the one that ends it. What remains is latency: a state
// cannot be tilted until the visited test has said where it is in the queue.
func (s *Search) SIMD(g board.Grid, limit int) int {
	s.forget()
	return searchAVX2(s, &g.Cells[0], len(g.Cells), g.Cols, limit)
}
