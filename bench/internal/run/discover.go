package run

import (
	"context"
	"errors"
	"path"
	"slices"
	"strings"

	"example.com/hotpath/bench/internal/harness/wire"
	"example.com/hotpath/bench/internal/harness/worker"
	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/record/benchtext"
)

// A discovery is what one site turns out to hold.
type discovery struct {
	site
	leaves       []*leaf
	lapses       []*lapseError
	descriptions []*wire.Description // of its comparisons on the library
}

// A filter says whether to enter a benchmark, and whether to time it if it is a leaf.
type filter func(name string) (enter, time bool)

// discover runs the function as go test would, since nothing else can tell its
// sub-benchmarks, and sizes each leaf as it comes to it. If one takes its process
// down, another process goes on with the rest. With describe set, comparisons on
// the library only say what they hold.
func (r *runner) discover(ctx context.Context, d *discovery, wanted filter, describe bool) error {
	for {
		how := launch{site: d.site, name: d.function}
		var p *process
		var err error
		if describe {
			p, err = r.startAsking(ctx, how, worker.EnvProbe)
		} else {
			p, err = r.start(ctx, how, worker.EnvProbe)
		}
		if err != nil {
			return err
		}
		p.patience = r.surveyPatience()
		again, err := d.follow(p, wanted)
		if describe && err == nil && d.descriptions == nil {
			var a answer
			a, err = p.exchange.read(d.site)
			d.descriptions = a.descriptions
		}
		units := benchtext.ParseUnits(p.stop().Stdout)
		for _, l := range d.leaves {
			if l.units == nil {
				l.units = units
			}
		}
		if !again || err != nil {
			return err
		}
	}
}

// follow takes one process through the benchmarks that are still unknown, and
// reports whether it died with some perhaps left.
func (d *discovery) follow(p *process, wanted filter) (again bool, err error) {
	entered, place := map[string]bool{}, 0
	for {
		reply, err := p.receive()
		switch enter, time := wanted(reply.Name); {
		case err != nil:
		case reply.Kind == worker.Entering && entered[reply.Name]: // as in a package and its external tests
			d.leaves, d.descriptions = nil, nil
			d.lapses = []*lapseError{d.lapse(reply.Name, record.CauseSkipped, "two benchmarks have this name, so neither can be run alone")}
			return false, nil
		case reply.Kind == worker.Entering && (!enter || d.knows(reply.Name)):
			p.send(worker.Order{Verb: worker.Omit})
		case reply.Kind == worker.Entering:
			entered[reply.Name], p.running, place = true, reply.Name, reply.Place
			p.send(worker.Order{Verb: worker.Proceed})
		case reply.Kind == worker.Arrived && !time:
			_, _, err = p.leave()
		case reply.Kind == worker.Arrived:
			l := &leaf{site: d.site, name: reply.Name, place: place, untried: len(entered) > strings.Count(reply.Name, "/")+1}
			if err = l.size(p, reply); err == nil {
				d.leaves = append(d.leaves, l)
			}
		}
		lapse, isLapse := errors.AsType[*lapseError](err)
		switch {
		case errors.Is(err, errEnded):
			return false, nil
		case isLapse:
			isNew := d.addLapse(lapse)
			if p.dead {
				return isNew && lapse.name != d.function && lapse.cause != record.CauseOverBudget, nil
			}
		case err != nil:
			return false, err
		}
		if reply.Kind != worker.Entering && p.running != d.function {
			p.running = path.Dir(p.running) // what runs next is its parent's
		}
	}
}

func (d *discovery) knows(name string) bool {
	return d.leaf(name) != nil || slices.ContainsFunc(d.lapses, func(e *lapseError) bool { return e.name == name })
}

func (d *discovery) leaf(name string) *leaf {
	if i := slices.IndexFunc(d.leaves, func(l *leaf) bool { return l.name == name }); i >= 0 {
		return d.leaves[i]
	}
	return nil
}

// addLapse keeps a lapse unless it is only the echo of another: package testing
// fails the parents of a failure, and ends a process that had one with status 1.
func (d *discovery) addLapse(e *lapseError) (isNew bool) {
	echo := slices.ContainsFunc(d.lapses, func(earlier *lapseError) bool {
		return e.cause == record.CauseFailed && earlier.cause == record.CauseFailed && within(earlier.name, e.name) && e.what != "panics"
	})
	if echo || isLibraryName(e.name) && e.cause == record.CauseSkipped {
		return false
	}
	d.lapses = append(d.lapses, e)
	return true
}

// lapseOf returns the lapse that kept a benchmark from running, if there is one.
func (d *discovery) lapseOf(name string) *lapseError {
	if i := slices.IndexFunc(d.lapses, func(e *lapseError) bool { return within(name, e.name) }); i >= 0 {
		return d.lapses[i]
	}
	return nil
}
