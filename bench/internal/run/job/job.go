// Package job is the seam between the two ways of measuring, paired rounds and
// launched processes, and the run that schedules both.
package job

import (
	"context"
	"time"

	"example.com/hotpath/bench/internal/record"
)

// A Job is one comparison that has been surveyed, so that it is known to work
// and its cost can be told before it is measured.
type Job interface {
	// Record returns the comparison, with the samples taken so far. Before the
	// first Measure it has its name, package and variants. The caller may set
	// its Name, Origin and Profiles.
	Record() *record.Comparison

	// Cost predicts the time that the calls below take, launches and set-up
	// included. Effort runs from 0, the least that gives a sample, to 1, the
	// default.
	Cost(effort float64) Cost

	// Measure adds one build's samples to every series. It is called with the
	// same effort for builds 0, 1, 2 and so on, and may stop early, but not
	// before the first.
	Measure(ctx context.Context, build int, effort float64) error

	// Profile profiles each variant on the headline table, after measuring. It
	// writes raw profiles into the scratch folder.
	Profile(ctx context.Context, scratch string, effort float64) ([]Capture, error)
}

// A Cost is the predicted time of a job's steps.
type Cost struct {
	Build   time.Duration // one call of Measure
	Profile time.Duration
}

// A Capture is one variant's raw profiles, as the Go runtime wrote them.
type Capture struct {
	Impl     string
	Workload string
	CPU      RawProfile
	Allocs   RawProfile
	// NsPerOp is the measured time of an operation, which the CPU profile shares
	// out, or zero to keep the profile's own weights. A profile is one stretch in
	// one layout, so its own total could even put two variants in the wrong order.
	NsPerOp float64
	// Sources maps the folder of each package in the binary to its import path.
	Sources map[string]string
}

// A RawProfile is a profile that still holds set-up and paths of this machine.
type RawProfile struct {
	Path string
	// Minus, if set, is a profile of the set-up alone, to be taken away.
	Minus string
	// Ops is the number of operations in Path beyond those in Minus.
	Ops int64
}

// Options are the settings of a run that both ways of measuring obey.
type Options struct {
	Seed      uint64 // of the workloads
	OrderSeed uint64 // of the order within rounds
	Builds    int    // how many are wanted; a tight budget may allow fewer
	CPU       int    // GOMAXPROCS
	Full      bool
	Input     string // absolute path, or empty
	MaxMemory int64
	Timeout   time.Duration // for one process
}
