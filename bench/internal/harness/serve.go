package harness

import (
	"errors"
	"math/rand/v2"
	"runtime"

	"example.com/hotpath/bench/internal/harness/wire"
	"example.com/hotpath/bench/internal/harness/worker"
)

// A Binder returns a new instance of the named variant, bound to a table's inputs.
type Binder func(impl string) (Subject, error)

// Serve times variants as the command orders, until it has had enough.
func Serve(bind Binder) (err error) {
	w := worker.Connect(worker.EnvLibrary)
	if w == nil {
		return errors.New("the command gave the library no pipes to serve on")
	}
	subjects := map[string]Subject{}
	reply := worker.Reply{Kind: worker.Arrived}
	for ops := w.Next(reply); ops > 0; ops = w.Next(reply) {
		order := &w.Order
		s := subjects[order.Variant]
		if s == nil {
			if s, err = bind(order.Variant); err != nil {
				return err
			}
			subjects[order.Variant] = s
		}
		s.confine(int(order.First), int(order.Window))
		if s.seek(int(order.At)); w.LeadingIn() {
			s.seek(int(order.At - ops)) // the inputs just before, as a steady run would have had
		}
		w.Begin()
		timeOps(s, int(ops), &w.Meter)
		reply.Kind, reply.Ops = worker.Timed, ops
	}
	w.Tell(worker.Reply{Kind: worker.Left})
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

// Rounds answers the first release's command. The variants must share this
// process, so each runs alone, on a clean heap, and in random order: short turns
// would bill one variant's garbage to the next.
func Rounds(plan *wire.Rounds, bind Binder) ([]wire.Slices, error) {
	samples := make([]wire.Slices, len(plan.Series))
	for _, i := range rand.New(rand.NewPCG(plan.OrderSeed, 0)).Perm(len(samples)) {
		series, sample := plan.Series[i], &samples[i]
		s, err := bind(series.Impl)
		if err != nil {
			return nil, err
		}
		s.confine(plan.First, plan.Window)
		runtime.GC()
		Steady(s, series.WarmUp)
		for slice := range series.Slices {
			ops := series.Ops*(slice+1)/series.Slices - series.Ops*slice/series.Slices
			var m worker.Meter
			timeOps(s, ops, &m)
			sample.Ops, sample.NS = append(sample.Ops, int64(ops)), append(sample.NS, int64(m.Wall))
			sample.Stolen = append(sample.Stolen, int64(m.Stolen))
		}
	}
	return samples, nil
}
