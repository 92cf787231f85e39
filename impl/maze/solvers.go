package maze

import (
	"slices"

	"example.com/hotpath/impl/internal/budget"
	"example.com/hotpath/impl/maze/rotate"
	"example.com/hotpath/impl/maze/square"
	"example.com/hotpath/impl/maze/step"
	"example.com/hotpath/impl/variant"
)

// Solvers lists the whole solvers, the baseline first.
func Solvers() []variant.Variant[Solver] {
	return []variant.Variant[Solver]{
		{Name: "baseline", Idea: "heap, exhaustive and copy", New: BaselineParts().New},
		{Name: "plain", Idea: "direct, closedform and inplace", New: plainParts().New},
		{Name: "scanning", Idea: "branchless, closedform and this CPU's fastest rotation", New: scanningParts().New},
		{Name: "sleeping", Idea: "blocked runners sleep until the exit passes them or a square comes near", New: playing(newSleeping).keep},
		{Name: "pacing", Idea: "sleepers carry a bitmap of the walls around them, and those in dead ends never wake", New: playing(newPacing).keep},
		{Name: "lazy", Idea: "write the turns down, and trace back only the cells that are read", New: playing(newLazy).keep},
		{Name: "vector", Idea: "all runners in one AVX2 vector, and the board turned a turn late", New: newVector},
		{Name: "permute", Idea: "the whole board in two AVX-512 registers, read and turned by byte permutes", New: newPermute},
		{Name: "tuned", Idea: "the fastest of these for the size of the game", New: newTuned},
	}
}

// A builder makes a solver that claims its buffers in an account.
type builder func(variant.Options, *budget.Account) Solver

// keep gives a solver the whole budget, and keeps its buffers from game to game.
func (build builder) keep(options variant.Options) Solver { return budget.Keep(options, build) }

func plainParts() Parts {
	return Parts{named(step.Variants(), "direct"), named(square.Variants(), "closedform"), named(rotate.Variants(), "inplace")}
}

func scanningParts() Parts {
	return Parts{named(step.Variants(), "branchless"), named(square.Variants(), "closedform"), fastestRotation()}
}

// fastestRotation returns the last rotation that this CPU can run.
func fastestRotation() variant.Variant[rotate.Rotator] {
	variants := slices.DeleteFunc(rotate.Variants(), func(v variant.Variant[rotate.Rotator]) bool {
		return rotate.Declines(v) != nil
	})
	return variants[len(variants)-1]
}

func named[T any](variants []variant.Variant[T], name string) variant.Variant[T] {
	v, err := variant.Find(variants, name)
	if err != nil {
		panic(err) // the names are written in this package
	}
	return v
}

// A decliner is a solver that this CPU cannot run.
type decliner struct{ reason error }

func (d decliner) Solve(*Problem) (Answer, error) { return Answer{}, d.reason }
