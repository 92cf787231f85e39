package run

import (
	"cmp"
	"math"
	"slices"
	"time"

	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/stats"
)

// Without a budget, a run stops adding builds at these times. Many tables share
// little more than a minute, since most of them settle early.
const (
	tableAim   = 26 * time.Second
	runAim     = 60 * time.Second
	aimByTable = 1250 * time.Millisecond
	fullFactor = 3 // for --full, whose calls are slow
	// A gate that is still undecided goes on until this, counted from the start of the
	// command. So does a table that waits for an undisturbed core.
	lastAim = 115 * time.Second
)

// For how long each contender is timed in one build.
const (
	leastLength = 3 * time.Millisecond
	usualLength = 40 * time.Millisecond // enough for most differences
	mostRounds  = 4                     // of that length, for a close call: they spread the cost of linking
)

// The shares of a run's time that may go to other things than builds.
const (
	checkShare   = 0.12
	memoryShare  = 0.1
	profileShare = 0.25
)

// A schedule shares out a run's time among the tables that are still open.
type schedule struct {
	config *Config
	clock  *clock
	tables int // in the whole run
	open   []*table

	aim, end  time.Duration // how long the builds should take, and until when
	profiling time.Duration // predicted
	pass      int           // over the tables, from 1
	link      time.Duration // what a pass's linking takes
	onMemory  time.Duration // spent so far
	failed    bool          // the gate has
}

func newSchedule(c *Config, k *clock, open []*table, tables int, profiling time.Duration) *schedule {
	s := &schedule{config: c, clock: k, tables: tables, open: slices.Clone(open), profiling: profiling}
	s.end = k.deadline
	if k.hasBudget() {
		profiling *= 2 // the profiles would be dropped if they were late
	} else {
		aim := min(tableAim*time.Duration(tables), runAim+aimByTable*time.Duration(tables))
		if c.Full {
			aim *= fullFactor
		}
		// Asking for more builds must add evidence, and not spread the same time thinner.
		s.end = k.started + scale(aim, max(1, float64(c.Builds)/(2*stats.WantedBuilds)))
		if c.Gate != nil && c.Builds == 0 {
			s.end = max(s.end, k.invoked+lastAim)
		}
	}
	if c.Full && k.hasBudget() {
		profiling += s.left() / 10 // to narrow the crossovers
	}
	s.end -= reportTime(tables) + min(profiling, scale(s.left(), profileShare))
	s.aim = s.left()

	for _, t := range open {
		for _, c := range t.contenders {
			t.overhead = max(t.overhead, c.setUp) // they set up side by side
		}
		if c.Builds == 0 {
			t.Rule = &record.Rule{Looks: stats.Looks}
		}
	}
	for _, t := range open {
		if len(t.contenders) > 1 && (c.Gate == nil || 2*stats.WantedBuilds*passTime(open, leastLength) < s.aim) {
			t.addControl()
		}
	}
	return s
}

// reportTime predicts how long it takes to write the report.
func reportTime(tables int) time.Duration {
	return 400*time.Millisecond + 3*time.Millisecond*time.Duration(tables)
}

func (s *schedule) left() time.Duration { return s.end - s.clock.now() }

// gateFailed leaves a gate without a budget half as long again, to find what else has regressed.
func (s *schedule) gateFailed() {
	const least = 10 * time.Second
	if now := s.clock.now(); !s.clock.hasBudget() {
		s.end, s.failed = min(s.end, now+max(least, (now-s.clock.started)/2)), true
	}
}

// quietEnd returns until when a table may go on, past the run's aim, to outlast a neighbour.
func (s *schedule) quietEnd() time.Duration {
	return s.clock.invoked + lastAim - s.profiling - reportTime(s.tables)
}

func (s *schedule) awaitsQuiet(t *table) bool {
	return t.needsQuiet && !s.clock.hasBudget() && s.config.Gate == nil && s.clock.now()+t.buildTime(t.length) <= s.quietEnd()
}

// layout returns that of the present pass. A table that started again under --builds sees the same layouts.
func (s *schedule) layout() int { return (s.pass - 1) % cmp.Or(s.config.Builds, math.MaxInt) }

// partnerLayout returns that of the pass's controls: layouts 0 and 1 swap, as do 2 and 3.
func (s *schedule) partnerLayout() int {
	return (s.layout() ^ 1) % cmp.Or(s.config.Builds, math.MaxInt)
}

// rounds returns into how many a build is split. Processes differ, so more of them
// tell more than long batches, unless starting them takes most of the time.
func (t *table) rounds(length time.Duration) int {
	batch := max(usualLength, t.overhead)
	for _, c := range t.contenders {
		batch = max(batch, c.cost.timed(usualLength), 2*c.cost.perCall)
	}
	return min(mostRounds, max(1, int(length/batch)))
}

