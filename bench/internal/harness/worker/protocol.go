package worker

import (
	"fmt"
	"reflect"
	"strings"
	"time"
)

// The environment variables that hold the two pipes of a worker, for orders and
// for replies. Which of them is set decides who serves.
const (
	EnvProbe   = "HOTPATH_PROBE_PIPES"
	EnvLibrary = "HOTPATH_LIBRARY_PIPES"
)

// A Verb is what an order asks for.
type Verb int

// The verbs. Their numbers are shared with libraries of other releases.
const (
	Proceed Verb = iota // enter the benchmark, start the stretch that is ready, or leave the benchmark
	Omit                // do not enter the benchmark
	Time                // run a stretch
)

// An Order is the command's answer to a reply that waits for one.
type Order struct {
	Verb   Verb
	LeadIn int64 // untimed operations, before the timed ones
	Ops    int64

	// What happens where the timed work begins, in this order.
	Wait    bool    // say Ready, and wait to Proceed
	Age     float64 // if not zero: collect, and then make this many cycles' worth of garbage
	Profile bool    // start the sampler

	// For the library: the variant cycles through Window inputs from First on,
	// and its timed operations start At so many past First.
	Variant           string
	First, Window, At int64
}

func (o *Order) fields() []any {
	return []any{&o.Verb, &o.LeadIn, &o.Ops, &o.Wait, &o.Age, &o.Profile, &o.Variant, &o.First, &o.Window, &o.At}
}

// A Kind is what a reply tells.
type Kind int

// The kinds of reply. The first four wait for an order.
const (
	Entering Kind = iota // Name is about to start, as its parent's sub-benchmark number Place
	Arrived              // Name can be timed, and has run one operation unless it is the library's
	Ready                // the timed work can begin
	Timed                // a stretch is over
	Metric               // Name is a unit that the benchmark reported, with its Value
	Left                 // the benchmark that had arrived is over
	Skipped              // Name skipped itself, saying Text
	Failed               // Name failed, saying Text
)

// A Reply is a worker's message to the command.
type Reply struct {
	Kind       Kind
	Name, Text string
	Place      int
	Value      float64
	Recalled   bool // with Arrived: each stretch is a new call of the function, set-up and all
	Stretch
}

// A Stretch is a run of operations, as timed.
type Stretch struct {
	Ops   int64
	Whole time.Duration // with all the untimed work that the order took
	Timing
	Counts
	Heap
}

// Counts are what package testing adds up beside the time. The library leaves them zero.
type Counts struct {
	Bytes, Allocs uint64 // of all the operations
	Processed     int64  // by one, as SetBytes says
}

// Heap describes the process's memory at the end of a stretch.
type Heap struct {
	Memory     uint64        // all that the runtime holds
	Cycle      uint64        // bytes from one collection to the next; zero if there are none
	Collection time.Duration // the cost of one, if Age has forced one
}

func (r *Reply) fields() []any {
	return []any{
		&r.Kind, &r.Name, &r.Text, &r.Place, &r.Value, &r.Recalled, &r.Ops,
		&r.Whole, &r.Wall, &r.Busy, &r.Stolen, &r.Aside, &r.Bytes, &r.Allocs, &r.Processed, &r.Memory, &r.Cycle, &r.Collection,
	}
}

// A Message is an *Order or a *Reply. It travels as a line of its fields, since
// package testing cannot import an encoder without barring that encoder's own
// benchmarks. New fields go last: a reader ignores what it has no place for, and
// leaves zero what the line lacks.
type Message interface{ fields() []any }

// Encode returns the line of a message.
func Encode(m Message) (line []byte) {
	for _, field := range m.fields() {
		switch field := field.(type) {
		case *string:
			line = fmt.Appendf(line, "%q\t", *field)
		case *time.Duration:
			line = fmt.Appendf(line, "%d\t", *field)
		default:
			line = fmt.Appendf(line, "%v\t", reflect.ValueOf(field).Elem())
		}
	}
	return append(line, '\n')
}

// Decode reads a line into a message.
func Decode(line string, m Message) error {
	texts := strings.Split(strings.TrimSpace(line), "\t")
	fields := m.fields()
	for i, field := range fields[:min(len(fields), len(texts))] {
		format := "%v"
		if _, ok := field.(*string); ok {
			format = "%q"
		}
		if _, err := fmt.Sscanf(texts[i], format, field); err != nil {
			return fmt.Errorf("field %d of %q: %w", i+1, line, err)
		}
	}
	return nil
}
