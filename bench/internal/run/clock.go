package run

import "time"

// The most that a step may take of what is left of a budget.
const (
	compileShare = 0.25 // the first compile cannot be cut short, so the rest of it is extra
	surveyShare  = 0.35
	// A benchmark that hangs in the survey must leave time for the others.
	patienceShare = 0.4
)

// A clock keeps a run's limits.
type clock struct {
	now      func() time.Duration
	timeout  time.Duration // for one reply of a benchmark; zero for none
	invoked  time.Duration // when the command started
	started  time.Duration // once all was compiled
	deadline time.Duration // zero without a budget
}

// start starts a budget, of which compiling has taken some.
func (c *clock) start(budget, compiling time.Duration) {
	c.started = c.now()
	c.invoked = c.started - compiling
	if budget > 0 {
		c.deadline = c.started + budget - min(compiling, scale(budget, compileShare))
	}
}

func (c *clock) hasBudget() bool { return c.deadline > 0 }

// left returns what is left of the budget, if there is one.
func (c *clock) left() time.Duration { return c.deadline - c.now() }

// hasTimeFor reports whether a step of this length fits the budget.
func (c *clock) hasTimeFor(step time.Duration) bool { return !c.hasBudget() || step <= c.left() }

// surveyPatience returns how long the survey waits for a reply: zero for as long as the timeout.
func (c *clock) surveyPatience() time.Duration {
	if !c.hasBudget() {
		return 0
	}
	return max(1, scale(c.left(), patienceShare))
}

// surveyEnds returns a test of whether one of so many parts of what is left of the survey's time has passed.
func (c *clock) surveyEnds(parts int) func() bool {
	now := c.now()
	end := now + (c.started+scale(c.deadline-c.started, surveyShare)-now)/time.Duration(parts)
	return func() bool { return c.hasBudget() && c.now() > end }
}

// patienceFor returns how long a step may take before it counts as hung.
func patienceFor(predicted time.Duration) time.Duration { return 10*time.Second + 50*predicted }

func scale(d time.Duration, factor float64) time.Duration { return time.Duration(float64(d) * factor) }
