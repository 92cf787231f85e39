// Package bench compares interchangeable implementations of one hot path. It
// checks that they agree, then benchmarks each on the same inputs:
//
//	func BenchmarkSum(b *testing.B) {
//		bench.Compare(b,
//			[]bench.Variant[[]int, int]{{Name: "loop", Run: sumLoop}, {Name: "unrolled", Run: sumUnrolled}},
//			bench.Sizes(randomInts, 8, 64, 512, 4096))
//	}
//
// Under `go test -bench` these are ordinary sub-benchmarks, named like
// BenchmarkSum/size=64/impl=loop, which `benchstat -col /impl` sets side by
// side. Under `hotpath bench` the same code is measured over many link layouts,
// and gets verdicts, profiles and a report.
//
// Use a [Comparison] when results need their own equality, variants change
// their input, or throughput matters.
//
// Under `go test`, environment variables stand in for the command's flags:
//
//	HOTPATH_SEED        --seed, 1 by default
//	HOTPATH_FULL=1      --full
//	HOTPATH_INPUT       --input, as an absolute path
//	HOTPATH_MAX_MEMORY  --max-memory, in bytes
//	HOTPATH_SIZE        only the sweeps, at this size, as a failed check suggests
//
// The package imports only the standard library.
package bench
