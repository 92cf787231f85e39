package harness

import (
	"errors"
	"io"
	"math"
	"runtime/pprof"
	"time"

	"example.com/hotpath/bench/internal/harness/sampler"
	"example.com/hotpath/bench/internal/harness/wire"
)

// Profile runs a variant under the sampler that the task asks for. The first
// release's command names none, and gets what it expects, in files whose names
// start with stem.
func Profile(s Subject, v wire.Surveyed, inputs int, task *wire.Profile, stem string) (wire.Profiled, error) {
	ops := opsFor(v.ProfileTime(task.Time), v.CostPerOp, inputs)
	if task.Sampler != "" {
		return wire.Profiled{Impl: v.Impl}, sample(s, task.Sampler, ops, v.ProfileTime(task.Time))
	}
	fewer, allocs := sampler.ForAllocs(int64(ops), v.AllocsPerOp, v.BytesPerOp, stem)
	p := wire.Profiled{Impl: v.Impl, CPU: stem + ".cpu", CPUOps: int64(ops), Allocs: stem + ".allocs", AllocsBefore: stem + ".allocs.before", AllocsOps: fewer}
	// That command drops every stack that passes through the library but not through
	// its own harness, so these get a goroutine that starts below the library.
	done := make(chan error)
	go func() {
		done <- errors.Join(sample(s, sampler.Request{Kind: sampler.Sparse, Stem: stem}.String(), ops, math.MaxInt64), sample(s, allocs.String(), int(fewer), math.MaxInt64))
	}()
	return p, <-done
}

// sample runs ops operations, or fewer once a dense profile is long enough: its
// signals slow them down.
func sample(s Subject, request string, ops int, enough time.Duration) error {
	profiler := sampler.New(request, runtimeProfiles{})
	Steady(s, max(1, ops/20)) // to warm up
	s.seek(0)
	profiler.Begin()
	profiler.Resume()
	done, step := 0, max(representative, ops/20)
	for done < ops && !profiler.HasSampled(enough) {
		step = min(step, ops-done)
		Steady(s, step) // its copying of inputs is told apart by its stacks, which is cheaper than a pause
		done += step
	}
	return profiler.End(done)
}

// representative is how many operations stand for all, even if they are no whole pass through the inputs.
const representative = 256

// opsFor returns how many operations fill a length of time: whole passes through
// the inputs, unless one would take far longer, or they are representative.
func opsFor(length time.Duration, nsPerOp float64, inputs int) int {
	ops := math.Ceil(float64(length) / nsPerOp)
	if passes := ops / float64(inputs); ops < representative && passes >= 0.25 {
		return inputs * int(max(1, math.Round(passes)))
	}
	return int(ops)
}

// runtimeProfiles is a sampler.Writer.
type runtimeProfiles struct{}

func (runtimeProfiles) StartCPUProfile(w io.Writer) error { return pprof.StartCPUProfile(w) }
func (runtimeProfiles) StopCPUProfile()                   { pprof.StopCPUProfile() }

func (runtimeProfiles) WriteProfileTo(name string, w io.Writer, debug int) error {
	return pprof.Lookup(name).WriteTo(w, debug)
}
