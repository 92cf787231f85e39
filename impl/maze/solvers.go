package maze

import (
	"example.com/hotpath/impl/maze/rotate"
	"example.com/hotpath/impl/maze/square"
	"example.com/hotpath/impl/maze/step"
	"example.com/hotpath/impl/variant"
)

// Solvers lists the whole solvers, the baseline first.
func Solvers() []variant.Variant[Solver] {
	return []variant.Variant[Solver]{
		{Name: "baseline", Idea: "heap, exhaustive and copy", New: BaselineParts().New},
		{Name: "plain", Idea: "direct, closedform and inplace", New: partsNamed("direct", "closedform", "inplace").New},
		{Name: "scanning", Idea: "branchless, closedform and simd", New: scanningParts().New},
		{Name: "sleeping", Idea: "blocked runners sleep in row and column lists; simd rotation", New: newSleeping},
		{Name: "lazy", Idea: "write the turns down, and trace back only the cells that are read", New: newLazy},
		{Name: "vector", Idea: "all runners in one AVX2 vector, and the board turned a turn late", New: newInVectors},
		{Name: "tuned", Idea: "vector, lazy, sleeping or scanning, by the size of the game", New: newTuned},
	}
}

func scanningParts() Parts { return partsNamed("branchless", "closedform", "simd") }

func partsNamed(stepper, finder, rotator string) Parts {
	return Parts{
		Step:   mustFind(step.Variants(), stepper),
		Square: mustFind(square.Variants(), finder),
		Rotate: mustFind(rotate.Variants(), rotator),
	}
}

func mustFind[T any](variants []variant.Variant[T], name string) variant.Variant[T] {
	v, err := variant.Find(variants, name)
	if err != nil {
		panic(err)
	}
	return v
}
