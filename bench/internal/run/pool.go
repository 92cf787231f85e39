package run

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"example.com/hotpath/bench/internal/harness/wire"
	"example.com/hotpath/bench/internal/harness/worker"
	"example.com/hotpath/bench/internal/machine"
	"example.com/hotpath/bench/internal/machine/canary"
	"example.com/hotpath/bench/internal/record"
)

// An entry is a contender's part in one round: an order, and what came of it.
type entry struct {
	*contender
	key     processKey
	order   worker.Order
	process *process

	ran      time.Duration // the sum of its turns
	pauses   int64
	batch    worker.Batch
	metrics  map[record.Unit]float64
	readings []canary.Reading
	memory   map[record.Unit]float64
}

// A processKey names a process of a pool.
type processKey struct {
	site
	layout, slot int
	library      string // the sub-benchmark in which the library serves, if it does
	withSiblings bool
}

// sharedSlot is for variants of the library's that can do without a process each.
const sharedSlot = -1

func byProcess(entries []*entry) (groups [][]*entry) {
	for _, e := range entries {
		if i := slices.IndexFunc(groups, func(g []*entry) bool { return g[0].key == e.key }); i >= 0 {
			groups[i] = append(groups[i], e)
		} else {
			groups = append(groups, []*entry{e})
		}
	}
	return groups
}

// A pool holds the processes of one round of a comparison. Each goes from table to
// table, as under go test, so that set-up which the tables share is done once.
type pool struct {
	launcher *launcher
	tables   []*table
	env      []string

	mu        sync.Mutex
	processes map[processKey]*process
}

func (p *pool) start(ctx context.Context, s processKey) (*process, error) {
	how := launch{site: s.site, layout: s.layout, pipes: worker.EnvProbe, env: p.env}
	if s.library != "" {
		how.only, how.pipes, how.request = strings.TrimPrefix(s.library, s.function), worker.EnvLibrary, &wire.Request{}
		for _, t := range p.tables {
			if c := find(t.contenders, func(c *contender) bool { return c.library != nil }); c != nil {
				// One look at the inputs is enough to catch a generator that is not seeded.
				serve := &wire.Serve{Fingerprint: t.builds() == 0}
				how.request.Tasks = append(how.request.Tasks, wire.Task{Table: c.library.Table, Inputs: int(c.cost.inputs), Serve: serve})
			}
		}
	}
	started, err := p.launcher.start(ctx, how)
	p.mu.Lock()
	defer p.mu.Unlock()
	if err == nil {
		p.processes[s] = started
	}
	return started, err
}

// leadTo takes an entry's process to where it is about to enter the benchmark.
func (p *pool) leadTo(ctx context.Context, e *entry) (err error) {
	p.mu.Lock()
	e.process = p.processes[e.key]
	p.mu.Unlock()
	if e.process != nil {
		if err := e.advance(); !errors.Is(err, errEnded) {
			return err
		}
		e.process.stop() // it had passed the benchmark
	}
	if e.process, err = p.start(ctx, e.key); err != nil {
		return err
	}
	return e.process.mustGoOn(e.advance())
}

// advance leads a process past the benchmarks that come before the entry's.
func (e *entry) advance() error {
	p, name := e.process, e.name
	if e.library != nil {
		name = e.library.Table.String()
	}
	// Benchmarks that cannot run side by side may wait for each other for ever.
	p.running, p.patience = e.name, 10*time.Second+20*e.startUp
	defer p.Suspend()
	for !p.idle || p.last.Kind != worker.Entering || p.last.Name != name {
		order := worker.Order{Verb: worker.Proceed}
		if p.last.Kind == worker.Entering && !e.needsSiblings && !within(name, p.last.Name) {
			order.Verb = worker.Omit
		}
		_, err := p.ask(order)
		// A sibling's failure is for its own table to report.
		if failure, ok := errors.AsType[*failureError](err); err != nil && (!ok || p.dead || within(e.name, failure.name)) {
			return err
		}
	}
	e.moves = e.moves || p.last.Place != e.place
	return nil
}

