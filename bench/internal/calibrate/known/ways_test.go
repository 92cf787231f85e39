package known

import (
	"flag"
	"math/rand/v2"
	"testing"

	"example.com/hotpath/bench"
)

var way = flag.String(FlagWay, string(Ordinary), "how the pairs are put to the engine")

// A variant does its set-up, and returns its operation.
type variant func() (operation func())

func stateless(operation func()) variant { return func() func() { return operation } }

// compare runs a pair in the way that the flag names.
func compare(b *testing.B, base, rival variant) {
	switch Way(*way) {
	case Library:
		compareOn(b, bench.Pool("one", func(*rand.Rand) []int { return []int{0} }), ignoringInput(base), ignoringInput(rival))
	case Ordinary:
		b.Run("impl="+Base, func(b *testing.B) { loop(b, base) })
		b.Run("impl="+Rival, func(b *testing.B) { loop(b, rival) })
	case Sides:
		loop(b, ofThisSide(base, rival))
	}
}

func loop(b *testing.B, v variant) {
	operation := v()
	for b.Loop() {
		operation()
	}
}

func compareOn(b *testing.B, workload bench.Workload[int], base, rival func() func(int) int) {
	bench.Compare(b, []bench.Variant[int, int]{{Name: Base, New: base}, {Name: Rival, New: rival}}, workload)
}

func ignoringInput(v variant) func() func(int) int {
	return func() func(int) int {
		operation := v()
		return func(int) int { operation(); return 0 }
	}
}
