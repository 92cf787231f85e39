package bench

import (
	"errors"
	"fmt"
	"path"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/hotpath/bench/internal/harness"
	"example.com/hotpath/bench/internal/harness/inspect"
	"example.com/hotpath/bench/internal/harness/wire"
	"example.com/hotpath/bench/internal/harness/worker"
)

// A server answers the hotpath command's request for one comparison.
type server[In, Out any] struct {
	*Comparison[In, Out]
	*wire.Exchange
	settings settings
	scope    string // the names of the b.Run calls around the comparison
}

// serve works inside a sub-benchmark that skips, so that testing neither calls
// the benchmark function again nor prints a result for it.
func (c *Comparison[In, Out]) serve(b *testing.B, s settings) {
	_, scope, _ := strings.Cut(b.Name(), "/")
	b.Run(wire.SubBenchmark, func(b *testing.B) {
		exchange, err := wire.Accept(s.request)
		if err != nil {
			b.Fatal(err)
		}
		srv := server[In, Out]{Comparison: c, Exchange: exchange, settings: s, scope: scope}
		if err := exchange.Close(srv.answer()); err != nil {
			b.Fatal(err)
		}
		b.SkipNow()
	})
}

func (s *server[In, Out]) answer() error {
	if err := s.validate(); err != nil {
		return err
	}
	listed := selectSources(s.Workloads, s.settings)
	s.Send(wire.Event{Described: s.describe(listed)})
	for _, task := range s.Request.Tasks {
		if task.Table.Scope != s.scope {
			continue
		}
		source, ok := sourceAt(listed, task.Table.Sweep, task.Table.Size)
		if !ok {
			return fmt.Errorf("workload %s has gone: a benchmark must list the same workloads every time", task.Table)
		}
		if task.Serve != nil && !harness.Wanted(task.Table.String()) {
			continue
		}
		if err := s.perform(task, source); err != nil {
			return err
		}
	}
	return nil
}

func (s *server[In, Out]) describe(listed []source[In]) *wire.Description {
	d := &wire.Description{About: s.About, Kernel: s.Kernel}
	for _, v := range s.Variants {
		d.Variants = append(d.Variants, wire.Variant{Name: v.Name, Idea: v.Idea, Reference: v.Reference})
	}
	for _, p := range s.Pairs {
		d.Pairs = append(d.Pairs, wire.Pair(p))
	}
	for _, source := range listed {
		d.Tables = append(d.Tables, wire.TableID{Scope: s.scope, Sweep: source.sweep(), Size: source.size})
	}
	return d
}

func (s *server[In, Out]) perform(task wire.Task, source source[In]) error {
	s.Send(wire.Event{Running: task.Table.String()})
	start := time.Now()
	inputs, err := source.inputs(s.settings)
	if err != nil {
		return err
	}
	if task.Inputs > 0 {
		inputs = inputs[:min(task.Inputs, len(inputs))]
	}
	// What the last table and the generator left is no variant's to collect, or to return to the system.
	debug.FreeOSMemory()
	result := wire.Result{Table: task.Table, About: source.about, SetUp: time.Since(start)}
	switch {
	case task.Survey:
		result.Survey, inputs, err = s.survey(task.Table, source, inputs)
		result.Inputs, result.InputsHash = len(inputs), fmt.Sprint(inspect.Hash(inputs))
	case task.Serve != nil:
		if task.Serve.Fingerprint {
			result.InputsHash = fmt.Sprint(inspect.Hash(inputs))
		}
		err = harness.Serve(task.Table.String(), result.InputsHash, s.binder(inputs))
	case task.Profile != nil:
		err = s.profile(task, inputs)
	}
	if err == nil {
		s.Send(wire.Event{Result: &result})
	}
	return err
}

// survey also returns the inputs that it kept.
func (s *server[In, Out]) survey(table wire.TableID, source source[In], inputs []In) (*wire.Survey, []In, error) {
	running := func(impl string) { s.Send(wire.Event{Running: path.Join(table.String(), "impl="+impl)}) }
	variants, declined := s.admit(inputs)
	checker := s.newChecker(variants)
	stop := checker.watch(running)
	inputs, err := checker.check(inputs, source.hasSpareInputs())
	stop()
	if err != nil {
		return nil, nil, &wire.FailureError{Check: true, Message: s.explain(err, source, s.settings)}
	}
	survey := &wire.Survey{Declined: declined, Rechecked: checker.rechecked, Bytes: s.meanBytes(inputs), OverheadNs: harness.Overhead[In, Out]()}
	feed := harness.NewFeed(inputs, s.Copy)
	for i, v := range variants {
		running(v.Name)
		survey.Variants = append(survey.Variants, harness.Survey(v.Name, harness.Bind(feed, checker.runs[i]), len(inputs)))
		survey.Variants[i].SameAs = v.delegate(inputs)
	}
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	survey.Memory, survey.Procs = memory.HeapInuse, runtime.GOMAXPROCS(0)
	survey.Cycle, survey.Collection = worker.Collect()
	runtime.KeepAlive(checker)
	return survey, inputs, nil
}

func (s *server[In, Out]) profile(task wire.Task, inputs []In) error {
	impl := task.Profile.Variant.Impl
	s.Send(wire.Event{Running: path.Join(task.Table.String(), "impl="+impl)})
	subject, err := s.binder(inputs)(impl)
	if err != nil {
		return err
	}
	return harness.Profile(subject, len(inputs), task.Profile)
}

func (s *server[In, Out]) binder(inputs []In) harness.Binder {
	feed := harness.NewFeed(inputs, s.Copy)
	return func(impl string) (harness.Subject, error) {
		i := slices.IndexFunc(s.Variants, func(v Variant[In, Out]) bool { return v.Name == impl })
		if i < 0 {
			return nil, errors.New("variant " + impl + " has gone: a benchmark must list the same variants every time")
		}
		return harness.Bind(feed, s.Variants[i].instance()), nil
	}
}
