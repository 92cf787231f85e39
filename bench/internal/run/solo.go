package run

import (
	"context"
	"slices"

	"example.com/hotpath/bench/internal/machine"
)

// solo is the method for code that a pause would change: it waits, uses several cores, or
// reads the clock. The contenders run one after another, each timed by the wall clock.
type solo struct {
	apart bool // each process ends before the next starts
}

func (s solo) run(ctx context.Context, p *pool, entries []*entry) error {
	if s.apart {
		p.close()
	} else if err := inParallel(entries, func(e *entry) error { return p.leadTo(ctx, e) }); err != nil {
		return err
	}
	pinned := !slices.ContainsFunc(entries, (*entry).needsOtherCores) // all or none, as only those get an undisturbed core
	for _, e := range entries {
		if err := p.enter(ctx, e); err != nil {
			return err
		}
		if err := runAlone(e, pinned); err != nil {
			return err
		}
		if err := e.leave(); err != nil {
			return err
		}
		if s.apart {
			p.close()
		}
	}
	return nil
}

func runAlone(e *entry, pinned bool) error {
	var core *machine.Core
	if pinned {
		core = machine.Claim()
		defer core.Release()
	}
	_, err := e.runFor(0, core)
	return err
}

// needsOtherCores reports whether an entry has so far done anything but keep one thread busy.
func (e *entry) needsOtherCores() bool {
	surveyed := e.benchmark.batch
	return e.key.procs > 1 || e.waiting.batches > 0 || e.concurrent || surveyed.Busy < surveyed.Net()*9/10
}
