package run

import (
	"context"
	"errors"
	"math"
	"slices"
	"syscall"

	"example.com/hotpath/bench/internal/harness/worker"
	"example.com/hotpath/bench/internal/machine/canary"
	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/record/naming"
	"example.com/hotpath/bench/internal/stats"
)

// chooseMethod gives a table the method for what is now known of it. A table has one
// method, so a change starts it again. It never goes back to a more precise one.
func (b *builder) chooseMethod(t *table) (changed bool) {
	method, why := soundMethod(t, b.config.MaxMemory)
	if method == t.Method || method == record.Turns && t.Method != "" {
		return false
	}
	t.Method, t.Why = method, why
	if method == record.Launched {
		t.apart = why
	}
	for _, c := range t.contenders {
		c.cost.ns = max(c.cost.ns, c.surveyed.ns) // the CPU clock may have missed most of it
	}
	t.restart()
	return true
}

// review starts a table again if a round shows that the survey misjudged a benchmark.
func (b *builder) review(ctx context.Context, t *table, entries []*entry) error {
	if b.chooseMethod(t) {
		return nil
	}
	for _, e := range entries {
		if e.contender != t.control && differs(e.batch, e.benchmark.batch) {
			if err := b.tryAlone(ctx, t, e.contender); err != nil {
				return err
			}
		}
	}
	return nil
}

// differs reports whether two batches of a benchmark can hardly have done the same work.
func differs(a, b worker.Batch) bool {
	apart := func(x, y, slack float64) bool { return max(x, y) > 3*min(x, y)+slack }
	return apart(perOp(a), perOp(b), 0) || apart(float64(a.Allocs)/float64(a.Ops), float64(b.Allocs)/float64(b.Ops), 1)
}

// tryAlone finds out whether a benchmark behaves alone as it did after its siblings. If
// it does not, it needs what they leave, and the table starts again with them run first.
func (b *builder) tryAlone(ctx context.Context, t *table, c *contender) error {
	if !c.afterSiblings || c.triedAlone {
		return nil
	}
	c.triedAlone = true
	for range 3 { // on a busy machine any code can look so, once
		e := t.entry(c, 0, worker.Order{Verb: worker.Run, Prefault: true, Ops: c.batch.Ops})
		e.key.procs = c.procs
		err := b.runOnce(ctx, e)
		failure, failed := errors.AsType[*failureError](err)
		switch {
		case failed && failure.cause == record.CauseOverBudget:
			return nil
		case failed:
			b.warnOfRetry(failure, "without its siblings")
		case err != nil || !differs(e.batch, c.batch):
			return err
		default:
			continue
		}
		break
	}
	c.needsSiblings = true
	c.cost.learn(c.batch, 1)
	t.restart()
	return nil
}

func (b *builder) warnOfRetry(e *failureError, how string) {
	b.notes.warnOfError(naming.Short(e.name)+" gave no result "+how, e, "if that is no reason for it to fail, it fails at random: run it often with go test")
}

// recover deals with an error in a round. Every benchmark worked in the survey, so a failure
// may be our doing: the table is then measured in a way that is nearer to the survey's.
func (b *builder) recover(ctx context.Context, t *table, err error) error {
	if errors.Is(err, syscall.EMFILE) && t.apart == "" {
		t.apart = "there are too few file handles for a process each: see ulimit -n"
		return nil
	}
	failure, ok := errors.AsType[*failureError](err)
	if !ok {
		return err
	}
	t.checked = 0
	late := !b.schedule.clock.hasTimeFor(0)
	if late && failure.waited < glaring*t.buildTime(max(t.length, goTestLength)) {
		t.done = true
		return nil
	}
	culprit := find(t.contenders, func(c *contender) bool { return c.pkg == failure.pkg && c.name == failure.name })
	if culprit == nil { // its parent failed, or its process
		culprit = find(t.contenders, func(c *contender) bool { return c.pkg == failure.pkg && c.function == failure.function })
	}
	neededSiblings := culprit.needsSiblings
	if err := b.tryAlone(ctx, t, culprit); err != nil || culprit.needsSiblings != neededSiblings {
		return err
	}
	switch {
	case !late && t.builds() == 0 && t.apart == "" && len(t.contenders) > 1: // perhaps it holds a port or a lock
		b.warnOfRetry(failure, "beside its rivals")
		t.apart = "the benchmarks cannot run side by side"
	case !late && t.builds() == 0 && culprit.procs == 0 && t.procs < culprit.procsOfSurvey: // perhaps it needs several cores
		t.procs = culprit.procsOfSurvey
		t.restart()
	default:
		if failure.cause == record.CauseOverBudget {
			failure.cause, failure.what = record.CauseHung, "hangs: it was stopped after many times as long as it took before"
		}
		failure.name, failure.procs = culprit.name, culprit.procs
		b.drop(t, culprit, failure)
	}
	return nil
}

