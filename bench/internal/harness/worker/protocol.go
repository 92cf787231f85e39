package worker

import (
	"fmt"
	"reflect"
	"strings"
	"time"
)

// The environment variables of a worker. The first two hold its pipes, for orders
// and for replies, and which of them is set decides who serves.
const (
	EnvProbe   = "HOTPATH_PROBE_PIPES"
	EnvLibrary = "HOTPATH_LIBRARY_PIPES"
	// EnvBallast is how many bytes of pointers to keep alive. What garbage costs rises in
	// steps with the live heap, so each process starts a random way along a step.
	EnvBallast = "HOTPATH_BALLAST"
)

// A Verb is what an order asks for.
type Verb int

// The verbs.
const (
	Proceed Verb = iota // enter the benchmark, or leave it
	Omit                // do not enter the benchmark
	Run                 // run a batch of operations
)

// A Purpose is what a batch is run for. Any but Timed may disturb its time.
type Purpose int

// The purposes.
const (
	Timed     Purpose = iota
	Surveyed          // to learn whether it uses other goroutines
	Profiled          // under the sampler
	PeakHeap          // to find Heap.Peak
	Retention         // to find Heap.Retained and Heap.Held
)

// An Order is the command's answer to a reply that waits for one.
type Order struct {
	Verb    Verb
	Purpose Purpose
	// Prefault asks first for the pages that a long run's heap would already have, and
	// for the time of a collection.
	Prefault bool
	Trim     bool  // first finish what set-up has left for the runtime to do in the background
	WarmUp   int64 // untimed operations, before the batch
	Ops      int64

	// For the library: the variant cycles through Window inputs from First on.
	Variant       string
	First, Window int64
}

// A Kind is what a reply tells.
type Kind int

// The kinds of reply.
const (
	Entering Kind = iota // Name is about to start, as its parent's sub-benchmark number Place
	Arrived              // Name takes orders, and has run one operation unless it is the library's
	Ran                  // a batch is over
	Left                 // the benchmark that had arrived is over
	Metric               // Name is a unit that the benchmark reported, with its Value
	Skipped              // Name skipped itself, saying Text
	Failed               // Name failed, saying Text
)

// AwaitsOrder reports whether the worker waits after a reply of this kind.
func (k Kind) AwaitsOrder() bool { return k <= Left }

// A Reply is a worker's message to the command.
type Reply struct {
	Kind       Kind
	Name, Text string
	Place      int
	Value      float64
	UsesN      bool // each batch is a new call of a b.N function, set-up and all
	Procs      int  // GOMAXPROCS
	Batch
}

// A Batch is operations that ran back to back.
type Batch struct {
	Ops int64
	Timing
	Whole  Timing        // of all that the order took, the untimed work included
	Queued time.Duration // the part of Whole spent waiting for a core; zero if unknown
	Counts
	Heap
	Concurrent bool // it gave work to other goroutines
}

// Counts are what package testing adds up beside the time. The library leaves them zero.
type Counts struct {
	Bytes, Allocs uint64 // of all the operations
	Processed     int64  // by one, as SetBytes says
}

// Encode returns the line of an Order or a Reply: its fields, in order. Package
// testing cannot import an encoder without barring that encoder's own benchmarks.
func Encode[Message Order | Reply](m Message) (line []byte) {
	for _, field := range fields(reflect.ValueOf(&m).Elem()) {
		line = fmt.Appendf(line, verb(field)+"\t", field)
	}
	return append(line, '\n')
}

// Decode reads the line of a message.
func Decode[Message Order | Reply](line string) (m Message, err error) {
	texts, all := strings.Split(strings.TrimSpace(line), "\t"), fields(reflect.ValueOf(&m).Elem())
	if len(texts) != len(all) {
		return m, fmt.Errorf("%q does not have %d fields", line, len(all))
	}
	for i, field := range all {
		if _, err := fmt.Sscanf(texts[i], verb(field), field.Addr().Interface()); err != nil {
			return m, fmt.Errorf("field %d of %q: %w", i+1, line, err)
		}
	}
	return m, nil
}

func fields(v reflect.Value) (all []reflect.Value) {
	if v.Kind() != reflect.Struct {
		return []reflect.Value{v}
	}
	for i := range v.NumField() {
		all = append(all, fields(v.Field(i))...)
	}
	return all
}

func verb(field reflect.Value) string {
	switch {
	case field.Kind() == reflect.String:
		return "%q"
	case field.CanInt():
		return "%d" // a Duration would print its unit
	default:
		return "%v"
	}
}
