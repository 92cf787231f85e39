package run

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"example.com/hotpath/bench/internal/harness/worker"
	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/stats"
	"example.com/hotpath/bench/internal/toolchain/proc"
)

// A course is how far a table has come.
type course struct {
	pinned bool
	done   bool
	most   int           // builds that the budget allows it, if that is fewer than the others get
	effort time.Duration // of its latest build
	spent  time.Duration // on it so far
	// reviewed says that its method was chosen again, by the costs in its first build.
	reviewed bool
	// overhead is what its last build took beyond what the effort accounts for.
	overhead time.Duration
	// contradicted is what it had measured before solo runs made it start again.
	contradicted *record.Table
}

// checkedBuilds is how many builds of every table have a control and solo runs.
// They would show a gross fault. Only a close call needs more, where a slight one could decide it.
const checkedBuilds = 4

// hasControl reports whether the next build has a control. The later builds are
// better spent on the variants.
func (t *table) hasControl() bool {
	return t.Control != nil && len(t.Control.Builds) == t.builds() && (t.builds() < checkedBuilds || t.builds() < stats.FirstLook && t.isClose())
}

// needsReferee reports whether a series runs solo in the next build.
func (t *table) needsReferee(series int) bool {
	if t.Method != record.Shared && t.Method != record.Turns || len(t.Series[series].Solo) < t.builds() {
		return false
	}
	return t.builds() < checkedBuilds || t.isClose() && t.nearBaseline(t.leaves[series])
}

// isClose reports whether a rival has so far been close to the baseline.
func (t *table) isClose() bool { return slices.ContainsFunc(t.leaves[1:], t.nearBaseline) }

func (t *table) nearBaseline(l *leaf) bool {
	const closeCall = 0.2
	return math.Abs(math.Log(l.ns/t.leaves[0].ns)) < closeCall
}

// patience returns how long a process of the first build may take to start.
// Benchmarks that cannot run side by side may wait for each other for ever.
func (t *table) patience() time.Duration {
	if t.builds() > 0 || t.Method == record.Launched {
		return 0
	}
	return 10*time.Second + 20*slices.MaxFunc(t.leaves, func(a, b *leaf) int { return int(a.startup - b.startup) }).startup
}

// work returns the part of a build's time that grows with the effort.
func (t *table) work(effort time.Duration) (total time.Duration) {
	const untimed = 1.5 // warm-ups, lead-ins and solo runs
	for i, l := range t.leaves {
		own := max(effort, l.shortestBuild(), time.Duration(float64(min(l.inputs, fewestInputs))*l.opTime()))
		if i == 0 {
			own = max(own, baselineEffort(effort, len(t.leaves)))
		}
		if total += own; i == 0 && t.hasControl() {
			total += own
		}
	}
	return scale(total, untimed)
}

// buildTime predicts the time of the table's next build.
func (t *table) buildTime(effort time.Duration) time.Duration {
	if t.spent > 0 {
		return t.overhead + t.work(effort)
	}
	const launch = 5 * time.Millisecond
	total := t.work(effort)
	for _, l := range t.leaves {
		total += launch + l.startup + 3*l.perCall
	}
	return total
}

// begin readies a table for its first build, by the present method.
func (r *runner) begin(t *table) {
	for i, s := range t.Series {
		t.Series[i] = record.Series{Impl: s.Impl, SameAs: s.SameAs}
	}
	if t.Control, t.Rule = nil, nil; len(t.Series) > 1 {
		t.Control = &record.Series{Impl: t.Series[0].Impl}
	}
	if r.Builds == 0 {
		t.Rule = &record.Rule{Looks: stats.Looks}
	}
}

// advance gives a table one more build, and decides whether it needs another.
func (r *runner) advance(ctx context.Context, t *table, layout int) error {
	for _, l := range t.leaves {
		if l.untried {
			if err := r.tryAlone(ctx, l); err != nil {
				return err
			}
		}
	}
	started, work, planned := proc.Awake(), t.work(t.effort), t.opTimes()
	err := r.measureBuild(ctx, t, layout)
	took := proc.Awake() - started
	t.spent, t.overhead = t.spent+took, (t.overhead+took-work)/time.Duration(min(2, t.builds()+1))

	lapse, isLapse := errors.AsType[*lapseError](err)
	switch {
	case err == nil && !r.review(t, planned):
		r.look(t)
		return nil
	case err == nil: // the build is made again
	case !isLapse:
		return err
	case lapse.cause == record.CauseOverBudget && r.hasBudget() && !r.hasTimeFor(2*time.Millisecond):
		t.done = true
		return nil
	case t.builds() == 0 && t.Method != record.Launched && len(t.leaves) > 1:
		// It worked alone in the survey. Perhaps it holds a port or a lock.
		r.warnOfRetry(lapse, "beside its rivals")
		t.Method, t.Why = record.Launched, "the benchmarks cannot run side by side"
	default:
		r.drop(t, lapse)
	}
	if t.done {
		return nil
	}
	return r.advance(ctx, t, layout)
}

