package profile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"example.com/hotpath/bench/internal/harness/sampler"
	"example.com/hotpath/bench/internal/harness/wire"
	"example.com/hotpath/bench/internal/profile/stack"
	"example.com/hotpath/bench/internal/profile/store"
)

// A taker fills the capture of one subject.
type taker struct {
	Subject
	capture  *Capture
	folder   string
	launches int
}

func (t *taker) take(ctx context.Context) error {
	cpu, err := t.takeCPU(ctx)
	if err != nil {
		return err
	}
	if t.Cost.Retained > 0 {
		if err := t.takeRetained(ctx); err != nil {
			return err
		}
	}
	if t.Cost.Bytes > 0 {
		ops, request := sampler.ForAllocs(t.opsIn(cpuLength), t.Cost.Allocs, t.Cost.Bytes, "")
		s, err := t.launch(ctx, request, ops)
		if err != nil {
			return err
		}
		t.capture.Allocs = s.difference("allocs")
	}
	if !cpu.mayWait {
		return nil
	}
	if err := t.takeWaits(ctx); err != nil {
		return err
	}
	if cpu.Period > 0 && cpu.inCalls && t.capture.Waiting > 0 { // then its dense samples may be of a sleeping thread
		_, err = t.launchCPU(ctx, sampler.Sparse, longestCPU)
	}
	return err
}

// A launch is one run under the sampler.
type launch struct {
	sampler.Usage
	stem string
}

func (s launch) difference(name string) RawProfile {
	return RawProfile{Path: s.stem + "." + name, Minus: s.stem + "." + name + ".before", Ops: s.Ops, Anchor: s.Anchor}
}

// opsIn returns how many operations make a length of timed work, unless the
// untimed work around them would take too long.
func (t *taker) opsIn(length time.Duration) int64 {
	return int64(math.Ceil(float64(length) / t.lengthOfOp()))
}

func (t *taker) lengthOfOp() float64 {
	const (
		mostSlowdown = 3   // as in wire.Surveyed.ProfileTime
		shortest     = 0.1 // less than any loop takes
	)
	return max(t.timedNS(), t.wallNS()/mostSlowdown, shortest)
}

func (t *taker) launch(ctx context.Context, request sampler.Request, ops int64) (s launch, err error) {
	t.launches++
	request.Stem = filepath.Join(t.folder, fmt.Sprint(request.Kind, t.launches))
	if t.Library != nil {
		err = t.askLibrary(ctx, time.Duration(float64(ops)*t.lengthOfOp()), request.String())
	} else {
		err = t.Ordinary(ctx, ops, []string{sampler.Env + "=" + request.String()})
	}
	if err != nil {
		return s, err
	}
	s.stem = request.Stem
	if s.Usage, err = sampler.ReadUsage(s.stem); errors.Is(err, fs.ErrNotExist) {
		err = errors.New("the test binary wrote no profile")
	}
	return s, err
}

// A cpuLaunch is a CPU profile with what it says of the way in which its variant runs.
type cpuLaunch struct {
	launch
	samples float64
	inCalls bool // much of its time is in system calls or in C, where a thread can sleep
	mayWait bool // that, or it idles, or it uses channels or locks
}

// foundAsleep reports whether the samples add up to more than threads that never
// slept could have given.
func (s cpuLaunch) foundAsleep() bool {
	const rounding = 1.1
	awake := rounding * float64(s.CPU)
	// Each wait for a core leaves a signal pending, and so adds a sample. Where a
	// thread can sleep, allowing for that would hide the sleep on a busy machine.
	if !s.inCalls {
		awake += float64(s.Queued)
	}
	return s.samples*float64(s.Period) > awake
}

// takeCPU takes a dense profile, a longer one if that has too few samples, and
// a sparse one if a dense one would be wrong.
func (t *taker) takeCPU(ctx context.Context) (cpuLaunch, error) {
	const (
		mostUnsampled = 0.2 // the runtime's monitor thread alone can take a tenth
		spare         = 1.25
	)
	if runtime.GOOS != "linux" {
		return t.launchCPU(ctx, sampler.Sparse, sparseLength)
	}
	// Under a tracer or in some sandboxes, a signal costs more than the time between two.
	limited, cancel := context.WithTimeout(ctx, 5*time.Second+10*Time(t.Subject))
	defer cancel()
	dense, err := t.launchCPU(limited, sampler.Dense, cpuLength)
	// A failure may be ours: a signal cuts short a sleep in C or in a bare system call.
	if err != nil || dense.Unsampled > mostUnsampled || dense.foundAsleep() {
		sparse, err := t.launchCPU(ctx, sampler.Sparse, longestCPU)
		sparse.mayWait = true
		return sparse, err
	}
	if dense.samples >= wantedSamples {
		return dense, nil
	}
	length := min(longestCPU, time.Duration(spare*float64(cpuLength)*wantedSamples/max(1, dense.samples)))
	if t.opsIn(length) <= t.opsIn(cpuLength) {
		return dense, nil
	}
	return t.launchCPU(ctx, sampler.Dense, length)
}

