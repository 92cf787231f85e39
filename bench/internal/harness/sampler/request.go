package sampler

import (
	"fmt"
	"os"
	"time"
)

// Env is the environment variable that holds a Request.
const Env = "HOTPATH_PROFILE"

// A Kind is what one run records. The kinds are taken apart, since each
// would show the other's profiler.
type Kind string

// The kinds, with the files that they write after the request's stem. All write
// ".usage". A file that ends in ".before" is a snapshot to be taken away.
const (
	Dense  Kind = "dense"  // .cpu, by timers of our own, which only Linux has
	Sparse Kind = "sparse" // .cpu, by the runtime's timers
	Allocs Kind = "allocs" // .allocs and .allocs.before
	Waits  Kind = "waits"  // .block and .mutex, each with .before
)

// A Request asks for one kind of profile.
type Request struct {
	Kind      Kind
	AllocRate int    // as runtime.MemProfileRate
	Stem      string // how the files' paths begin
}

// ForAllocs returns how many operations to run for an allocation profile, given
// how many fill a CPU profile and what each allocates, and the request for it.
func ForAllocs(cpuOps int64, allocs, bytes float64, stem string) (int64, Request) {
	const (
		shorter  = 10     // allocations vary less than time does
		recorded = 10_000 // recording one takes some microseconds
	)
	ops := max(1, min(float64(cpuOps/shorter), recorded/allocs))
	request := Request{Kind: Allocs, AllocRate: 1, Stem: stem}
	if allocs > 5*recorded { // too many even in one operation, so they are sampled
		request.AllocRate = int(max(1, bytes/recorded))
	}
	return int64(ops), request
}

const requestFormat = "%s %d %q"

func (r Request) String() string {
	return fmt.Sprintf(requestFormat, r.Kind, r.AllocRate, r.Stem)
}

// A Usage is what the profiled run did, beside its samples.
type Usage struct {
	Ops       int64
	Wall, CPU time.Duration // of the timed sections; CPU is the process's, and zero if unknown
	// Queued is how long threads were ready but had no core, pauses included. It is zero if unknown.
	Queued time.Duration
	// Idle is the share of the run, pauses included, in which Go had nothing to run.
	Idle float64
	// Period is the time between a thread's samples, or zero if the runtime's timers took them.
	Period time.Duration
	// Unsampled is the share of the CPU time that went to threads without a timer.
	Unsampled float64
	// Anchor is the address of runtime.GC, which shows where the binary was loaded.
	Anchor uint64
}

const usageFormat = "%d %d %d %d %g %d %g %d"

// ReadUsage reads what a Sampler wrote at its end.
func ReadUsage(stem string) (u Usage, err error) {
	text, err := os.ReadFile(stem + ".usage")
	if err == nil {
		_, err = fmt.Sscanf(string(text), usageFormat, &u.Ops, &u.Wall, &u.CPU, &u.Queued, &u.Idle, &u.Period, &u.Unsampled, &u.Anchor)
	}
	return u, err
}

func (u Usage) write(stem string) error {
	text := fmt.Appendf(nil, usageFormat, u.Ops, u.Wall, u.CPU, u.Queued, u.Idle, u.Period, u.Unsampled, u.Anchor)
	return os.WriteFile(stem+".usage", text, 0o600)
}
