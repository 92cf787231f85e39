package run

import (
	"context"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"time"

	"example.com/hotpath/bench/internal/cli/progress"
	"example.com/hotpath/bench/internal/harness/worker"
	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/toolchain"
)

// A builder gives tables their builds.
type builder struct {
	config      *Config
	launcher    *launcher
	notes       *notes
	random      *rand.Rand
	comparisons []*comparison

	schedule *schedule
}

// measure takes the layouts in turn and every table within each, so that a table's
// builds are spread over the whole run and no bad minute can spoil them all.
func (b *builder) measure(ctx context.Context, tables []*table) (err error) {
	if len(tables) == 0 {
		return nil
	}
	s := newSchedule(b.config, b.launcher.clock, tables, len(tablesOf(b.comparisons)), b.profileTime())
	b.schedule = s
	title := fmt.Sprintf("Measuring %s: about %v more", count(len(tables), "case"), s.expected())
	if b.config.Builds == 0 {
		title += ", or less if the results are clear sooner"
	}
	phase := progress.Start(b.notes.stderr, title, int64(s.expected()))
	defer func() {
		phase.End()
		why := record.Unmeasured{Cause: record.CauseOverBudget, Detail: noTimeLeft}
		if err != nil {
			why = record.Unmeasured{Cause: record.CauseSkipped, Detail: "an error ended the run before it"}
		}
		for _, t := range tables {
			b.conclude(t, why)
		}
	}()
	shown := s.clock.now() // up to when the progress has been
	overtime := false
	for chosen := s.nextPass(); len(chosen) > 0; chosen = s.nextPass() {
		if !overtime && s.left() < 0 && slices.ContainsFunc(chosen, s.awaitsQuiet) {
			phase.End()
			title := "Waiting for an undisturbed core, for up to two minutes in all" + b.preview("; so far ")
			phase, overtime = progress.Start(b.notes.stderr, title, int64(s.quietEnd()-shown)), true
		}
		if err := b.link(ctx, chosen); err != nil {
			return err
		}
		for _, c := range b.comparisons {
			own := slices.DeleteFunc(slices.Clone(chosen), func(t *table) bool { return t.comparison != c })
			if len(own) == 0 {
				continue
			}
			phase.Step(fmt.Sprintf("timing %s, in code layout %d", c.Name, own[0].builds()+1), int64(s.clock.now()-shown))
			shown = s.clock.now()
			if err := b.build(ctx, own); err != nil {
				return err
			}
		}
	}
	return nil
}

// link links layouts a few at a time, on all cores, while nothing is being timed.
func (b *builder) link(ctx context.Context, tables []*table) error {
	const kept = 4 // layouts stay on disk: for the profiles, and for a bisection's next step
	s, ahead := b.schedule, 2
	if runtime.GOMAXPROCS(0) >= 4 {
		ahead = 4 // every checkpoint is at a multiple of 4
	}
	if s.layout()%ahead != 0 {
		return nil
	}
	for _, p := range packagesOf(tablesOf(b.comparisons)) {
		for used := max(kept, s.layout()-ahead); used < s.layout(); used++ {
			p.Discard(used)
		}
	}
	var links []func() error
	for _, p := range packagesOf(tables) {
		for layout := s.layout(); layout < s.layout()+ahead && (b.config.Builds == 0 || layout < b.config.Builds); layout++ {
			links = append(links, func() error { return p.Link(ctx, layout) })
		}
	}
	started := s.clock.now()
	err := inParallel(links, func(link func() error) error { return link() })
	s.link = (s.clock.now() - started) / time.Duration(ahead)
	return err
}

func packagesOf(tables []*table) (all []*toolchain.Package) {
	for _, t := range tables {
		for _, c := range t.contenders {
			if !slices.Contains(all, c.pkg) {
				all = append(all, c.pkg)
			}
		}
	}
	return all
}

