package run

import (
	"cmp"
	"context"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"example.com/hotpath/bench/internal/harness/worker"
	"example.com/hotpath/bench/internal/record"
)

// A heat is one build of one table under way.
type heat struct {
	*runner
	table   *table
	effort  time.Duration
	core    int // to which its processes are pinned, if they are
	players []*player
	teams   []*team
}

// A player is a leaf in a heat.
type player struct {
	*leaf
	series *record.Series
	layout int
	team   *team
	quota

	timed, solo []worker.Stretch
	reported    map[record.Unit]float64
}

// A team is the players that one process serves.
type team struct {
	*process
	players []*player
}

// measureBuild adds one build's samples to the table, or none if there is an error.
func (r *runner) measureBuild(ctx context.Context, t *table, layout int) error {
	h := &heat{runner: r, table: t, effort: t.effort}
	for i, l := range t.leaves {
		h.players = append(h.players, &player{leaf: l, series: &t.Series[i], layout: layout})
	}
	if t.hasControl() {
		// In the baseline's own binary it would keep that code warm for it, and not the rivals'.
		h.players = append(h.players, &player{leaf: t.leaves[0], series: t.Control, layout: r.partnerLayout(layout)})
	}
	play := h.playWarm
	if t.Method == record.Launched {
		play = h.playLaunched
	}
	if err := play(ctx); err != nil {
		return err
	}
	for _, p := range h.players {
		p.keep()
	}
	return nil
}

func (h *heat) plan() {
	quotas := planBuild(h.table.leaves, h.table.Method, h.effort, h.random)
	for _, p := range h.players {
		p.quota = quotas[p.leaf]
	}
}

// playLaunched gives each player a process of its own, one at a time.
func (h *heat) playLaunched(ctx context.Context) error {
	h.plan()
	for _, i := range h.random.Perm(len(h.players)) {
		stretch, err := h.playAlone(ctx, h.players[i])
		if err != nil {
			return err
		}
		h.players[i].timed = []worker.Stretch{stretch}
	}
	return nil
}

// playAlone runs a player's whole quota without a pause, as a benchmark that
// reads the clock for a metric of its own needs.
func (h *heat) playAlone(ctx context.Context, p *player) (stretch worker.Stretch, err error) {
	whole := p.quota
	whole.turns, whole.leadIn, whole.ops = 1, p.warmUp(h.effort, 0.5), cmp.Or(p.fixedOps, p.ops)
	order := whole.order(p.leaf, 0)
	if p.allocates() && len(p.metrics) == 0 { // its own clock would count the ageing
		order.Age = 1 + h.random.Float64()
	}
	stretch, p.reported, err = h.alone(ctx, p.leaf, p.layout, arrival{}, order)
	return stretch, err
}

// playWarm keeps a process for each player alive throughout.
func (h *heat) playWarm(ctx context.Context) error {
	defer func() {
		for _, t := range h.teams {
			if t.process != nil {
				t.stop()
			}
		}
	}()
	if err := h.warmUp(ctx); err != nil {
		return err
	}
	h.plan()
	if h.table.pinned {
		h.core = currentCore()
		for _, t := range h.teams {
			pin(t.PID, h.core, h.table.Method == record.Shared)
		}
	}
	steps := []func() error{h.takeTurns, h.runSolo, h.finish}
	if h.table.Method == record.Shared {
		steps[0] = h.shareCore
	}
	for _, step := range steps {
		if err := step(); err != nil {
			return err
		}
	}
	for _, p := range h.players {
		if len(p.metrics) > 0 {
			if _, err := h.playAlone(ctx, p); err != nil {
				return err
			}
		}
	}
	return nil
}

// formTeams gives each player a process. Variants of the library's that make no
// garbage cannot trouble each other in turns, and so save setting up again.
func (h *heat) formTeams() {
	sociable := func(p *player) bool { return p.served && !p.allocates() && !p.waits && h.table.Method != record.Shared }
	for _, p := range h.players {
		at := slices.IndexFunc(h.teams, func(t *team) bool {
			other := t.players[0]
			return sociable(p) && sociable(other) && p.table == other.table && p.layout == other.layout && p.leaf != other.leaf
		})
		if at < 0 {
			at, h.teams = len(h.teams), append(h.teams, &team{})
		}
		p.team, h.teams[at].players = h.teams[at], append(h.teams[at].players, p)
	}
}

