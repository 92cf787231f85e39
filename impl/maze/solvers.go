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
		{Name: "tuned", Idea: "branchless, closedform and inplace", New: partsNamed("branchless", "closedform", "inplace").New},
	}
}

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
