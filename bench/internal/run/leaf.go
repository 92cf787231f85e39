package run

import (
	"context"
	"errors"
	"time"

	"example.com/hotpath/bench/internal/harness/wire"
	"example.com/hotpath/bench/internal/harness/worker"
	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/record/benchtext"
	"example.com/hotpath/bench/internal/toolchain/proc"
)

// A leaf is something that can be timed: a benchmark with no sub-benchmarks, or a
// variant of the library's on one workload.
type leaf struct {
	site
	name string // in full, as go test prints it
	cost
	habits

	// For a variant of the library's.
	table   *wire.Result // the survey of its table
	variant wire.Surveyed
	served  bool // the library times it; that of the first release leaves it to the probe
	inputs  int  // through which it cycles, if it is served

	place   int            // among its parent's sub-benchmarks
	untried bool           // others ran before it in the survey, and it has not run alone yet
	last    worker.Stretch // of its survey
}

// A cost is what has been seen of a leaf so far. It serves only to plan counts.
type cost struct {
	ns, untimedNS float64 // of an operation
	bytes, allocs float64
	worker.Heap

	startup time.Duration // of a process, up to where it takes orders
	perCall time.Duration // what each stretch takes beside its operations
	least   time.Duration // the shortest stretch that is fair to it
}

// Habits are what a leaf does that bears on how it can be measured.
type habits struct {
	recalled        bool // each stretch is a new call of a b.N function
	waits, threaded bool
	blocked         int                     // in so many stretches on a shared core
	metrics         map[record.Unit]float64 // that it reports
	units           benchtext.Units         // that its process declares
	processed       int64                   // bytes, by an operation
	fixedOps        int64                   // if set, an operation's cost depends on the count, and this is it
	needsSiblings   bool
	moves           bool // its place among its siblings changes from run to run
	unseeded        bool
}

// briskAllocation, in bytes a nanosecond, is where a leaf's garbage starts to
// matter: it then fills the smallest heap in under a second.
const briskAllocation = 0.005

func (c *cost) allocates() bool { return c.bytes > briskAllocation*c.ns && c.Cycle > 0 }

// opTime returns the nanoseconds that an operation takes of a run's time.
func (c *cost) opTime() float64 { return c.ns + c.untimedNS }

// ownTime reports whether the leaf's time is what it reports, and not the timer's.
func (h *habits) ownTime() bool { return h.metrics[record.Time] > 0 }

// naps reports whether the leaf waits now and then, too seldom for the survey to see.
func (h *habits) naps() bool { return h.blocked > 1 } // once may be the runtime's doing

// learn updates the cost by a stretch. Its weight is that of the stretch against
// all that was known before.
func (l *leaf) learn(s worker.Stretch, weight float64) {
	const quickest = 1e-3 // nanoseconds; a coarse clock may read zero
	ops := float64(s.Ops)
	l.ns += weight * (max(quickest, float64(s.Net())/ops) - l.ns)
	l.Heap = s.Heap
	if !l.served {
		l.bytes, l.allocs = float64(s.Bytes)/ops, float64(s.Allocs)/ops
	}
}

// An arrival is what else a leaf's process is to do.
type arrival struct {
	flags, env []string
	patience   time.Duration
}

// open starts a process for the leaf in a build, and takes it to where the leaf
// takes orders. Unless that fails, the caller must stop it.
func (r *runner) open(ctx context.Context, l *leaf, build int, a arrival) (p *process, err error) {
	started := proc.Awake()
	how := launch{site: l.site, build: build, name: l.name, flags: a.flags, env: a.env}
	switch {
	case l.served:
		// One look at the inputs is enough to catch a generator that is not seeded.
		task := wire.Task{Table: l.table.Table, Inputs: l.inputs, Serve: &wire.Serve{Fingerprint: build == 0}}
		how.name = libraryName(l.function, task.Table.Scope)
		p, err = r.startAsking(ctx, how, worker.EnvLibrary, task)
	case l.table == nil: // an ordinary benchmark has no use for the comparisons beside it
		how.env = append(how.env, wire.EnvSkip+"=1")
		fallthrough
	default:
		if l.needsSiblings {
			how.name = l.function
		}
		p, err = r.start(ctx, how, worker.EnvProbe)
	}
	if err != nil {
		return nil, err
	}
	p.running, p.patience = l.name, a.patience
	if err := l.approach(p); err != nil {
		p.stop()
		return nil, err
	}
	p.patience, l.startup = 0, proc.Awake()-started
	return p, nil
}

// approach leads a process past the benchmarks that come before the leaf.
func (l *leaf) approach(p *process) error {
	for {
		reply, err := p.expect()
		lapse, _ := errors.AsType[*lapseError](err)
		switch {
		case lapse != nil && !p.dead && !within(l.name, lapse.name): // a sibling's, which has its own say
		case err != nil:
			return err
		case reply.Kind == worker.Arrived && (l.served || reply.Name == l.name):
			return nil
		case reply.Kind == worker.Entering && !l.needsSiblings && !within(l.name, reply.Name):
			p.send(worker.Order{Verb: worker.Omit})
		case reply.Kind == worker.Entering || reply.Kind == worker.Arrived:
			l.moves = l.moves || reply.Name == l.name && reply.Place != l.place
			p.send(worker.Order{Verb: worker.Proceed})
		}
	}
}

// alone runs the leaf in a process of its own: a warm-up if there is one, and
// then one stretch. It returns that, with the leaf's metrics.
func (r *runner) alone(ctx context.Context, l *leaf, build int, a arrival, o worker.Order) (worker.Stretch, map[record.Unit]float64, error) {
	p, err := r.open(ctx, l, build, a)
	if err != nil {
		return worker.Stretch{}, nil, err
	}
	defer p.stop()
	stretch, err := p.time(o)
	if err != nil {
		return stretch, nil, err
	}
	metrics, _, err := p.leave()
	if err != nil {
		return stretch, nil, err
	}
	return stretch, metrics, p.finish()
}
