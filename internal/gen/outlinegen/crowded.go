package outlinegen

import (
	"math/rand/v2"
	"slices"

	"example.com/hotpath/impl/outline"
)

// Crowded draws rectangles on so small a board that they often share
// coordinates, nest, abut, meet at corners and close holes. A rectangle that would
// touch no earlier one is kept with probability strays, so 0 gives one piece.
func Crowded(rng *rand.Rand, strays float64) []outline.Rect {
	n := 1 + rng.IntN([]int{4, 10, 60}[rng.IntN(3)])
	board, origin := 3+rng.Int32N(16), rng.Int32N(6)-3
	widest := [...]int32{1, 2, 4, board}
	width, height := widest[rng.IntN(4)], widest[rng.IntN(4)]
	var rects []outline.Rect
	for len(rects) < n {
		x, y := origin+rng.Int32N(board), origin+rng.Int32N(board)
		r := outline.Rect{X1: x, Y1: y, X2: x + 1 + rng.Int32N(width), Y2: y + 1 + rng.Int32N(height)}
		if rng.IntN(2) == 0 {
			r = outline.Rect{X1: r.Y1, Y1: r.X1, X2: r.Y2, Y2: r.X2}
		}
		meets := func(s outline.Rect) bool { return r.X1 <= s.X2 && s.X1 <= r.X2 && r.Y1 <= s.Y2 && s.Y1 <= r.Y2 }
		if len(rects) == 0 || slices.ContainsFunc(rects, meets) || rng.Float64() < strays {
			rects = append(rects, r)
		}
	}
	rng.Shuffle(n, func(i, j int) { rects[i], rects[j] = rects[j], rects[i] })
	return rects
}
