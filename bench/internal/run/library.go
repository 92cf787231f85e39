package run

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"example.com/hotpath/bench/internal/harness/wire"
	"example.com/hotpath/bench/internal/harness/worker"
	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/record/naming"
)

// libraryName names the sub-benchmark in which the library answers requests.
func libraryName(function, scope string) string { return path.Join(function, scope, wire.SubBenchmark) }

func isLibraryName(name string) bool { return strings.HasSuffix(name, "/"+wire.SubBenchmark) }

// An exchange is the folder that holds a request to the library, and its answer.
type exchange struct{ folder string }

// request writes a request, and adds it to the launch.
func (r *runner) request(l *launch, tasks []wire.Task) (*exchange, error) {
	folder, err := os.MkdirTemp(r.Scratch, "exchange")
	if err != nil {
		return nil, err
	}
	x, file := &exchange{folder}, filepath.Join(folder, "request.json")
	l.env = append(slices.Clip(l.env), wire.EnvRequest+"="+file)
	text, err := json.Marshal(wire.Request{Version: wire.Version, Events: x.events(), Tasks: tasks})
	return x, errors.Join(err, os.WriteFile(file, text, 0o600))
}

func (x *exchange) events() string { return filepath.Join(x.folder, "events.jsonl") }

func (x *exchange) close() {
	if x != nil {
		_ = os.RemoveAll(x.folder) // or it goes with the scratch folder
	}
}

// An answer is what the library said in one process.
type answer struct {
	descriptions []*wire.Description
	results      map[wire.TableID]*wire.Result
	running      string // what had started and not ended
}

// read returns the answer so far, and the library's own complaint if it has one.
func (x *exchange) read(s site) (answer, error) {
	a := answer{results: map[wire.TableID]*wire.Result{}}
	events, err := wire.ReadEvents(x.events())
	for _, e := range events {
		switch {
		case e.Described != nil:
			a.descriptions = append(a.descriptions, e.Described)
		case e.Result != nil:
			a.results[e.Result.Table], a.running = e.Result, ""
		case e.Failure != nil && e.Failure.Check:
			return a, fmt.Errorf("%s/%w", naming.Short(s.function), e.Failure)
		case e.Failure != nil && err == nil:
			err = e.Failure
		case e.Running != "":
			a.running = e.Running
		}
	}
	if err != nil {
		err = fmt.Errorf("%s: %w", naming.Short(s.function), err)
	}
	return a, err
}

// startAsking is start with a request for the library.
func (r *runner) startAsking(ctx context.Context, l launch, pipes string, tasks ...wire.Task) (*process, error) {
	x, err := r.request(&l, tasks)
	if err != nil {
		return nil, err
	}
	p, err := r.start(ctx, l, pipes)
	if err == nil {
		p.exchange = x
	}
	return p, err
}

// ask has the library perform tasks in a process that takes no further orders.
// The answer is valid even if there is an error.
func (r *runner) ask(ctx context.Context, s site, tasks ...wire.Task) (answer, error) {
	p, err := r.startAsking(ctx, launch{site: s, name: s.function}, worker.EnvProbe, tasks...)
	if err != nil {
		return answer{}, err
	}
	defer p.stop()
	p.patience = r.surveyPatience()
	// Enter only what leads to a comparison. With no tasks, anything may.
	leadsToTask := func(name string) bool {
		return len(tasks) == 0 || slices.ContainsFunc(tasks, func(t wire.Task) bool { return within(libraryName(s.function, t.Table.Scope), name) })
	}
	d := discovery{site: s}
	_, runErr := d.follow(p, func(name string) (enter, time bool) { return leadsToTask(name), false })
	a, err := p.exchange.read(s)
	if err = cmp.Or(runErr, err); err != nil {
		return a, err
	}
	for _, task := range tasks {
		if a.results[task.Table] == nil {
			lapse := cmp.Or(d.lapseOf(libraryName(s.function, task.Table.Scope)), s.lapse("", record.CauseFailed, "ends its process"))
			lapse.name = path.Join(s.function, cmp.Or(a.running, task.Table.String()))
			return a, lapse
		}
	}
	return a, nil
}

// check has the library check that the variants agree on the tables, and adds
// them to the discovery as leaves. A table that takes its process down costs no other.
func (r *runner) check(ctx context.Context, d *discovery, ids []wire.TableID) error {
	for len(ids) > 0 {
		var tasks []wire.Task
		for _, id := range ids {
			tasks = append(tasks, wire.Task{Table: id, Survey: true})
		}
		a, err := r.ask(ctx, d.site, tasks...)
		lapse, isLapse := errors.AsType[*lapseError](err)
		if err != nil && !isLapse {
			return err
		}
		for ; len(ids) > 0 && a.results[ids[0]] != nil; ids = ids[1:] {
			d.addTable(a.results[ids[0]])
		}
		if isLapse {
			d.lapses, ids = append(d.lapses, lapse), ids[1:]
		}
		for ; isLapse && lapse.cause == record.CauseOverBudget && len(ids) > 0; ids = ids[1:] {
			d.lapses = append(d.lapses, d.lapse(path.Join(d.function, ids[0].String()), record.CauseOverBudget, noTimeLeft))
		}
	}
	return nil
}

func (d *discovery) addTable(table *wire.Result) {
	name := path.Join(d.function, table.Table.String())
	if len(table.Survey.Variants) == 0 {
		var reasons []string
		for _, declined := range table.Survey.Declined {
			reasons = append(reasons, declined.Impl+": "+declined.Reason)
		}
		d.lapses = append(d.lapses, d.lapse(name, record.CauseSkipped, "every variant declines it ("+strings.Join(reasons, "; ")+")"))
	}
	for _, v := range table.Survey.Variants {
		l := &leaf{site: d.site, name: name + "/impl=" + v.Impl, table: table, variant: v, served: d.descriptions[0].Serves, inputs: table.Inputs}
		l.cost = cost{ns: v.NsPerOp, untimedNS: max(0, v.CostPerOp-v.NsPerOp), bytes: v.BytesPerOp, allocs: v.AllocsPerOp, startup: table.SetUp}
		// Until a process of its own tells better: the heap grows to twice what lives in it.
		l.Heap = worker.Heap{Memory: 2 * table.Survey.Memory, Cycle: table.Survey.Memory}
		l.waits, l.threaded = v.Waits, v.Threaded
		l.last = worker.Stretch{Ops: 1, Timing: worker.Timing{Wall: time.Duration(v.NsPerOp)}}
		d.leaves = append(d.leaves, l)
	}
}

// sizeUnserved sizes the variants of a library of the first release. That cannot
// take orders, so they are timed as the sub-benchmarks that go test would see.
func (r *runner) sizeUnserved(ctx context.Context, d *discovery) error {
	unserved := func(l *leaf) bool { return l.table != nil && !l.served }
	if !slices.ContainsFunc(d.leaves, unserved) {
		return nil
	}
	plain := discovery{site: d.site}
	err := r.discover(ctx, &plain, func(name string) (enter, time bool) {
		return slices.ContainsFunc(d.leaves, func(l *leaf) bool { return unserved(l) && within(l.name, name) }), true
	}, false)
	d.lapses = append(d.lapses, plain.lapses...)
	d.leaves = slices.DeleteFunc(d.leaves, func(l *leaf) bool { return unserved(l) && plain.leaf(l.name) == nil })
	for _, sized := range plain.leaves {
		l := d.leaf(sized.name)
		l.cost, l.habits, l.place, l.last, l.inputs = sized.cost, sized.habits, sized.place, sized.last, 0
	}
	return err
}
