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
		{Name: "corners", Idea: "walk from corner to corner, scanning the rectangles for each", New: cornersBy(walk.NewScan)},
		{Name: "formula", Idea: "unfold one or two rectangles into their bounding box", New: newFormula},
		{Name: "star", Idea: "unfold up to three rectangles that share a cell, both points at once in a vector register", New: newStarWalk},
		{Name: "skyline", Idea: "add up the rises of the outline's top and bottom in one AVX2 register, where neither turns back", New: newSkylineWalk},
		{Name: "simd", Idea: "shoot every ray at once in AVX2 registers, and add up the walk by pointer jumping", New: newAVX2Walk},
		{Name: "avx512", Idea: "shoot every ray in one AVX-512 register, where a pointer jump is one instruction", New: newAVX512Walk},
		{Name: "bitrows", Idea: "walk from corner to corner, with a bit for each rectangle that a side may run into", New: cornersBy(walk.NewBitRows)},
		{Name: "segtree", Idea: "walk from corner to corner, shooting rays in a segment tree", New: cornersBy(walk.NewSegtree)},
		{Name: "wavelet", Idea: "walk from corner to corner, shooting rays in a compact wavelet matrix", New: cornersBy(walk.NewWavelet)},
		{Name: "sweep", Idea: "walk from corner to corner, with the rays from all corners shot beforehand in a sweep", New: cornersBy(walk.NewSweep)},
		{Name: "tuned", Idea: "the fastest of the above for the terrain, the CPU and the memory budget", New: newTuned},
	}
}

// lacking declines everything, for a variant that needs these instructions.
type lacking string

func (instructions lacking) Solve(*Problem) (Answer, error) {
	return 0, variant.Decline("it needs %s, and a build without the purego tag", instructions)
}
