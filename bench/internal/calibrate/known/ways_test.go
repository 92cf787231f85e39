package known

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"example.com/hotpath/bench"
	"example.com/hotpath/bench/internal/machine/canary"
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
	case Isolated:
		b.Run("impl="+Base, func(b *testing.B) { timeByState(b, base) })
		b.Run("impl="+Rival, func(b *testing.B) { timeByState(b, rival) })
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

// timeByState runs a variant without a break, but for a reading of the canary every
// fifth of a millisecond. What lies between two readings counts under the worse.
func timeByState(b *testing.B, v variant) {
	var ops, ns [256]float64
	operation, count, before := v(), 1, canary.Read()
	for b.Loop() {
		start := time.Now()
		for range count {
			operation()
		}
		took, after := time.Since(start), canary.Read()
		level := min(len(ops)-1, int(math.Log(float64(max(1, before, after)))/math.Log(LevelStep)))
		ops[level], ns[level], before = ops[level]+float64(count), ns[level]+float64(took), after
		if took < 100*time.Microsecond {
			count *= 2
		}
	}
	for level := range ops {
		if ops[level] > 0 {
			b.ReportMetric(ops[level], fmt.Sprint(OpsAt, level))
			b.ReportMetric(ns[level], fmt.Sprint(TimeAt, level))
		}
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
