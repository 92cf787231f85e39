package run

import (
	"time"

	"example.com/hotpath/bench/internal/stats"
	"example.com/hotpath/bench/internal/toolchain/proc"
)

// Without a budget, a run stops adding builds at these times. Many tables share
// little more than a minute, since most of them settle early.
const (
	tableAim   = 26 * time.Second
	runAim     = 60 * time.Second
	aimByTable = 1250 * time.Millisecond
	fullFactor = 3 // for --full, whose calls are slow
)

// The most that a step may take of what is left of a budget.
const (
	compileShare = 0.25 // the first compile cannot be cut short, so the rest of it is extra
	surveyShare  = 0.35
	// A benchmark that hangs in the survey must leave time for the others.
	patienceShare = 0.4
)

// A clock keeps a run's limits. Its times are readings of proc.Awake.
type clock struct {
	timeout  time.Duration // for one reply of a benchmark; zero for none
	started  time.Duration // once all was compiled
	deadline time.Duration // zero without a budget
	survey   time.Duration // when a budget's survey should end
}

func startClock(c *Config) clock {
	k := clock{timeout: c.Timeout, started: proc.Awake()}
	if c.Budget > 0 {
		left := c.Budget - min(time.Since(c.Started), scale(c.Budget, compileShare))
		k.deadline, k.survey = k.started+left, k.started+scale(left, surveyShare)
	}
	return k
}

func (k *clock) hasBudget() bool { return k.deadline > 0 }

// left returns what is left of the budget, if there is one.
func (k *clock) left() time.Duration { return max(1, k.deadline-proc.Awake()) }

// hasTimeFor reports whether a step of this length fits the budget.
func (k *clock) hasTimeFor(step time.Duration) bool { return !k.hasBudget() || step <= k.left() }

// limit returns how long to wait for a reply, and whether the budget decides that.
func (k *clock) limit(patience time.Duration) (limit time.Duration, byBudget bool) {
	if k.hasBudget() {
		limit = k.left()
	}
	if patience > 0 && (limit == 0 || patience < limit) {
		limit = patience
	}
	if limit == 0 || k.timeout > 0 && k.timeout <= limit {
		return k.timeout, false
	}
	return limit, true
}

func (k *clock) surveyPatience() time.Duration {
	if !k.hasBudget() {
		return 0
	}
	return scale(k.left(), patienceShare)
}

// surveyEnds returns a test of whether one of so many parts of what is left of the
// survey's time has passed. It is nil if there is no limit.
func (k *clock) surveyEnds(parts int) func() bool {
	if !k.hasBudget() {
		return nil
	}
	now := proc.Awake()
	end := now + (k.survey-now)/time.Duration(parts)
	return func() bool { return proc.Awake() > end }
}

// aim returns how long a run of these tables should take, from its start.
func (r *runner) aim(tables int) time.Duration {
	if r.hasBudget() {
		return r.deadline - r.started
	}
	aim := min(tableAim*time.Duration(tables), runAim+aimByTable*time.Duration(tables))
	if r.Full {
		aim *= fullFactor
	}
	// Asking for more builds must add evidence, and not spread the same time thinner.
	return scale(aim, max(1, float64(r.Builds)/(2*stats.WantedBuilds)))
}

func scale(d time.Duration, factor float64) time.Duration { return time.Duration(float64(d) * factor) }
