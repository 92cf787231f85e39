package harness

import (
	"io"
	"math"
	"runtime/pprof"
	"time"

	"example.com/hotpath/bench/internal/harness/sampler"
	"example.com/hotpath/bench/internal/harness/wire"
)

// Profile runs a variant under the sampler that the task asks for. A dense profile
// may end early, since its signals slow the operations down.
func Profile(s Subject, inputs int, task *wire.Profile) error {
	enough := task.Variant.ProfileTime(task.Time)
	ops := opsFor(enough, task.Variant.CostPerOp, inputs)
	profiler := sampler.New(task.Sampler, runtimeProfiles{})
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
