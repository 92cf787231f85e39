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

// An exchange is the folder that holds a request to the library, and its answer. It is empty if there is none.
type exchange string

func newExchange(scratch string, request *wire.Request) (exchange, error) {
	if request == nil {
		return "", nil
	}
	folder, err := os.MkdirTemp(scratch, "exchange")
	if err != nil {
		return "", err
	}
	x := exchange(folder)
	text, err := json.Marshal(wire.Request{Version: wire.Version, Events: x.file("events.jsonl"), Tasks: request.Tasks})
	return x, errors.Join(err, os.WriteFile(x.requestFile(), text, 0o600))
}

func (x exchange) requestFile() string { return x.file("request.json") }

func (x exchange) file(name string) string {
	if x == "" {
		return ""
	}
	return filepath.Join(string(x), name)
}

func (x exchange) close() { _ = os.RemoveAll(string(x)) } // or it goes with the scratch folder

// An answer is what the library said in one process.
type answer struct {
	descriptions []*wire.Description
	results      map[wire.TableID]*wire.Result
	running      string // what had started and not ended
}

// read returns the answer so far, and the library's own complaint if it has one.
func (x exchange) read(s site) (answer, error) {
	a := answer{results: map[wire.TableID]*wire.Result{}}
	events, err := wire.ReadEvents(x.file("events.jsonl"))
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

// askLibrary has the library perform tasks, or with none describe its comparisons.
// The answer is valid even if there is an error.
func askLibrary(ctx context.Context, l *launcher, s site, tasks ...wire.Task) (answer, error) {
	d := discovery{site: s}
	a, err := d.discover(ctx, l, func(name string) (enter, time bool) {
		leadsThere := func(t wire.Task) bool { return within(libraryName(s.function, t.Table.Scope), name) }
		return len(tasks) == 0 || slices.ContainsFunc(tasks, leadsThere), false
	}, tasks...)
	for _, task := range tasks {
		if err == nil && a.results[task.Table] == nil {
			failure := cmp.Or(d.failureOf(libraryName(s.function, task.Table.Scope)), s.failure("", record.CauseFailed, "ends its process"))
			failure.name = path.Join(s.function, cmp.Or(a.running, task.Table.String()))
			return a, failure
		}
	}
	return a, err
}

// check has the library check that the variants agree on the tables, and adds
// them to the discovery. A table that takes its process down costs no other.
func (d *discovery) check(ctx context.Context, l *launcher, ids []wire.TableID) error {
	for len(ids) > 0 {
		var tasks []wire.Task
		for _, id := range ids {
			tasks = append(tasks, wire.Task{Table: id, Survey: true})
		}
		a, err := askLibrary(ctx, l, d.site, tasks...)
		for ; len(ids) > 0 && a.results[ids[0]] != nil; ids = ids[1:] {
			d.addTable(a.results[ids[0]])
		}
		failure, isFailure := errors.AsType[*failureError](err)
		if !isFailure {
			return err
		}
		d.failures, ids = append(d.failures, failure), ids[1:]
		for ; failure.cause == record.CauseOverBudget && len(ids) > 0; ids = ids[1:] {
			d.failures = append(d.failures, d.failure(path.Join(d.function, ids[0].String()), record.CauseOverBudget, noTimeLeft))
		}
	}
	return nil
}

func (d *discovery) addTable(table *wire.Result) {
	name, survey := path.Join(d.function, table.Table.String()), table.Survey
	if len(survey.Variants) == 0 {
		var reasons []string
		for _, declined := range survey.Declined {
			reasons = append(reasons, declined.Impl+": "+declined.Reason)
		}
		d.failures = append(d.failures, d.failure(name, record.CauseSkipped, "every variant declines it ("+strings.Join(reasons, "; ")+")"))
	}
	for _, v := range survey.Variants {
		const ops = 1000 // to keep the fractions of a nanosecond
		took := time.Duration(ops * v.NsPerOp)
		d.benchmarks = append(d.benchmarks, &benchmark{
			site: d.site, name: name + "/impl=" + v.Impl, library: table, variant: v,
			procsOfSurvey: survey.Procs, concurrent: v.Concurrent, setUp: table.SetUp, startUp: table.SetUp,
			batch: worker.Batch{Ops: ops, Timing: worker.Timing{Wall: took, CPU: took, Busy: took}},
			surveyed: cost{
				ns: v.NsPerOp, untimedNS: max(0, v.CostPerOp-v.NsPerOp), bytes: v.BytesPerOp, allocs: v.AllocsPerOp, inputs: int64(table.Inputs),
				memory: survey.Memory + survey.Cycle, cycle: survey.Cycle, collection: survey.Collection,
			},
		})
	}
}
