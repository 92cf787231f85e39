// Package known holds pairs of variants whose right answers are known beforehand.
// They are benchmarks in its test files, which `hotpath calibrate` compiles and runs.
package known

// The names of every pair's two variants.
const (
	Base  = "base"
	Rival = "rival"
)

// CrossingSize is where the variants of BenchmarkCrossover do equal work.
const CrossingSize = 200

// A Way is how a pair is put to the engine.
type Way string

// The ways.
const (
	Library  Way = "library"  // as a bench.Comparison
	Ordinary Way = "ordinary" // as sub-benchmarks
	Sides    Way = "base"     // as one benchmark in two programs, as with --base
	// Isolated is not for the engine. Each sub-benchmark times itself under plain go test, and
	// reports its operations and their nanoseconds for each level of the canary.
	Isolated Way = "isolated"
)

// The units of those metrics, with the level, and the factor from one level to the next.
const (
	OpsAt     = "ops@"
	TimeAt    = "ns@"
	LevelStep = 1.05
)

// Ways lists the engine's.
var Ways = []Way{Library, Ordinary, Sides}

// RivalTag is the build tag of the second program.
const RivalTag = "rival"

// Kernels names the pieces of everyday code that allocates.
var Kernels = []string{"strings", "map", "json", "tree", "buffer", "large-heap", "slow"}

// The flags of the test binary.
const (
	FlagWay    = "known.way"
	FlagKernel = "known.kernel"
	FlagSteps  = "known.steps" // of arithmetic, in the rival of BenchmarkUnlike
)
