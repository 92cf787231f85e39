// Package record is the saved form of a run: what was measured, where, and
// every raw sample. Statistics and reports are computed from it and from
// nothing else, so they can be written again at any time.
//
// A run saved by a release must open in every later one: a change to these
// types either only adds optional fields, or raises Format and migrates the
// older formats in Load.
package record

import "time"

// Format is the version of the samples file that this release writes.
const Format = 1

// A Run is everything that one or more invocations measured.
type Run struct {
	Format      int          `json:"format"`
	Origins     []Origin     `json:"origins"` // one, unless runs were merged
	Comparisons []Comparison `json:"comparisons"`
	Warnings    []Warning    `json:"warnings,omitempty"` // what samples cannot show, such as a skipped benchmark
}

// An Origin is one invocation on one machine.
type Origin struct {
	Name     string    `json:"name"` // of the run, or of the text file it was read from
	Started  time.Time `json:"started,omitzero"`
	Seconds  float64   `json:"seconds,omitempty"`
	Machine  Machine   `json:"machine"`
	Settings Settings  `json:"settings"`
}

// A Machine describes where samples were taken. It holds no host name or path.
type Machine struct {
	CPU        string `json:"cpu"`
	Cores      int    `json:"cores"`
	OS         string `json:"os"`
	Arch       string `json:"arch"`
	Go         string `json:"go"`
	GOMAXPROCS int    `json:"gomaxprocs"`
}

// Settings are what it takes to repeat a run.
type Settings struct {
	Hotpath     string            `json:"hotpath,omitempty"` // the command's version
	Commit      string            `json:"commit,omitempty"`  // of the measured code
	Dirty       bool              `json:"dirty,omitempty"`   // it had uncommitted changes
	BaseCommit  string            `json:"base_commit,omitempty"`
	Flags       []string          `json:"flags,omitempty"` // as typed, with paths cut to their last element
	Env         map[string]string `json:"env,omitempty"`   // variables that change code or the runtime, such as GOGC
	Seed        uint64            `json:"seed"`            // of the workloads
	LayoutSeeds []uint32          `json:"layout_seeds,omitempty"`
	Shard       string            `json:"shard,omitempty"` // "I/N"
}

// A Warning is a doubt about a result, with what to do about it.
type Warning struct {
	Kind    WarningKind `json:"kind"`
	Impl    string      `json:"impl,omitempty"` // empty if it concerns a whole table or run
	Message string      `json:"message"`
	Advice  string      `json:"advice"`
}

// A WarningKind names a cause of doubt, for programs that read summary.json.
type WarningKind string

// The kinds of warning.
const (
	BusyMachine WarningKind = "busy-machine"
	Placement   WarningKind = "placement"
	ShortCall   WarningKind = "short-call"
	FewInputs   WarningKind = "few-inputs"
	RareCost    WarningKind = "rare-cost"
	ControlOff  WarningKind = "control"
	Unseeded    WarningKind = "unseeded"
	OneCore     WarningKind = "one-core"
	FewBuilds   WarningKind = "few-builds"
	OverBudget  WarningKind = "over-budget"
	Skipped     WarningKind = "skipped"
	OneSided    WarningKind = "one-sided"
	NotPaired   WarningKind = "unpaired"
	Incomplete  WarningKind = "incomplete" // a shard or a profile is missing
)
