package run

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"time"

	"example.com/hotpath/bench/internal/harness/wire"
	"example.com/hotpath/bench/internal/harness/worker"
	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/record/benchtext"
)

// A discovery is what one site turns out to hold.
type discovery struct {
	site
	benchmarks   []*benchmark
	failures     []*failureError
	descriptions []*wire.Description // of its comparisons on the library
}

// A filter says whether to enter a benchmark, and whether to time it if it has no sub-benchmarks.
type filter func(name string) (enter, time bool)

// discover runs the function as go test would, since nothing else can tell its
// sub-benchmarks, and sizes each as it comes to it. If one takes its process down,
// another process goes on with the rest. The library performs the tasks, if there
// are any, and returns its last answer.
func (d *discovery) discover(ctx context.Context, l *launcher, wanted filter, tasks ...wire.Task) (answer, error) {
	const mostFailures = 100 // one whose name changes would be new each time
	how := launch{site: d.site, pipes: worker.EnvProbe}
	if d.pkg.UsesLibrary {
		how.request = &wire.Request{Tasks: tasks}
	}
	for {
		p, err := l.start(ctx, how)
		if err != nil {
			return answer{}, err
		}
		p.patience = l.clock.surveyPatience()
		known := len(d.benchmarks)
		again, runErr := d.follow(p, wanted)
		a, err := p.exchange.read(d.site)
		units := benchtext.ParseUnits(p.stop().Stdout)
		for _, b := range d.benchmarks[min(known, len(d.benchmarks)):] {
			b.units = units
		}
		if d.descriptions == nil {
			d.descriptions = a.descriptions
		}
		if err = errors.Join(runErr, err); !again || err != nil || len(tasks) > 0 {
			return a, err
		}
		if len(d.failures) >= mostFailures {
			d.failures = append(d.failures, d.failure(d.function, record.CauseFailed, fmt.Sprintf("gave no result in %d sub-benchmarks, so the rest were not tried", len(d.failures))))
			return a, nil
		}
	}
}

// follow takes one process through the benchmarks that are still unknown, and
// reports whether it died with some perhaps left.
func (d *discovery) follow(p *process, wanted filter) (again bool, err error) {
	entered, place, leftOne := map[string]bool{}, 0, false
	var order worker.Order
	var setUp, startUp time.Duration
	for {
		reply, err := p.ask(order)
		order, setUp = worker.Order{Verb: worker.Proceed, Purpose: worker.Surveyed}, setUp+p.waited
		switch {
		case err != nil:
		case reply.Kind == worker.Entering && entered[reply.Name]: // as in a package and its external tests
			d.benchmarks = nil
			d.failures = []*failureError{d.failure(reply.Name, record.CauseSkipped, "two benchmarks have this name, so neither can be run alone")}
			return false, nil
		case reply.Kind == worker.Entering:
			if enter, _ := wanted(reply.Name); !enter || d.knows(reply.Name) {
				order.Verb = worker.Omit
				continue
			}
			entered[reply.Name], p.running, place = true, reply.Name, reply.Place
			continue
		case reply.Kind == worker.Arrived:
			startUp += setUp
			b := &benchmark{site: d.site, name: reply.Name, place: place, setUp: setUp, startUp: startUp}
			b.afterSiblings, setUp = leftOne, 0
			err = d.add(b, p, wanted)
		}
		failure, isFailure := errors.AsType[*failureError](err)
		switch {
		case errors.Is(err, errEnded):
			return false, nil
		case isFailure:
			isNew := d.addFailure(failure)
			if p.dead {
				return isNew && failure.name != d.function && failure.cause != record.CauseOverBudget, nil
			}
		case err != nil:
			return false, err
		}
		if p.running != d.function {
			leftOne, p.running = true, path.Dir(p.running) // what runs next is its parent's
		}
	}
}

// add sizes a benchmark that has arrived, if it is wanted.
func (d *discovery) add(b *benchmark, p *process, wanted filter) error {
	if _, time := wanted(b.name); !time {
		_, err := p.leave()
		return err
	}
	err := b.size(p)
	if err == nil {
		d.benchmarks = append(d.benchmarks, b)
	}
	return err
}

func (d *discovery) knows(name string) bool {
	return d.benchmark(name) != nil || slices.ContainsFunc(d.failures, func(e *failureError) bool { return e.name == name })
}

func (d *discovery) benchmark(name string) *benchmark {
	return find(d.benchmarks, func(b *benchmark) bool { return b.name == name })
}

// failureOf returns what kept a benchmark from running, if anything did.
func (d *discovery) failureOf(name string) *failureError {
	return find(d.failures, func(e *failureError) bool { return within(name, e.name) })
}

// addFailure keeps a failure unless it is only the echo of another: package testing
// fails the parents of a failure, and ends a process that had one with status 1.
func (d *discovery) addFailure(e *failureError) (isNew bool) {
	echo := slices.ContainsFunc(d.failures, func(earlier *failureError) bool {
		return e.cause == record.CauseFailed && earlier.cause == record.CauseFailed && within(earlier.name, e.name) && e.what != "panics"
	})
	if echo || isLibraryName(e.name) && e.cause == record.CauseSkipped {
		return false
	}
	d.failures = append(d.failures, e)
	return true
}

// find returns the first item that matches, or nil.
func find[T any](items []*T, matches func(*T) bool) *T {
	if i := slices.IndexFunc(items, matches); i >= 0 {
		return items[i]
	}
	return nil
}
