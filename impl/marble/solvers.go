package marble

import (
	"example.com/hotpath/impl/marble/roll"
	"example.com/hotpath/impl/marble/visited"
	"example.com/hotpath/impl/variant"
)

// Solvers lists the whole solvers, the baseline first.
func Solvers() []variant.Variant[Solver] {
	return []variant.Variant[Solver]{
		{Name: "baseline", Idea: "breadth-first, with nested4d and stepwise", New: composed("nested4d", "stepwise")},
		{Name: "plain", Idea: "breadth-first, with bitset and stepwise", New: composed("bitset", "stepwise")},
		{Name: "hashed", Idea: "breadth-first, with openhash and table, for boards too large for a bitset", New: composed("openhash", "table")},
		{Name: "tuned", Idea: "breadth-first, with openhash and stepwise", New: composed("openhash", "stepwise")},
	}
}

func composed(set, roller string) func(variant.Options) Solver {
	return func(options variant.Options) Solver {
		return Compose(named(visited.Variants(), set), named(roll.Variants(), roller), options)
	}
}

func named[T any](variants []variant.Variant[T], name string) variant.Variant[T] {
	v, err := variant.Find(variants, name)
	if err != nil {
		panic(err) // the names are written in this package
	}
	return v
}
