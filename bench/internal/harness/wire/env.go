// Package wire is the exchange between the hotpath command and the bench library
// in a test binary, which may be of different releases. Like the library, it
// uses only the standard library.
package wire

// The environment variables that the library reads. All but the last two also
// work under a plain `go test -bench`.
const (
	EnvSeed      = "HOTPATH_SEED"       // of the workloads
	EnvFull      = "HOTPATH_FULL"       // 1 to include the large workloads
	EnvSize      = "HOTPATH_SIZE"       // to run only sweeps, at this one size
	EnvInput     = "HOTPATH_INPUT"      // the file for a File workload
	EnvMaxMemory = "HOTPATH_MAX_MEMORY" // the memory budget in bytes
	EnvRequest   = "HOTPATH_REQUEST"    // the file that holds a Request
	EnvSkip      = "HOTPATH_SKIP"       // 1 to leave comparisons out, and run only the ordinary benchmarks beside them
)

// DefaultSeed is the seed of the workloads when none is given.
const DefaultSeed = 1

// SubBenchmark names the sub-benchmark that stands in for a comparison when the
// command has started the binary.
const SubBenchmark = "hotpath"
