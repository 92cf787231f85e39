package outline

import (
	"example.com/hotpath/impl/outline/internal/walk"
	"example.com/hotpath/impl/variant"
)

// Solvers returns the variants of the whole solve, the baseline first.
func Solvers() []variant.Variant[Solver] {
	return []variant.Variant[Solver]{
		{Name: "baseline", Idea: "paint a grid of doubled coordinates, and search its edge cells breadth-first", New: newDoubledGrid},
		{Name: "plain", Idea: "search a graph of the outline's unit edges breadth-first", New: newEdgeGraph},
		{Name: "corners", Idea: "walk from corner to corner, scanning the rectangles for each", New: cornerWalkWith(walk.NewScan)},
		{Name: "formula", Idea: "unfold one or two rectangles into their bounding box", New: newFormula},
		{Name: "simd", Idea: "shoot every ray at once in AVX2 registers, and add up the walk by pointer jumping", New: newSIMDWalk},
		{Name: "bitrows", Idea: "walk from corner to corner, with a bit for each rectangle that a side may run into", New: cornerWalkWith(walk.NewBitRows)},
		{Name: "segtree", Idea: "walk from corner to corner, shooting rays in a segment tree", New: cornerWalkWith(walk.NewSegtree)},
		{Name: "wavelet", Idea: "walk from corner to corner, shooting rays in a compact wavelet matrix", New: cornerWalkWith(walk.NewWavelet)},
		{Name: "tuned", Idea: "the fastest of the above for the terrain, the CPU and the memory budget", New: newTuned},
	}
}