func (t *taker) launchCPU(ctx context.Context, kind sampler.Kind, length time.Duration) (s cpuLaunch, err error) {
	if s.launch, err = t.launch(ctx, sampler.Request{Kind: kind}, t.opsIn(length)); err != nil {
		return s, err
	}
	t.capture.CPU = RawProfile{Path: s.stem + ".cpu", Ops: s.Ops, Anchor: s.Anchor}
	stacks, err := rawReader{locator: newLocator(t.capture.Sources)}.read(t.capture.CPU.Path, 0, store.CPUStacks)
	total := stack.Sum(stacks)
	s.samples = total.Samples
	s.inCalls = stack.Sum(slices.DeleteFunc(slices.Clone(stacks), func(s stack.Stack) bool { return !isOutsideGo(s.Frames) })).Samples > leastWaiting*s.samples
	s.mayWait = s.inCalls || s.Idle > leastWaiting || stack.BreakdownOf(stack.Blame(stacks, nil))[stack.Syncing] > leastWaiting*total.Cost.NS
	return s, err
}

// isOutsideGo reports whether a stack ends in a system call or in C.
func isOutsideGo(frames []stack.Frame) bool {
	return slices.ContainsFunc(frames, func(f stack.Frame) bool {
		return f.Function == "runtime.cgocall" || stack.HasAnyPrefix(f.Function, "syscall.", "golang.org/x/sys/unix.")
	})
}

// takeRetained takes the heap in use after a run, and after one of a quarter its length.
func (t *taker) takeRetained(ctx context.Context) error {
	const (
		longer   = 4
		wanted   = 2000    // samples of the leak
		recorded = 100_000 // of all allocations at most: recording one takes some microseconds
	)
	ops := (t.opsIn(cpuLength) + longer - 1) / longer
	rate := float64(longer*ops) * max(t.Cost.Retained/wanted, t.Cost.Bytes/recorded)
	if t.Cost.Allocs*float64(longer*ops) <= recorded {
		rate = 1
	}
	request := sampler.Request{Kind: sampler.Allocs, AllocRate: int(max(1, rate))}
	short, err := t.launch(ctx, request, ops)
	if err != nil {
		return err
	}
	long, err := t.launch(ctx, request, longer*short.Ops)
	t.capture.Live = RawProfile{Path: long.stem + ".allocs", Minus: short.stem + ".allocs", Ops: long.Ops}
	return err
}

// takeWaits takes the block and mutex profiles, and finds for how long nothing
// runs: this time there are no signals to wake a thread or slow it down.
func (t *taker) takeWaits(ctx context.Context) error {
	s, err := t.launch(ctx, sampler.Request{Kind: sampler.Waits}, t.opsIn(waitsLength))
	if err != nil {
		return err
	}
	t.capture.Block, t.capture.Mutex = s.difference("block"), s.difference("mutex")
	waiting := s.Idle
	if s.CPU > 0 {
		// A busy machine stretches this run's wall time, and not all of that can be seen.
		waiting = 1 - float64(s.CPU)/min(float64(max(s.CPU, s.Wall-s.Queued)), t.Cost.NS*float64(s.Ops))
	}
	if waiting > leastWaiting {
		t.capture.Waiting = min(1, waiting)
	}
	return nil
}

// askLibrary has the library profile about a length of work.
func (t *taker) askLibrary(ctx context.Context, length time.Duration, request string) error {
	variant := wire.Surveyed{Impl: cmp.Or(t.Variant, t.Impl), NsPerOp: t.timedNS(), CostPerOp: t.wallNS(), BytesPerOp: t.Cost.Bytes, AllocsPerOp: t.Cost.Allocs}
	_, err := t.Library(ctx, wire.Task{Profile: &wire.Profile{Variant: variant, Time: max(1, length), Sampler: request}})
	return err
}
