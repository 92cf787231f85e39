// Package job is the seam between the two ways of measuring, paired rounds and
// launched processes, and the run that schedules both.
package job

import (
	"context"
	"errors"
	"time"

	"example.com/hotpath/bench/internal/profile"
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

	// Subjects returns what to profile: each variant on the headline table.
	Subjects() []profile.Subject
}

// A Cost is the predicted time of a job's steps.
type Cost struct {
	Build   time.Duration // one call of Measure
	Profile time.Duration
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

// A Failure is the fault of the measured code: variants disagree, or a benchmark fails or hangs.
type Failure struct{ error }

func (f Failure) Unwrap() error { return f.error }

// Failed makes err a Failure, with the same message.
func Failed(err error) error { return Failure{err} }

// IsFailure reports whether err is or wraps a Failure.
func IsFailure(err error) bool { return errors.As(err, new(Failure)) }