// drop takes a contender that has failed out of its table. The others keep their samples.
func (b *builder) drop(t *table, c *contender, failure *failureError) {
	b.notes.leaveOut(t.comparison.Name, failure)
	t.Declined = append(t.Declined, record.Declined{Impl: c.series.Impl, Reason: failure.what})
	if c == t.contenders[0] || len(t.contenders) == 2 {
		t.control = nil
	}
	t.contenders = slices.DeleteFunc(t.contenders, func(other *contender) bool { return other == c })
	if len(t.contenders) < min(2, len(b.notes.sides)) {
		t.contenders, t.done = nil, true
	}
}

// checkLength runs one round of long batches, as near to go test's second as time allows. If
// a benchmark costs more or less there than in every build, its cost depends on the count:
// it warms a cache, grows a structure, or has a rare cost. The table then starts again with long batches.
func (b *builder) checkLength(ctx context.Context, p *pool, t *table) error {
	length := b.schedule.checkLength(t)
	if length == 0 {
		return nil
	}
	t.checked = length
	entries, err := b.runRound(ctx, p, t, t.contenders, length)
	if err != nil || b.chooseMethod(t) || !slices.ContainsFunc(entries, (*entry).contradictsBuilds) {
		return err
	}
	// As go test does, raise the counts until the batches fill their length.
	const mostTries = 6
	isShort := func(e *entry) bool { return float64(e.batch.Ops)*e.cost.opTime() < 0.7*float64(length) }
	for try := 1; err == nil; try++ {
		for _, e := range entries {
			e.cost.learn(e.batch, 1)
			e.cost.least, e.cost.whole = max(e.cost.least, length), !e.cost.usesN
		}
		t.restart()
		if try == mostTries || !slices.ContainsFunc(entries, isShort) {
			break
		}
		entries, err = b.runRound(ctx, p, t, t.contenders, length)
	}
	return err
}

// contradictsBuilds reports whether an entry's time, or its bytes, lie well outside those of all the builds.
func (e *entry) contradictsBuilds() bool {
	const strayBytes = 8
	margin := 1.15
	series := e.record()
	if bytes, own := series.Values(record.Bytes), e.values()[record.Bytes]; own > margin*slices.Max(bytes)+strayBytes || margin*own+strayBytes < slices.Min(bytes) {
		return true
	}
	// A neighbour may have doubled a time, or have done nothing to it.
	if len(e.readings) == 0 {
		margin *= 2
	}
	above, below := e.metrics[record.Time] == 0, e.metrics[record.Time] == 0
	for _, loss := range []float64{0, 0.5} {
		own := perOp(e.batch) * (1 - loss*canary.DisturbedShare(e.readings))
		for _, build := range series.Builds {
			theirs := build.NsPerOp() * (1 - loss*build.Disturbed)
			above, below = above && own > margin*theirs, below && margin*own < theirs
		}
	}
	return above || below
}

// checkpoint closes a table that has had its builds, or that has settled at a point where that was planned.
func (b *builder) checkpoint(t *table) {
	builds := t.builds()
	if t.Rule == nil {
		t.done = t.done || builds == b.config.Builds
		return
	}
	if !slices.ContainsFunc(t.Rule.Looks, func(l record.Look) bool { return l.Builds == builds }) {
		return
	}
	t.Rule.Settled = true // to give this checkpoint its share of the risk
	samples := t.record()
	// Sides share most of their code. Variants may share none, and a neighbour could be all of their difference.
	settled := stats.Settled(&t.comparison.Comparison, samples) && (len(b.notes.sides) > 1 || !stats.RarelyQuiet(samples))
	if b.config.Gate != nil {
		// A small slowdown needs more layouts behind it before it may fail a change.
		enough := settled || builds >= stats.WantedBuilds || !t.isSuspect()
		decided, failed := b.atGate(samples)
		if settled = enough && decided; settled && failed {
			b.schedule.gateFailed()
		}
	}
	t.Rule.Settled, t.needsQuiet = settled, !settled && stats.NeedsQuiet(samples)
	t.done = t.done || settled || builds == t.Rule.Looks[len(t.Rule.Looks)-1].Builds
}

// atGate reports whether the gate, if there is one, has its answer for a table, and whether that fails it.
func (b *builder) atGate(samples *record.Table) (decided, failed bool) {
	if b.config.Gate == nil {
		return true, false
	}
	return stats.GateDecided(b.config.Gate, samples, b.schedule.tables*max(1, b.config.Shard.Count))
}

// conclude accounts for a table that has ended without samples, and says why it has.
func (b *builder) conclude(t *table, why record.Unmeasured) {
	if t.builds() > 0 || len(t.contenders) == 0 {
		return
	}
	if len(b.notes.sides) == 1 || math.Abs(math.Log(t.slowdown())) < math.Log(glaring) {
		why.Comparison, why.Workload, why.Procs = t.comparison.Name, t.Workload, t.Procs
		b.notes.run.Unmeasured = append(b.notes.run.Unmeasured, why)
		return
	}
	// One batch of each is evidence enough, and no budget may hide it from a gate.
	t.Method, t.Why, t.Rule, t.control = record.Launched, "there was no time for a whole build", nil, nil
	for _, c := range t.contenders {
		c.building = []*entry{{contender: c, batch: c.latest, metrics: c.metrics}}
		c.endBuild()
	}
}