// buildTime predicts the time of a table's next build.
func (t *table) buildTime(length time.Duration) time.Duration {
	rounds := t.rounds(length)
	round := t.overhead
	for _, c := range t.inNextBuild() {
		timed, warmUp := c.cost.batch(length / time.Duration(rounds))
		round += warmUp + timed + c.cost.perCall + min(warmUp, c.cost.perCall)
	}
	return time.Duration(rounds) * round
}

func passTime(tables []*table, length time.Duration) (total time.Duration) {
	for _, t := range tables {
		total += t.buildTime(length)
	}
	return total
}

// lacksBuilds reports whether a table is yet to get the builds that only a budget, or a failed gate, may deny it.
func (s *schedule) lacksBuilds(t *table) bool {
	return s.config.Builds > 0 || t.builds() < stats.FirstLook && !s.failed
}

// hasRoomFor reports whether a table's next build fits. One that it lacks may take the time
// kept for the profiles, unless a slowdown is waiting to be explained.
func (s *schedule) hasRoomFor(t *table) bool {
	build := t.buildTime(t.length)
	switch {
	case build <= s.left() || s.awaitsQuiet(t):
		return true
	case s.clock.hasBudget() && s.config.Gate != nil && !s.config.NoProfile && t.builds() > 0:
		return false
	}
	return s.lacksBuilds(t) && s.clock.hasTimeFor(build+reportTime(s.tables))
}

// isSuspect reports whether a table's last contender has so far been the slower.
func (t *table) isSuspect() bool { return t.slowdown() > 1+2*stats.Margin }

// isClose reports whether a rival has so far been so near the baseline that it needs long builds.
func (t *table) isClose() bool {
	const near = 0.1
	return slices.ContainsFunc(t.contenders[1:], func(c *contender) bool { return math.Abs(math.Log(c.cost.ns/t.contenders[0].cost.ns)) < near })
}

// nextPass returns the tables that get a build in the next layout, each with its length. There are none at the end.
func (s *schedule) nextPass() []*table {
	s.pass++
	hasLimit := !s.clock.hasBudget() && !s.config.Full && s.config.Gate == nil
	for _, t := range s.open {
		t.done = t.done || !s.hasRoomFor(t) || hasLimit && !s.lacksBuilds(t) && !s.awaitsQuiet(t) && s.timeOn(t) > tableAim
	}
	s.open = slices.DeleteFunc(s.open, func(t *table) bool { return t.done })
	due := s.due()
	usual, long := s.lengths(due)
	for _, t := range due {
		length := usual
		switch {
		case len(t.contenders) == 1: // there is no verdict to support
			length = min(usual, usualLength/2)
		case t.builds() >= stats.WantedBuilds || t.builds() >= controlBuilds && t.isClose():
			length = max(usual, long)
		}
		if t.builds() < stats.FirstLook || length > t.length { // builds count alike, so a few hurried ones would undo the others
			t.length = length
		}
	}

	// If time is short, it goes to the most urgent tables, so that those get their verdicts.
	room := s.left() / time.Duration(max(3, stats.FirstLook+1-s.pass))
	if s.config.Gate != nil && s.pass <= 2 {
		room = s.left() / 2
	}
	chosen := map[*table]bool{}
	for _, t := range slices.SortedStableFunc(slices.Values(due), s.byUrgency) {
		room -= t.buildTime(t.length)
		chosen[t] = room >= 0 || len(chosen) == 0 || s.lacksBuilds(t) && !s.clock.hasBudget() || s.awaitsQuiet(t)
	}
	return slices.DeleteFunc(due, func(t *table) bool { return !chosen[t] })
}

// due returns the open tables but for the slow ones that have had their share of the time so
// far. Such a table sits out some passes, so that it does not keep the others from their verdicts.
func (s *schedule) due() []*table {
	if len(s.open) == 0 {
		return nil
	}
	byTime := slices.SortedFunc(slices.Values(s.open), func(a, b *table) int { return cmp.Compare(s.timeOn(a), s.timeOn(b)) })
	share := max(4*s.timeOn(byTime[(len(byTime)-1)/2]), time.Duration(s.pass)*s.link)
	return slices.DeleteFunc(slices.Clone(s.open), func(t *table) bool {
		// A gate without a budget can give it its builds last, if it has not failed by then.
		mustCatchUp := s.config.Builds > 0 || s.lacksBuilds(t) && s.left() < s.aim/2 && (s.config.Gate == nil || s.clock.hasBudget())
		return s.timeOn(t) > share && !mustCatchUp
	})
}