// enter takes the process of some entries to where it awaits their orders.
func (p *pool) enter(ctx context.Context, same ...*entry) error {
	e := same[0]
	if err := p.leadTo(ctx, e); err != nil {
		return err
	}
	reply, err := e.process.ask(worker.Order{Verb: worker.Proceed})
	if err == nil && reply.Kind != worker.Arrived {
		err = errEnded
	}
	e.process.Suspend()
	e.process.patience = 0
	for _, other := range same {
		other.process = e.process
	}
	if e.library != nil && reply.Text != "" && e.cost.inputs == int64(e.library.Inputs) {
		e.unseeded = reply.Text != e.library.InputsHash
	}
	return e.process.mustGoOn(err)
}

// runFor lets an entry's batch run for a time, or with zero to its end, and then suspends it.
func (e *entry) runFor(length time.Duration, core *machine.Core) (done bool, err error) {
	p := e.process
	p.running = e.name
	if p.clock.hasBudget() { // one that hangs must leave time for the others
		p.patience = patienceFor(e.predicted())
	}
	if moved := core.Choose(); moved && e.ran == 0 && e.order.WarmUp > 0 && e.cost.fixedOps == 0 {
		e.order.WarmUp = max(e.order.WarmUp, int64(float64(2*leastLength)/e.cost.opTime())) // the new core's caches are cold
	}
	e.readings = core.Watch(p.PID, e.readings)
	// Each reading of the canary takes the core for a moment, so a long batch gets them further apart.
	started, gap := p.clock.now(), min(max(e.predicted()/64, time.Millisecond/2), 4*time.Millisecond)
	for p.send(e.order); !done && err == nil && (length == 0 || p.clock.now()-started < length); {
		done, err = p.poll(gap)
		e.readings = core.Watch(p.PID, e.readings)
	}
	core.Halt(p.PID)
	p.Suspend()
	e.ran, e.batch = e.ran+p.clock.now()-started, p.last.Batch
	if !done {
		e.pauses++
	} else if len(e.readings) > 0 { // those of the set-up and the warm-up say little of the batch
		loop := (float64(e.batch.Busy) + e.cost.untimedNS*float64(e.batch.Ops)) / float64(max(1, e.batch.Whole.Busy))
		e.readings = e.readings[int(float64(len(e.readings)-1)*max(0, 1-loop)):]
	}
	return done, p.mustGoOn(err)
}

func (e *entry) predicted() time.Duration {
	return e.cost.perCall + time.Duration(float64(e.order.WarmUp+e.order.Ops)*e.cost.opTime())
}

func (e *entry) leave() (err error) {
	defer e.process.Suspend()
	e.metrics, err = e.process.leave()
	return err
}

// values returns the figures of one operation in every unit but the time.
func (e *entry) values() map[record.Unit]float64 {
	c := e.cost
	c.learn(e.batch, 1)
	values := map[record.Unit]float64{record.Bytes: c.bytes, record.Allocs: c.allocs}
	if e.metrics[record.Time] <= 0 { // one that reports its own time has its own idea of an operation
		values[record.CPUTime] = float64(e.batch.CPU) / float64(e.batch.Ops)
	}
	maps.Copy(values, e.metrics)
	return values
}

// close lets the processes end by themselves, as their clean-ups and TestMain may need.
// The survey has seen them do so without fault. One that is within a benchmark is killed.
func (p *pool) close() {
	_ = inParallel(slices.Collect(maps.Values(p.processes)), func(each *process) error {
		for ending := each.last.Kind == worker.Left; ending && !each.dead; {
			_, _ = each.ask(worker.Order{Verb: worker.Omit})
		}
		each.stop()
		return nil
	})
	clear(p.processes)
}

// newPool returns an empty pool, whose processes will all have one ballast.
func (b *builder) newPool(tables []*table, env ...string) *pool {
	const step = 16 << 10 // a quarter of a step of the collector's work; more adds to the cost of garbage
	env = append(env, fmt.Sprint(worker.EnvBallast+"=", b.random.IntN(step)))
	return &pool{launcher: b.launcher, tables: tables, env: env, processes: map[processKey]*process{}}
}
