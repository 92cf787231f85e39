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