// warmUp starts the processes, side by side since nothing is timed yet.
func (h *heat) warmUp(ctx context.Context) error {
	h.formTeams()
	// At random, or a cost that recurs after so many calls would be miscounted alike in every build.
	length, age, first := h.random.Float64(), 1+h.random.Float64(), h.random.Int64N(math.MaxInt32)
	warmed := make([]worker.Stretch, len(h.players))
	// Each starts from a copy, as the control and the baseline are one leaf.
	copies := map[*team]*leaf{}
	for _, t := range h.teams {
		copies[t] = new(*t.players[0].leaf)
	}
	err := inParallel(shuffled(h.teams, h.random), func(t *team) (err error) {
		if t.process, err = h.open(ctx, copies[t], t.players[0].layout, arrival{patience: h.table.patience()}); err != nil {
			return err
		}
		for _, p := range t.players {
			order := worker.Order{Ops: p.warmUp(h.effort, length), Variant: p.variant.Impl, First: first, Window: int64(p.inputs)}
			if p.allocates() {
				order.Age = age
			}
			if t.running = p.name; order.Ops > 0 {
				if warmed[slices.Index(h.players, p)], err = t.time(order); err != nil {
					return err
				}
			}
		}
		return nil
	})
	for i, p := range h.players {
		p.startup, p.moves = copies[p.team].startup, p.moves || copies[p.team].moves
		if warmed[i].Ops > 0 {
			p.Heap = warmed[i].Heap
		}
	}
	return err
}

// warmUp returns the untimed operations that start a process: from a tenth to a
// half of the effort, as length goes from 0 to 1.
func (l *leaf) warmUp(effort time.Duration, length float64) int64 {
	if l.opTime() >= float64(slowOp) {
		return 0
	}
	return cmp.Or(l.fixedOps, int64(math.Ceil(float64(effort)*(0.1+0.4*length)/l.opTime())))
}

// shareCore has all the players run at once, and the kernel give the turns.
func (h *heat) shareCore() error {
	defer beatTime(h.core)()
	rounds := slices.MaxFunc(h.players, func(a, b *player) int { return a.turns - b.turns }).turns
	for round, places := range balancedOrder(len(h.players), rounds, h.random) {
		age := h.phase()
		var ready []*player
		for _, i := range places {
			p := h.players[i]
			p.turns = int(min(int64(rounds), p.ops))
			if round >= p.turns {
				continue
			}
			order := p.order(p.leaf, round)
			if order.Verb, order.Wait = worker.Time, true; p.allocates() {
				order.Age = age
			}
			p.team.send(order)
			ready = append(ready, p)
		}
		if err := startTogether(ready); err != nil {
			return err
		}
	}
	return nil
}

// startTogether waits until every player has finished its set-up, lets them all go,
// and collects their stretches.
func startTogether(players []*player) error {
	for len(players) > 0 {
		var ready []*player
		for _, p := range players {
			reply, err := p.team.expect()
			switch {
			case err != nil:
				return err
			case reply.Kind == worker.Ready:
				ready = append(ready, p)
			default:
				if reply.Waits() {
					p.blocked++
				}
				// The others had the core for the rest. If it waited too, the table's review starts it again.
				reply.Stolen = reply.Wall - reply.Busy
				p.timed = append(p.timed, reply.Stretch)
			}
		}
		for _, p := range ready {
			p.team.send(worker.Order{Verb: worker.Proceed})
		}
		players = ready
	}
	return nil
}

// phase returns a random part of a collector's cycle, which is never zero.
func (h *heat) phase() float64 { return 1 - h.random.Float64() }

// takeTurns has the players run one at a time, in rounds, so that whatever drifts
// on the machine meets them all.
func (h *heat) takeTurns() error {
	rounds := slices.MaxFunc(h.players, func(a, b *player) int { return a.turns - b.turns }).turns
	stagger := h.random.IntN(rounds)
	for round, places := range balancedOrder(len(h.players), rounds, h.random) {
		age := h.phase()
		for _, i := range places {
			p := h.players[i]
			// A player with fewer turns than there are rounds sits some out.
			turn := (round*p.turns + stagger) / rounds
			if turn == ((round+1)*p.turns+stagger)/rounds {
				continue
			}
			// Each is at another place in the inputs, so that none finds the caches and the
			// branch predictor primed by one that has just run the same.
			stretch, err := p.play(p.order(p.leaf, (turn+i*p.turns/len(h.players))%p.turns), age)
			if err != nil {
				return err
			}
			p.timed = append(p.timed, stretch)
		}
	}
	return nil
}