// build gives some tables of one comparison a build: a few rounds in one layout, each in new processes.
func (b *builder) build(ctx context.Context, tables []*table) (err error) {
	rounds := map[*table]int{}
	for _, t := range tables {
		rounds[t] = t.rounds(t.length)
	}
	for round, left := 0, tables; len(left) > 0 && err == nil; round++ {
		err = b.visit(ctx, b.newPool(left), func(p *pool, t *table) error { return b.timeRound(ctx, p, t, t.length/time.Duration(rounds[t])) })
		left = slices.DeleteFunc(slices.Clone(left), func(t *table) bool { return rounds[t] <= round+1 })
	}
	built := slices.DeleteFunc(slices.Clone(tables), func(t *table) bool { return len(t.contenders) == 0 || len(t.contenders[0].building) == 0 })
	for _, t := range built {
		for _, c := range t.inNextBuild() {
			c.endBuild()
		}
	}
	if err == nil {
		err = b.visit(ctx, b.newPool(built), func(p *pool, t *table) error { return b.checkLength(ctx, p, t) })
	}
	if err == nil {
		err = b.visit(ctx, b.newPool(built, exactCollections()), func(p *pool, t *table) error { return b.measureMemory(ctx, p, t) })
	}
	for _, t := range built {
		b.checkpoint(t)
	}
	return err
}

// visit takes a pool through its tables, and closes it.
func (b *builder) visit(ctx context.Context, p *pool, do func(*pool, *table) error) error {
	defer p.close()
	for _, t := range p.tables {
		if t.done {
			continue
		}
		if err := do(p, t); err != nil {
			p.close()
			if err := b.recover(ctx, t, err); err != nil {
				return err
			}
		}
	}
	return nil
}

// timeRound adds one round to the build under way, in which each contender is timed for about length.
func (b *builder) timeRound(ctx context.Context, p *pool, t *table, length time.Duration) error {
	if len(t.contenders[0].building) == 0 && !b.schedule.hasRoomFor(t) {
		t.done = true
		return nil
	}
	b.chooseMethod(t)
	started := b.schedule.clock.now()
	entries, err := b.runRound(ctx, p, t, t.inNextBuild(), length)
	if err != nil {
		return err
	}
	overhead := b.schedule.clock.now() - started
	for _, e := range entries {
		overhead -= e.ran
		e.building = append(e.building, e)
		e.cost.learn(e.batch, 1/float64(min(4, len(e.series.Builds)+len(e.building))))
	}
	t.overhead = (t.overhead + overhead) / 2
	return b.review(ctx, t, entries)
}

// runRound runs a batch of each contender by the table's method.
func (b *builder) runRound(ctx context.Context, p *pool, t *table, contenders []*contender, length time.Duration) ([]*entry, error) {
	entries := b.entries(t, contenders, length)
	for _, e := range entries {
		// Batches too short to interleave need no process each, and so save setting up again.
		if t.Method == record.Turns && e.library != nil && e.cost.timed(length) <= 2*turnLength && length <= turnLength {
			e.key.slot = sharedSlot
		}
	}
	order := slices.Clone(entries)
	b.random.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
	if err := methods[t.Method].run(ctx, p, order); err != nil {
		return nil, err
	}
	for _, e := range entries {
		e.latest = e.batch
	}
	return entries, nil
}

// entries plans a batch for each contender, in a process of its own.
func (b *builder) entries(t *table, contenders []*contender, length time.Duration) (entries []*entry) {
	var costs []cost
	for _, c := range contenders {
		costs = append(costs, c.cost)
	}
	for slot, order := range planBatches(costs, length, b.random) {
		c := contenders[slot]
		e := t.entry(c, b.schedule.layout(), order)
		e.key.slot = slot
		if c == t.control { // in the baseline's own binary it would keep that code warm for it, and not the rivals'
			e.key.layout = b.schedule.partnerLayout()
		}
		entries = append(entries, e)
	}
	return entries
}

func (t *table) entry(c *contender, layout int, order worker.Order) *entry {
	e := &entry{contender: c, order: order, key: processKey{site: c.site, layout: layout, withSiblings: c.needsSiblings}}
	e.key.procs, e.order.Variant = t.procs, c.variant.Impl
	if len(c.metrics) > 0 { // its own clock would count them
		e.order.Prefault, e.order.Trim = false, false
	}
	if c.library != nil {
		e.key.library = libraryName(c.function, c.library.Table.Scope)
	}
	return e
}

// runOnce runs one entry in a process of its own.
func (b *builder) runOnce(ctx context.Context, e *entry, env ...string) error {
	p := &pool{launcher: b.launcher, env: env, processes: map[processKey]*process{}}
	defer p.close()
	if err := p.enter(ctx, e); err != nil {
		return err
	}
	if _, err := e.runFor(0, nil); err != nil {
		return err
	}
	return e.leave()
}
