package run

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"time"

	"example.com/hotpath/bench/internal/harness/wire"
	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/record/naming"
	"example.com/hotpath/bench/internal/toolchain"
)

const noTimeLeft = "there was no time left for it"

// IsFailure reports whether an error of Measure is the fault of the measured code.
func IsFailure(err error) bool { return errors.As(err, new(*failureError)) || disagree(err) }

// disagree reports whether an error says that variants failed their check. That
// ends the run, since no time of a wrong answer should be shown.
func disagree(err error) bool {
	failure, ok := errors.AsType[*wire.FailureError](err)
	return ok && failure.Check
}

// A failureError says why one benchmark gave no time on one side. The run goes on without it.
type failureError struct {
	site
	name    string // of the benchmark, in full
	cause   record.Cause
	what    string        // a few words for the record, with no paths
	excerpt string        // of its output, for the user alone
	waited  time.Duration // before the budget ended it
}

func (e *failureError) Error() string {
	where := ""
	if e.pkg.Side.Name != record.Head {
		where = " " + e.pkg.Side.Where
	}
	return fmt.Sprintf("%s in %s%s %s%s", e.name, e.pkg.ImportPath, where, e.what, e.excerpt)
}

func (s site) failure(name string, cause record.Cause, what string) *failureError {
	return &failureError{site: s, name: name, cause: cause, what: what}
}

// notes collects all that a run says beside its samples.
type notes struct {
	config *Config
	sides  []*toolchain.Side
	stderr io.Writer

	mu       sync.Mutex // the library's comparisons are surveyed side by side
	run      record.Run
	failures []error
}

func (n *notes) warn(kind record.WarningKind, message, advice string) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.run.Warnings = append(n.run.Warnings, record.Warning{Kind: kind, Message: message, Advice: advice})
}

// warnOfError reports an error that is no reason to lose the samples. The cause
// may hold paths, so it goes to the user and not into the record.
func (n *notes) warnOfError(what string, cause error, advice string) {
	fmt.Fprintf(n.stderr, "hotpath: %s: %v\n", what, cause)
	n.warn(record.Incomplete, what+", because of an error that the run printed", advice)
}

// leaveOut records that a benchmark has no samples on the side of e, or on every side if e has no package.
func (n *notes) leaveOut(comparison string, e *failureError) {
	u := record.Unmeasured{Comparison: comparison, Workload: workloadOf(e.name), Procs: n.config.listed(e.procs), Cause: e.cause, Detail: e.what}
	if e.pkg != nil && len(n.sides) > 1 {
		u.Side = e.pkg.Side.Name
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	n.run.Unmeasured = append(n.run.Unmeasured, u)
	// Other code may be broken: the change that fixes it must be able to pass.
	if (e.cause == record.CauseFailed || e.cause == record.CauseHung) && e.pkg.Side.Dir == n.sides[len(n.sides)-1].Dir {
		n.failures = append(n.failures, e)
	}
}

// isUnaffected reports whether the change cannot affect a benchmark of a target, and records it if so.
func (n *notes) isUnaffected(t *target, name string) bool {
	if n.config.Unaffected == nil {
		return false
	}
	u := record.Unaffected{Comparison: t.name(), Workload: workloadOf(name), Why: n.config.Unaffected(t.ImportPath, name)}
	n.mu.Lock()
	defer n.mu.Unlock()
	if u.Why != "" && !slices.Contains(n.run.Unaffected, u) {
		n.run.Unaffected = append(n.run.Unaffected, u)
	}
	return u.Why != ""
}

// workloadOf returns what follows the function in a benchmark's name.
func workloadOf(name string) string {
	_, workload, _ := strings.Cut(naming.Short(name), "/")
	return workload
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// list joins the first few items, and counts the rest.
func list(items []string, most int, separator string) string {
	if len(items) > most {
		items = append(items[:most:most], fmt.Sprintf("and %d more", len(items)-most))
	}
	return strings.Join(items, separator)
}

func listNames[T interface{ name() string }](all []T) string {
	var names []string
	for _, one := range all {
		names = append(names, one.name())
	}
	return list(names, 20, ", ")
}
