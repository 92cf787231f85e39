// Package sampler takes profiles inside the measured process, of its timed
// sections alone.
//
// The library imports it, and the probe copies it into the standard library. So it
// imports only what testing may: with runtime/pprof, the benchmarks of
// compress/flate or encoding/binary would be an import cycle.
package sampler

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"reflect"
	"runtime"
	"runtime/metrics"
	"time"
)

// A Writer is runtime/pprof, in the form in which testing.MainStart gets it.
type Writer interface {
	StartCPUProfile(io.Writer) error
	StopCPUProfile()
	WriteProfileTo(name string, w io.Writer, debug int) error
}

// A Sampler records from Resume to Pause, any number of times between Begin and
// End. A call out of turn does nothing, nor does any call on a nil Sampler.
type Sampler struct {
	request Request
	pprof   Writer

	begun, running bool
	err            error
	cpu            bytes.Buffer
	timers         *timerSet // nil where the runtime's take the samples
	usage          Usage

	began, resumed time.Time
	idleBefore     float64
	cpuBefore      time.Duration
}

// New returns the sampler that the text of a Request asks for,
// or nil if the text is none, as when Env is not set.
func New(request string, pprof Writer) *Sampler {
	var r Request
	if _, err := fmt.Sscanf(request, requestFormat, &r.Kind, &r.AllocRate, &r.Stem); err != nil {
		return nil
	}
	if r.Kind == Dense && runtime.GOOS != "linux" {
		r.Kind = Sparse
	}
	runtime.MemProfileRate = 0
	return &Sampler{request: r, pprof: pprof}
}

// Begin forgets all that was recorded, and leaves the sampler paused.
func (s *Sampler) Begin() {
	if s == nil {
		return
	}
	s.stop()
	s.begun, s.usage = true, Usage{Anchor: uint64(reflect.ValueOf(runtime.GC).Pointer())}
	s.cpu.Reset()
	runtime.GC() // brings the allocation profile and the runtime's metrics up to date
	s.began, s.idleBefore = time.Now(), idleSeconds()
	s.usage.Queued = -queuedTime()
	s.err = s.snapshot(".before")
	if s.samplesCPU() {
		// The runtime's own timers fire at most once in a tick of the kernel, whatever we ask.
		rate := 1000
		if s.request.Kind == Dense {
			rate = 1 // as good as off: they would not stop for a pause
		}
		runtime.SetCPUProfileRate(rate) // StartCPUProfile complains, but keeps the rate
		s.err = s.pprof.StartCPUProfile(&s.cpu)
		runtime.Gosched() // the profile's reader takes this thread to wait in
	}
	if s.request.Kind == Dense {
		s.timers, s.usage.Unsampled = newTimers(), 1 // until the timers say otherwise
	}
}

func (s *Sampler) samplesCPU() bool {
	return s.request.Kind == Dense || s.request.Kind == Sparse
}

// Resume starts a timed section.
func (s *Sampler) Resume() {
	if s == nil || !s.begun || s.running {
		return
	}
	s.running, s.resumed, s.cpuBefore = true, time.Now(), processCPU()
	s.record(1)
}

// HasSampled reports whether a dense profile's section has run for a length of
// time, by the clock and on a core.
func (s *Sampler) HasSampled(length time.Duration) bool {
	return s != nil && s.running && s.timers != nil && min(time.Since(s.resumed), processCPU()-s.cpuBefore) >= length
}

// Pause ends a timed section.
func (s *Sampler) Pause() {
	if s == nil || !s.running {
		return
	}
	s.record(0)
	s.running = false
	s.usage.CPU += processCPU() - s.cpuBefore
	s.usage.Wall += time.Since(s.resumed)
}

var decoy *[32]byte //nolint:unused // storing to it forces an allocation

// record turns the recording on with 1, and off with 0.
func (s *Sampler) record(on int) {
	switch s.request.Kind {
	case Dense:
		if s.timers != nil {
			s.timers.run(on == 1)
		}
	case Allocs:
		runtime.MemProfileRate = on * s.request.AllocRate
		decoy = new([32]byte) // the first allocation after a change of rate is always recorded
	case Waits:
		runtime.SetBlockProfileRate(on)
		runtime.SetMutexProfileFraction(on)
	}
}

// End writes the files of a run of so many operations.
func (s *Sampler) End(ops int) error {
	if s == nil || !s.begun {
		return nil
	}
	s.Pause()
	elapsed := time.Since(s.began).Seconds()
	s.usage.Queued = max(0, s.usage.Queued+queuedTime())
	s.usage.Ops = int64(ops)
	s.stop()
	runtime.GC()
	// With several processors, one that works is enough for the run not to be waiting.
	idle := idleSeconds() - s.idleBefore
	s.usage.Idle = max(0, idle/elapsed-float64(runtime.GOMAXPROCS(0)-1))
	if s.samplesCPU() {
		s.err = errors.Join(s.err, os.WriteFile(s.request.Stem+".cpu", s.cpu.Bytes(), 0o600))
	}
	return errors.Join(s.err, s.snapshot(""), s.usage.write(s.request.Stem))
}

func (s *Sampler) stop() {
	if !s.begun {
		return
	}
	s.Pause()
	s.begun = false
	if s.timers != nil {
		s.usage.Period, s.usage.Unsampled = s.timers.period, s.timers.remove()
		s.timers = nil
	}
	if s.samplesCPU() {
		s.pprof.StopCPUProfile()
	}
}

// snapshot writes the profiles that the runtime adds up for the life of the process.
func (s *Sampler) snapshot(suffix string) (err error) {
	names := map[Kind][]string{Allocs: {"allocs"}, Waits: {"block", "mutex"}}
	// The writer scales its counts by the rate in force.
	runtime.MemProfileRate = s.request.AllocRate
	for _, name := range names[s.request.Kind] {
		var profile bytes.Buffer
		err = errors.Join(err, s.pprof.WriteProfileTo(name, &profile, 0), os.WriteFile(s.request.Stem+"."+name+suffix, profile.Bytes(), 0o600))
	}
	runtime.MemProfileRate = 0
	decoy = new([32]byte)
	return err
}

// idleSeconds returns for how long, in all, processors have had nothing to run.
func idleSeconds() float64 {
	sample := []metrics.Sample{{Name: "/cpu/classes/idle:cpu-seconds"}}
	metrics.Read(sample)
	return sample[0].Value.Float64()
}
