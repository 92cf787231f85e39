// Package profile takes profiles. Take runs each variant under the sampler. Save
// turns the raw profiles into standard pprof files of one operation, and keeps the
// hot source, its machine code and the compiler's decisions. Package explain reads them.
package profile

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"time"

	"example.com/hotpath/bench/internal/harness/wire"
	"example.com/hotpath/bench/internal/profile/asm"
	"example.com/hotpath/bench/internal/profile/stack"
	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/toolchain"
)

// A Cost is what one operation spends.
type Cost = stack.Cost

// A Subject is a variant on one workload that has been measured, with the way to
// run it again. It sets one of Ordinary and Library, which launch build 0.
type Subject struct {
	Impl, Workload string // as in its table
	Procs          int    // as in its table
	Package        *toolchain.Package
	Cost           Cost          // of one operation, as measured
	WallNS         float64       // of one operation with the untimed work around it; zero if there is none
	Startup        time.Duration // of a process, up to its first operation

	// Ordinary runs the benchmark once for so many operations, with more
	// environment variables.
	Ordinary func(ctx context.Context, ops int64, env []string) error
	// Library has the library perform a task, to which it adds the table.
	Library func(ctx context.Context, task wire.Task) (*wire.Result, error)
	// Shares says that it may be launched while other subjects run, as it uses one
	// core and nothing that they could take from it.
	Shares  bool
	Variant string // the library's name for it, if that is not Impl
}

// Take profiles the subjects of one comparison, and saves
// the profiles in dir, the run's profiles folder. It is called once for each
// comparison, with the workload that matters most first.
func Take(ctx context.Context, dir, scratch, comparison string, subjects []Subject) ([]record.Profile, error) {
	scratch, err := filepath.Abs(scratch) // test binaries run in their own folders
	if err != nil {
		return nil, err
	}
	captures, takers := make([]Capture, len(subjects)), make([]taker, len(subjects))
	binaries := map[*toolchain.Package]*asm.Binary{}
	for i, s := range subjects {
		if _, opened := binaries[s.Package]; !opened {
			path, err := s.Package.Binary(ctx, 0)
			if err != nil {
				return nil, err
			}
			// Not every system's can be read, and a profile is of use without assembly.
			if binaries[s.Package], err = asm.Open(path); err == nil {
				defer binaries[s.Package].Close()
			}
		}
		captures[i] = Capture{
			Impl: s.Impl, Workload: s.Workload, Procs: s.Procs, NsPerOp: s.Cost.NS, RetainedPerOp: s.Cost.Retained, Sources: s.Package.Sources,
			Package: s.Package, Binary: binaries[s.Package], ReadSource: s.Package.ReadSource,
			Diagnose: func(importPaths []string) (string, error) { return s.Package.Diagnose(ctx, importPaths) },
		}
		takers[i] = taker{Subject: s, capture: &captures[i]}
		if takers[i].folder, err = os.MkdirTemp(scratch, "profile"); err != nil {
			return nil, err
		}
	}
	errs := make([]error, len(takers))
	turns := make(chan struct{}, atOnce(subjects))
	var running sync.WaitGroup
	for i := range takers {
		turns <- struct{}{}
		running.Go(func() {
			errs[i] = takers[i].take(ctx)
			<-turns
		})
	}
	running.Wait()
	if err := cmp.Or(errs...); err != nil {
		return nil, err
	}
	return Save(dir, comparison, captures)
}

// atOnce returns how many subjects are profiled at a time. A profile only shares
// out a measured time, so a neighbour does it little harm.
func atOnce(subjects []Subject) int {
	const most = 4 // they compete for the caches and the memory
	if slices.ContainsFunc(subjects, func(s Subject) bool { return !s.Shares }) {
		return 1
	}
	return max(1, min(most, runtime.GOMAXPROCS(0), len(subjects)))
}

const (
	// cpuLength is the work in a CPU profile. The signals can make it last half as long again.
	cpuLength = 200 * time.Millisecond
	// wantedSamples puts any share within 3 points, 99 times in 100.
	wantedSamples = 2000
	// longestCPU bounds the second try for a variant that gave fewer.
	longestCPU = 2 * time.Second
	// sparseLength is for the runtime's own timers, which no bearable length makes dense.
	sparseLength = 500 * time.Millisecond
	waitsLength  = 100 * time.Millisecond
	// leastWaiting is the share of the time below which the scheduler's own delays could be all of it.
	leastWaiting = 0.05
)

// Time predicts how long Take spends on the subjects.
func Time(subjects ...Subject) (total time.Duration) {
	const launches, overhead = 2, 150 * time.Millisecond // the signals and the allocations
	const saving = 80 * time.Millisecond                 // the files, and a subject's share of the compiler's decisions
	for _, s := range subjects {
		op := time.Duration(s.wallNS())
		total += launches*s.Startup + max(cpuLength, op) + 3*op + overhead
		if s.Cost.Retained > 0 {
			total += 2*s.Startup + 2*max(cpuLength, 3*op)
		}
	}
	return total/time.Duration(atOnce(subjects)) + saving*time.Duration(len(subjects))
}

func (s Subject) wallNS() float64 { return cmp.Or(s.WallNS, s.Cost.NS) }

// timedNS is bounded by the clock, as a benchmark may report a time that it does not take.
func (s Subject) timedNS() float64 { return min(s.Cost.NS, s.wallNS()) }
