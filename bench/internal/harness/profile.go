package harness

import (
	"bytes"
	"errors"
	"math"
	"os"
	"runtime"
	"runtime/pprof"
	"time"

	"example.com/hotpath/bench/internal/harness/wire"
)

const (
	// sampleRate is asked of the kernel, which gives at most its tick rate.
	sampleRate = 1000
	// tracedObjects bounds an allocation profile: recording one takes about 1 µs.
	tracedObjects = 100_000
	// sampledRate is for variants that pass tracedObjects in a single call.
	sampledRate = 16 << 10
)

// Profile writes a CPU profile of about the given length and then, apart from
// it, an allocation profile, to files whose names start with stem.
func Profile(s Subject, v wire.Surveyed, inputs int, length time.Duration, stem string) (wire.Profiled, error) {
	p := wire.Profiled{Impl: v.Impl, CPU: stem + ".cpu", Allocs: stem + ".allocs", AllocsBefore: stem + ".before"}
	runtime.MemProfileRate = 0
	runtime.GC()
	ops := opsFor(v.ProfileTime(length), v.CostPerOp, inputs)
	Steady(s, max(1, ops/20))

	var cpu bytes.Buffer
	runtime.SetCPUProfileRate(sampleRate) // StartCPUProfile complains, but keeps the rate
	if err := pprof.StartCPUProfile(&cpu); err != nil {
		return p, err
	}
	s.seek(0)
	Steady(s, ops)
	pprof.StopCPUProfile()
	p.CPUOps = int64(ops)

	ops = opsFor(length/20, v.CostPerOp, inputs)
	runtime.MemProfileRate = 1
	if v.AllocsPerOp > tracedObjects {
		runtime.MemProfileRate = sampledRate
	} else if v.AllocsPerOp*float64(ops) > tracedObjects {
		ops = int(tracedObjects / v.AllocsPerOp)
	}
	beforeErr := writeAllocs(p.AllocsBefore)
	s.seek(0)
	Steady(s, ops)
	p.AllocsOps = int64(ops)
	return p, errors.Join(beforeErr, writeAllocs(p.Allocs), os.WriteFile(p.CPU, cpu.Bytes(), 0o600))
}

// opsFor returns how many operations fill a length of time: whole passes through
// the inputs, unless one pass would take far longer.
func opsFor(length time.Duration, nsPerOp float64, inputs int) int {
	ops := math.Ceil(float64(length) / nsPerOp)
	if passes := ops / float64(inputs); passes >= 0.25 {
		return inputs * int(max(1, math.Round(passes)))
	}
	return int(ops)
}

func writeAllocs(path string) error {
	runtime.GC() // the profile shows only what a finished collection has seen
	var profile bytes.Buffer
	if err := pprof.Lookup("allocs").WriteTo(&profile, 0); err != nil {
		return err
	}
	return os.WriteFile(path, profile.Bytes(), 0o600)
}
