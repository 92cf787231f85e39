package record

import "fmt"

// An Unmeasured is a benchmark, or one table of it, that lacks samples. If two
// sides lack them for different causes, each has an entry.
type Unmeasured struct {
	Comparison string `json:"comparison"`
	Workload   string `json:"workload,omitempty"`
	Procs      int    `json:"gomaxprocs,omitempty"`
	Side       string `json:"side,omitempty"` // that lacks the samples; empty for every side
	Cause      Cause  `json:"cause"`
	Detail     string `json:"detail,omitempty"` // one line, such as what b.Skip said; it holds no path
}

// A Cause is why there are no samples.
type Cause string

// The causes.
const (
	CauseSkipped Cause = "skipped"
	CauseAbsent  Cause = "one-sided" // the side has no such benchmark, but another has
	CauseFailed  Cause = "failed"
	// CauseHung is for a benchmark that the timeout ended, or that the budget ended
	// after ten times as long as it took on another side.
	CauseHung       Cause = "hung"
	CauseOverBudget Cause = "over-budget"
)

// Name returns the name of the benchmark or table.
func (u Unmeasured) Name() string { return TableName(u.Comparison, u.Workload, u.Procs) }

// TableName names a table in messages. Procs is zero unless a run measures at several.
func TableName(comparison, workload string, procs int) string {
	name := comparison
	if workload != "" {
		name += "/" + workload
	}
	if procs > 0 {
		name += fmt.Sprintf(" at --cpu %d", procs)
	}
	return name
}