func (p *player) play(o worker.Order, age float64) (worker.Stretch, error) {
	if p.recalled && p.allocates() { // package testing starts each call on a clean heap
		o.Age, o.LeadIn = age, 0
	}
	p.team.running = p.name
	return p.team.time(o)
}

// runSolo gives each player the core to itself for one long stretch, as the referee.
func (h *heat) runSolo() error {
	age := h.phase()
	for _, i := range h.random.Perm(len(h.table.leaves)) {
		p := h.players[i]
		if !h.table.needsReferee(i) {
			continue
		}
		if p.solo = p.timed; p.soloOps == 0 {
			continue
		}
		q := p.quota
		if q.ops, q.turns, q.leadIn = p.soloOps, 1, 0; p.fixedOps == 0 && p.perCall < shortTurn {
			q.leadIn = int64(float64(longTurn/4) / p.opTime())
		}
		stretch, err := p.play(q.order(p.leaf, 0), age)
		if err != nil {
			return err
		}
		p.solo = []worker.Stretch{stretch}
	}
	return nil
}

// finish lets the benchmarks end, which is when many of them check their results.
func (h *heat) finish() error {
	return inParallel(h.teams, func(t *team) error {
		if _, _, err := t.leave(); err != nil {
			return err
		}
		if err := t.finish(); err != nil || t.exchange == nil {
			return err
		}
		a, err := t.exchange.read(t.site)
		if l := t.players[0].leaf; err == nil && t.players[0].series != h.table.Control {
			result := a.results[l.table.Table]
			l.unseeded = l.unseeded || result != nil && result.InputsHash != 0 && l.inputs == l.table.Inputs && result.InputsHash != l.table.InputsHash
		}
		return err
	})
}

// keep adds the player's samples to its series.
func (p *player) keep() {
	sample := record.Sample{Slices: slicesOf(p.timed), Values: map[record.Unit]float64{record.Bytes: p.bytes, record.Allocs: p.allocs}}
	total := sum(p.timed)
	if p.learn(total, 1/float64(min(4, len(p.series.Builds)+1))); !p.served {
		sample.Values[record.Bytes], sample.Values[record.Allocs] = p.bytes, p.allocs
	}
	maps.Copy(sample.Values, p.reported)
	if own := sample.Values[record.Time]; own > 0 {
		// One that ignores b.N has been asked for a billion operations.
		ops := max(1, min(float64(total.Ops), math.Floor(float64(time.Hour)/own)))
		sample.Slices = record.Slices{Ops: []int64{int64(ops)}, NS: []int64{int64(min(math.Round(own*ops), record.MaxCount))}}
	}
	// JSON has no place for a metric that is not finite.
	maps.DeleteFunc(sample.Values, func(unit record.Unit, v float64) bool {
		return unit == record.Time || math.IsNaN(v) || math.IsInf(v, 0)
	})
	if p.solo != nil {
		p.series.Solo = append(p.series.Solo, slicesOf(p.solo))
	}
	if p.series.Builds = append(p.series.Builds, sample); p.allocates() {
		p.series.Cycle = float64(p.Cycle)
	}
}

func slicesOf(stretches []worker.Stretch) (s record.Slices) {
	for _, stretch := range stretches {
		s.Ops, s.NS, s.Stolen = append(s.Ops, stretch.Ops), append(s.NS, int64(stretch.Wall)), append(s.Stolen, int64(stretch.Stolen))
	}
	return s
}

// sum returns one stretch for all, with the heap of the last.
func sum(stretches []worker.Stretch) (total worker.Stretch) {
	for _, s := range stretches {
		total.Ops, total.Wall, total.Stolen = total.Ops+s.Ops, total.Wall+s.Wall, total.Stolen+s.Stolen
		total.Bytes, total.Allocs, total.Heap = total.Bytes+s.Bytes, total.Allocs+s.Allocs, s.Heap
	}
	return total
}

func shuffled[T any](items []T, random *rand.Rand) []T {
	items = slices.Clone(items)
	random.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	return items
}
