// Package known holds comparisons whose right answers are known beforehand. They
// are benchmarks in its test file, which `hotpath calibrate` compiles and runs.
package known

// The names of every comparison's two variants.
const (
	Base  = "base"
	Rival = "rival"
)

// CrossingSize is where the variants of BenchmarkCrossover do equal work.
const CrossingSize = 200
