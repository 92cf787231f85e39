package profile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"example.com/hotpath/bench/internal/harness/wire"
	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/toolchain"
	"example.com/hotpath/bench/internal/toolchain/probe"
)

// A Subject is a variant on one workload that has been measured, with the way to
// run it again. It sets one of Ordinary and Library, which launch build 0.
type Subject struct {
	Impl, Workload string // as in its table
	Package        *toolchain.Package
	Cost           Cost          // of one operation, as measured
	WallNS         float64       // of one operation with the untimed work around it; zero if there is none
	Startup        time.Duration // of a process, up to its first operation

	// Ordinary runs the benchmark once for so many operations, with more test
	// flags and environment variables.
	Ordinary func(ctx context.Context, ops int64, flags, env []string) error
	// Library has the library perform a task, to which it adds the table.
	Library func(ctx context.Context, task wire.Task) (*wire.Result, error)
	Variant string // the library's name for it, if that is not Impl
}

// Take profiles the subjects of one comparison, a process at a time, and saves
// the profiles in dir, the run's profiles folder. It is called once for each
// comparison, with the workload that matters most first.
func Take(ctx context.Context, dir, scratch, comparison string, subjects []Subject) ([]record.Profile, error) {
	scratch, err := filepath.Abs(scratch) // test binaries run in their own folders
	if err != nil {
		return nil, err
	}
	captures := make([]Capture, len(subjects))
	for i, s := range subjects {
		folder, err := os.MkdirTemp(scratch, "profile")
		if err != nil {
			return nil, err
		}
		captures[i] = Capture{Impl: s.Impl, Workload: s.Workload, NsPerOp: s.Cost.NS, Sources: s.Package.Sources}
		take := s.takeOrdinary
		if s.Library != nil {
			take = s.takeLibrary
		}
		if err := take(ctx, folder, &captures[i]); err != nil {
			return nil, err
		}
	}
	return Save(dir, comparison, captures)
}

const (
	cpuLength = 400 * time.Millisecond
	// A recorded allocation is dear, so only about this many are.
	recordedAllocs = 20_000
	// setUpOps is the count in a profile of set-up. At a count of 1, a b.N
	// benchmark would be called once less than in the profile proper.
	setUpOps = 2
)

// Time predicts how long Take spends on the subjects.
func Time(subjects ...Subject) (total time.Duration) {
	const recording = 100 * time.Millisecond // of the allocations, and writing the files
	for _, s := range subjects {
		op, launches := time.Duration(s.wallNS()), time.Duration(4)
		if s.Library != nil {
			launches = 1
		}
		total += launches*s.Startup + max(cpuLength, op) + 2*op + recording
	}
	return total
}

func (s Subject) wallNS() float64 { return max(s.WallNS, s.Cost.NS) }

func (s Subject) takeLibrary(ctx context.Context, folder string, c *Capture) error {
	variant := wire.Surveyed{Impl: cmp.Or(s.Variant, s.Impl), NsPerOp: s.Cost.NS, CostPerOp: s.wallNS(), BytesPerOp: s.Cost.Bytes, AllocsPerOp: s.Cost.Allocs}
	result, err := s.Library(ctx, wire.Task{Profile: &wire.Profile{Dir: folder, Time: cpuLength, Variants: []wire.Surveyed{variant}}})
	if err != nil {
		return err
	}
	if len(result.Profiles) != 1 {
		return errors.New("the library took no profile of " + s.Impl)
	}
	p := result.Profiles[0]
	c.CPU, c.Allocs = RawProfile{Path: p.CPU, Ops: p.CPUOps}, RawProfile{Path: p.Allocs, Minus: p.AllocsBefore, Ops: p.AllocsOps}
	return nil
}

// takeOrdinary takes the two profiles apart, since each would show the other's profiler.
func (s Subject) takeOrdinary(ctx context.Context, folder string, c *Capture) (err error) {
	ops := max(1, float64(cpuLength)/s.wallNS())
	if c.CPU, err = s.shoot(ctx, int64(ops), filepath.Join(folder, "cpu"), "-test.cpuprofile=", nil, []string{probe.EnvDense}); err != nil {
		return err
	}
	ops = max(min(ops, 2*setUpOps), min(ops/20, recordedAllocs/s.Cost.Allocs))
	rate := 1.0
	if ops*s.Cost.Allocs > 5*recordedAllocs {
		rate = max(1, ops*s.Cost.Bytes/recordedAllocs)
	}
	c.Allocs, err = s.shoot(ctx, int64(ops), filepath.Join(folder, "allocs"), "-test.memprofile=", []string{fmt.Sprintf("-test.memprofilerate=%.0f", rate)}, nil)
	return err
}

// shoot profiles ops operations, and the set-up on its own. Beside a few slow
// operations that would double the cost, so one of them is run instead.
func (s Subject) shoot(ctx context.Context, ops int64, path, flag string, flags, env []string) (RawProfile, error) {
	run := func(ops int64, path string) error {
		return s.Ordinary(ctx, ops, append([]string{flag + path}, flags...), env)
	}
	if ops < 2*setUpOps {
		return RawProfile{Path: path, Ops: 1}, run(1, path)
	}
	raw := RawProfile{Path: path, Minus: path + ".setup", Ops: ops - setUpOps}
	if err := run(setUpOps, raw.Minus); err != nil {
		return raw, err
	}
	return raw, run(ops, path)
}
