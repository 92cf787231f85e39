package wire

import "time"

// An Event is one step of the library's answer: it sets one field beside Version.
type Event struct {
	Version   int
	Described *Description  `json:",omitempty"`
	Running   string        `json:",omitempty"` // what starts now, to name it if it never ends
	Result    *Result       `json:",omitempty"`
	Failure   *FailureError `json:",omitempty"`
}

// A Description is what a comparison can say of itself without running.
type Description struct {
	About, Kernel string
	Variants      []Variant
	Pairs         []Pair
	Tables        []TableID // those that the environment selects
}

// A Variant describes one implementation.
type Variant struct {
	Name, Idea string
	Reference  bool
}

// A Pair is two variants that the report opens with.
type Pair struct {
	Title, Before, After string
}

// A Result says that a Task is done.
type Result struct {
	Table      TableID
	About      string
	Inputs     int
	InputsHash string
	SetUp      time.Duration // making the inputs

	Survey *Survey `json:",omitempty"`
}

// A Survey describes a table whose variants agree.
type Survey struct {
	Rechecked  int        // how many of the inputs the second pass of the check took
	Variants   []Surveyed // the baseline first
	Declined   []Declined
	Bytes      float64
	OverheadNs float64
	Procs      int // GOMAXPROCS

	// Of the heap with the inputs and the state of every variant, as in worker.Heap.
	Memory, Cycle uint64
	Collection    time.Duration
}

// Surveyed gives one variant's means over whole passes through the inputs. The
// times are rough, and serve only for planning.
type Surveyed struct {
	Impl        string
	SameAs      string // the variant whose code it runs on all these inputs
	NsPerOp     float64
	CostPerOp   float64 // nanoseconds, with the untimed copy of the input
	BytesPerOp  float64
	AllocsPerOp float64
	Concurrent  bool // it gives work to other goroutines
	CallsC      bool
}

// ProfileTime returns how long a profile must run to hold about length of the
// variant's own work, between the copies of its inputs.
func (s Surveyed) ProfileTime(length time.Duration) time.Duration {
	const longestStretch = 3
	return time.Duration(float64(length) * min(longestStretch, s.CostPerOp/s.NsPerOp))
}

// Declined says why a variant is absent from a table.
type Declined struct {
	Impl, Reason string
}

// A FailureError ends an answer.
type FailureError struct {
	Check   bool // a variant is at fault, and not the input or the set-up
	Message string
}

func (f *FailureError) Error() string { return f.Message }
