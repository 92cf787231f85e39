package record

import "time"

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
	Family     int    `json:"family,omitempty"` // with Model, tells apart processors that share a name
	Model      int    `json:"model,omitempty"`
	L1         int    `json:"l1_bytes,omitempty"` // the data cache
	L2         int    `json:"l2_bytes,omitempty"`
	L3         int    `json:"l3_bytes,omitempty"`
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
	Flags       []string          `json:"flags,omitempty"` // as typed, but for what package redact takes out
	Env         map[string]string `json:"env,omitempty"`   // variables that change code or the runtime, such as GOGC
	Seed        uint64            `json:"seed"`            // of the workloads
	LayoutSeeds []uint32          `json:"layout_seeds,omitempty"`
	Shard       string            `json:"shard,omitempty"` // "I/N"
	Kind        SidesKind         `json:"kind,omitempty"`  // empty for one side
	Sides       []Side            `json:"sides,omitempty"` // the baseline first; none in a run from text or from the first release
}

// A Side is one way in which the code was built and run. Where a run has
// several, they are the series of its tables.
type Side struct {
	Name    string            `json:"name"`
	Commit  string            `json:"commit,omitempty"`
	Subject string            `json:"subject,omitempty"` // the first line of the commit's message
	Dirty   bool              `json:"dirty,omitempty"`
	Go      string            `json:"go"`
	Env     map[string]string `json:"env"`             // as in Settings, with GOGC and GOMEMLIMIT even at their defaults
	Flags   []string          `json:"flags,omitempty"` // build flags, beyond GOFLAGS
	Note    string            `json:"note,omitempty"`  // for the reader, such as how to adopt a setting
}
