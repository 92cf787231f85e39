package run

import (
	"context"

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
	} else if err := inParallel(entries, func(e *entry) error { return p.approach(ctx, e) }); err != nil {
		return err
	}
	for _, e := range entries {
		if err := p.enter(ctx, e); err != nil {
			return err
		}
		if err := runAlone(e); err != nil {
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

func runAlone(e *entry) error {
	var core *machine.Core
	// Only code that has kept to one thread so far may be kept to one core.
	if last := e.benchmark.batch; e.seat.procs == 1 && e.waits == 0 && !e.concurrent && last.Busy > last.Net()*9/10 {
		core = machine.Claim()
		defer core.Release()
	}
	_, err := e.runFor(0, core)
	return err
}