// review chooses a table's method again after its first build, whose costs are far
// better than the survey's, or if it turns out to wait while sharing a core. It
// reports whether the table must start afresh.
func (r *runner) review(t *table, planned []float64) (afresh bool) {
	first := t.Method
	if due := !t.reviewed && first == record.Turns || first == record.Shared && (!t.reviewed || slices.ContainsFunc(t.leaves, (*leaf).naps)); !due {
		return false
	}
	misplanned := !t.reviewed && t.fellShort(planned) && r.hasTimeFor(2*t.buildTime(t.effort))
	t.reviewed = true
	r.chooseMethod(t)
	if afresh = t.Method != first || misplanned; afresh {
		r.begin(t)
	}
	return afresh
}

func (t *table) opTimes() []float64 {
	times := make([]float64, len(t.leaves))
	for i, l := range t.leaves {
		times[i] = l.opTime()
	}
	return times
}

// fellShort reports whether a leaf that allocates took under half the time planned for
// an operation. The survey met its heap young, and so the build had turns too short to
// warm it, or ended before its first collection.
func (t *table) fellShort(planned []float64) bool {
	for i, l := range t.leaves {
		if l.allocates() && l.opTime() < planned[i]/2 {
			return true
		}
	}
	return false
}

// drop takes a leaf that has failed out of its table. The others keep their samples.
func (r *runner) drop(t *table, lapse *lapseError) {
	at := slices.IndexFunc(t.leaves, func(l *leaf) bool { return l.site == lapse.site && l.name == lapse.name })
	if at < 0 { // its parent failed, or its process
		at = slices.IndexFunc(t.leaves, func(l *leaf) bool { return l.site == lapse.site })
	}
	lapse.name = t.leaves[at].name
	r.note(t.comparison.Name, lapse)
	t.Declined = append(t.Declined, record.Declined{Impl: t.Series[at].Impl, Reason: lapse.what})
	t.leaves, t.Series, t.contradicted = slices.Delete(t.leaves, at, at+1), slices.Delete(t.Series, at, at+1), nil
	if at == 0 || len(t.leaves) < 2 {
		t.Control = nil
	}
	if len(t.leaves) < min(2, len(r.sides)) {
		t.Series, t.leaves, t.done = nil, nil, true
	}
}

// look examines a table's results, if it is at a point where that was planned.
func (r *runner) look(t *table) {
	builds := t.builds()
	planned := slices.ContainsFunc(stats.Looks, func(l record.Look) bool { return l.Builds == builds })
	if (planned || builds == r.Builds) && builds >= stats.FirstLook && stats.Contradicted(&t.Table) {
		// Afresh, since solo runs that were picked for being far off are no fair sample.
		t.contradicted = new(t.Table)
		t.Series = slices.Clone(t.Series)
		t.Method, t.Why = record.Solo, "solo runs contradicted a sharper method"
		r.begin(t)
		return
	}
	switch {
	case builds == r.Builds || builds == t.most:
		t.done = true
	case t.Rule != nil && planned:
		t.Rule.Settled = true
		tables := len(r.tables()) * max(1, r.Shard.Count)
		t.Rule.Settled = stats.Settled(&t.comparison.Comparison, &t.Table) && stats.GateDecided(r.Gate, &t.Table, tables)
		t.done = t.Rule.Settled || builds == stats.Looks[len(stats.Looks)-1].Builds
	}
}

// conclude gives a table that has ended the best samples that it has.
func (r *runner) conclude(t *table) {
	if t.contradicted != nil && t.builds() < stats.FirstLook {
		t.Table = *t.contradicted // of which the report says so
	}
	if t.builds() > 0 || len(t.leaves) == 0 {
		return
	}
	byCost := slices.SortedFunc(slices.Values(t.leaves), func(a, b *leaf) int { return cmp.Compare(a.ns, b.ns) })
	if len(r.sides) == 1 || byCost[len(byCost)-1].ns < glaring*byCost[0].ns {
		r.leaveOut(record.Unmeasured{Comparison: t.comparison.Name, Workload: t.Workload, Procs: t.Procs, Cause: record.CauseOverBudget, Detail: noTimeLeft})
		return
	}
	// The survey's one stretch of each is evidence enough, and no budget may hide it from a gate.
	t.Method, t.Why, t.Rule, t.Control = record.Launched, "the budget left no time for more than the survey", nil, nil
	for i, l := range t.leaves {
		(&player{leaf: l, series: &t.Series[i], timed: []worker.Stretch{l.last}, reported: l.metrics}).keep()
	}
}