func (s *schedule) timeOn(t *table) time.Duration {
	return time.Duration(t.builds()) * (t.buildTime(t.length) + s.link/time.Duration(max(1, len(s.open))))
}

// byUrgency orders tables. A gate first takes a quick look at all, and then turns to
// the suspects. Otherwise those with the fewest checkpoints behind them go first, the quickest of them before the others.
func (s *schedule) byUrgency(a, b *table) int {
	urgency := func(t *table) int {
		switch {
		case s.config.Gate != nil && t.builds() < 2:
			return t.builds() - 3
		case s.config.Gate != nil && t.isSuspect():
			return -1
		}
		return t.builds() / stats.FirstLook
	}
	if urgency(a) == -1 && urgency(b) == -1 {
		return cmp.Compare(b.slowdown(), a.slowdown())
	}
	return cmp.Or(urgency(a)-urgency(b), cmp.Compare(a.buildTime(leastLength), b.buildTime(leastLength)))
}

// lengths returns that of a usual build, and that for a close call. Each is the
// longest at which the time lasts for the builds that are likely to come.
func (s *schedule) lengths(tables []*table) (usual, long time.Duration) {
	fixed := s.link + passTime(tables, 0)
	shareOf := func(builds int) time.Duration {
		// Shorter batches save little once linking and setting up take most of the time.
		return max(s.left()/time.Duration(max(4, builds-s.pass)), min(scale(fixed, 1.25), s.left()/time.Duration(max(4, stats.WantedBuilds-s.pass))))
	}
	fit := func(length, share time.Duration) time.Duration {
		for length > leastLength && s.link+passTime(tables, length) > share {
			length = max(leastLength, scale(length, 0.8))
		}
		return length
	}
	if builds := s.config.Builds; builds > 0 {
		usual = fit(usualLength*time.Duration(min(mostRounds, max(1, builds/4))), shareOf(builds))
		return usual, usual
	}
	const usualBuilds = 32
	// More builds tell more than longer ones, so a close call's batches take only about as long as the rest of its build.
	return fit(usualLength, shareOf(usualBuilds)), fit(mostRounds*usualLength, min(shareOf(usualBuilds), scale(fixed, 2.5)))
}

// checkLength returns the length of the batches against which a table's builds should now be
// checked, or zero. As other tables close, there is time for a longer check of those that are left.
func (s *schedule) checkLength(t *table) time.Duration {
	const longer = 4 // than the batches that it has had, for a check to be worth its time
	contenders, had := 0, max(t.checked, usualLength/2)
	for _, open := range s.open {
		contenders += len(open.contenders)
	}
	available := s.left()
	if !s.clock.hasBudget() { // a run that is late may still give a table its share
		available = max(available, s.aim/time.Duration(s.tables))
	}
	length := min(goTestLength, scale(available, checkShare)/time.Duration(contenders))
	if s.config.Builds > 0 {
		length = min(length, 2*usualLength*time.Duration(s.config.Builds))
	}
	for _, c := range t.contenders {
		if c.cost.fixedOps > 0 {
			return 0
		}
		had = max(had, c.cost.timed(t.length/time.Duration(t.rounds(t.length))))
	}
	if t.builds() < controlBuilds || length < longer*had {
		return 0
	}
	return length
}

// wantsMemory reports whether a table's last build should have its memory measured: always
// for a limit on that, and otherwise while there is time, in the first build and a few more if it differs.
func (s *schedule) wantsMemory(t *table) bool {
	const confirming = 5 // builds
	switch {
	case t.builds() == 0 || t.noMemory:
		return false
	case s.config.judgesMemory():
		return true
	case s.onMemory+t.buildTime(leastLength) > scale(s.aim, memoryShare) && s.tables > 1 || !s.clock.hasTimeFor(t.buildTime(t.length)+reportTime(s.tables)):
		return false
	}
	return t.builds() == 1 || t.builds() <= confirming && t.memoryDiffers()
}

// expected predicts the time of the rest of the run.
func (s *schedule) expected() time.Duration {
	const link = 200 * time.Millisecond
	usual, _ := s.lengths(s.open)
	// The memory, and the check of the length, each set up once more.
	total := time.Duration(cmp.Or(s.config.Builds, stats.FirstLook))*(link+passTime(s.open, usual)) + 2*passTime(s.open, 0)
	if s.config.Builds == 0 && slices.ContainsFunc(s.open, func(t *table) bool { return len(t.contenders) > 1 }) {
		total = max(total, s.left())
	}
	total += s.profiling + reportTime(s.tables)
	if s.clock.hasBudget() {
		total = min(total, s.clock.left())
	}
	return max(time.Second, total.Round(time.Second))
}
