package wire

import (
	"fmt"
	"path"
	"time"
)

// Version is raised whenever an older command or library would misread the
// exchange. An added field that the other side may ignore does not raise it.
const Version = 1

// A Request is what the command asks of one benchmark function. Every request
// is answered with a Description, even one with no tasks.
type Request struct {
	Version int
	Events  string // the file to which the library appends a line of JSON per Event
	Tasks   []Task
}

// A TableID names a workload at one size.
type TableID struct {
	Scope string // the sub-benchmark that holds the comparison, usually none
	Sweep string // "input=NAME", or empty
	Size  int    // zero outside a sweep
}

// Family returns the table's name without its size.
func (id TableID) Family() string { return path.Join(id.Scope, id.Sweep) }

func (id TableID) String() string {
	if id.Size == 0 {
		return id.Family()
	}
	return path.Join(id.Family(), fmt.Sprint("size=", id.Size))
}

// A Task is one thing to do with a table: it sets one of the last four fields.
type Task struct {
	Table   TableID
	Inputs  int  // if set, how many of its inputs the survey kept
	Survey  bool // check the variants' answers, and find out roughly what they cost
	Serve   *Serve
	Rounds  *Rounds
	Profile *Profile
}

// Serve makes the process a worker that times the table's variants to order,
// over the pipes in worker.EnvLibrary.
type Serve struct {
	// Fingerprint asks for the hash of the inputs in the Result. It takes a walk
	// through them all.
	Fingerprint bool
}

// Rounds is what the first release's command asks for instead of Serve: all the
// variants in one process. Its other fields are ignored.
type Rounds struct {
	// The variants cycle through Window inputs, starting at First and wrapping.
	First, Window int
	OrderSeed     uint64
	Series        []SeriesPlan
}

// A SeriesPlan gives one variant's counts of operations.
type SeriesPlan struct {
	Impl   string
	WarmUp int // untimed, before the first slice
	Ops    int // timed, spread evenly over the slices
	Slices int
}

// Profile asks for a CPU and an allocation profile of each variant.
type Profile struct {
	Dir      string
	Time     time.Duration // of each CPU profile
	Variants []Surveyed
	// Sampler is a sampler.Request, for one profile of one variant instead. The
	// first release's library knows nothing of it.
	Sampler string `json:",omitempty"`
}
