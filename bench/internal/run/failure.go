package run

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"example.com/hotpath/bench/internal/harness/wire"
	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/record/naming"
)

// IsFailure reports whether an error of Measure is the fault of the measured code.
func IsFailure(err error) bool { return errors.As(err, new(*lapseError)) || disagree(err) }

// disagree reports whether an error says that variants failed their check. That
// ends the run, since no time of a wrong answer should be shown.
func disagree(err error) bool {
	failure, ok := errors.AsType[*wire.FailureError](err)
	return ok && failure.Check
}

// A lapseError says why one benchmark gave no time on one side. The run goes on without it.
type lapseError struct {
	site
	name    string // of the benchmark, in full
	cause   record.Cause
	what    string        // a few words for the record, with no paths
	excerpt string        // of its output, for the user alone
	waited  time.Duration // before the budget ended it
}

func (e *lapseError) Error() string {
	where := ""
	if e.pkg.Side.Name != record.Head {
		where = " " + e.pkg.Side.Where
	}
	return fmt.Sprintf("%s in %s%s %s%s", e.name, e.pkg.ImportPath, where, e.what, e.excerpt)
}

func (s site) lapse(name string, cause record.Cause, what string) *lapseError {
	return &lapseError{site: s, name: name, cause: cause, what: what}
}

// note records a lapse of the comparison.
func (r *runner) note(comparison string, e *lapseError) {
	u := r.unmeasured(comparison, e.name, e.procs, e.cause, e.what)
	if len(r.sides) > 1 {
		u.Side = e.pkg.Side.Name
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.measured.Unmeasured = append(r.measured.Unmeasured, u)
	// Other code may be broken: the change that mends it must be able to pass.
	ofOtherCode := e.pkg.Side.Dir != r.sides[len(r.sides)-1].Dir
	if (e.cause == record.CauseFailed || e.cause == record.CauseHung) && !ofOtherCode {
		r.failures = append(r.failures, e)
	}
}

// warnOfRetry shows a lapse that may be our doing, before the benchmark is tried another way.
func (r *runner) warnOfRetry(e *lapseError, how string) {
	r.warnOfExtra(naming.Short(e.name)+" gave no result "+how, e, "if that is no cause for it to fail, it fails at random: run it often with go test")
}

// unmeasured returns the entry for a benchmark, by its full name, on every side.
func (r *runner) unmeasured(comparison, name string, procs int, cause record.Cause, detail string) record.Unmeasured {
	_, workload, _ := strings.Cut(naming.Short(name), "/")
	return record.Unmeasured{Comparison: comparison, Workload: workload, Procs: r.shownProcs(procs), Cause: cause, Detail: detail}
}

// shownProcs returns GOMAXPROCS as the record has it: only where there are several.
func (r *runner) shownProcs(procs int) int {
	if len(r.CPUs) == 1 {
		return 0
	}
	return procs
}

func (r *runner) leaveOut(u record.Unmeasured) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.measured.Unmeasured = append(r.measured.Unmeasured, u)
}
