package harness

import (
	"runtime"
	"sync"

	"example.com/hotpath/bench/internal/harness/worker"
)

// A Binder returns a new instance of the named variant, bound to a table's inputs.
type Binder func(impl string) (Subject, error)

// connection is nil unless the command started this process to time the library's variants.
var connection = sync.OnceValue(func() *worker.Worker { return worker.Connect(worker.EnvLibrary) })

// Wanted asks the command whether to serve a table.
func Wanted(table string) bool { return connection() != nil && connection().Enter(table, 0) }

// Serve runs the variants of a table that is wanted as the command orders, until it has had enough.
func Serve(table, inputsHash string, bind Binder) (err error) {
	w := connection()
	var subject Subject
	var bound string
	reply := worker.Reply{Kind: worker.Arrived, Name: table, Text: inputsHash}
	for ops := w.Next(reply); ops > 0; ops = w.Next(reply) {
		if order := w.Order; order.Variant != bound {
			//nolint:wastedassign // so that the collection frees it
			subject, bound = nil, order.Variant
			if order.Purpose != worker.Timed { // neither that nor the inputs are this variant's
				runtime.GC()
				w.ExcludeHeap()
			}
			if subject, err = bind(bound); err != nil {
				return err
			}
			subject.confine(int(order.First), int(order.Window))
		}
		w.Begin()
		timeOps(subject, int(ops), &w.Meter)
		reply.Kind, reply.Ops = worker.Ran, ops
	}
	w.Ask(worker.Reply{Kind: worker.Left})
	return nil
}

// timeOps runs the meter for ops operations, but not while their inputs are copied.
func timeOps(s Subject, ops int, m *worker.Meter) {
	for ops > 0 {
		batch := s.restore(ops)
		m.Resume()
		s.run(batch)
		m.Pause()
		ops -= batch
	}
}
