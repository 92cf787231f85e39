package wire

import (
	"fmt"
	"path"
	"time"
)

// Version is raised whenever this exchange or the worker's protocol changes. A command
// and a library work together only if they share it.
const Version = 2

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

// A Task is one thing to do with a table: it sets one of the last three fields.
type Task struct {
	Table   TableID
	Inputs  int  // if set, how many of its inputs the survey kept
	Survey  bool // check the variants' answers, and find out roughly what they cost
	Serve   *Serve
	Profile *Profile
}

// Serve offers to run the table's variants to order,
// over the pipes in worker.EnvLibrary.
type Serve struct {
	// Fingerprint asks for the hash of the inputs on arrival. It takes a walk
	// through them all.
	Fingerprint bool
}

// Profile asks for one profile of one variant.
type Profile struct {
	Variant Surveyed
	Time    time.Duration // of the variant's own work
	Sampler string        // a sampler.Request
}
