package run

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
	"time"

	"example.com/hotpath/bench/internal/cli/progress"
	"example.com/hotpath/bench/internal/stats"
	"example.com/hotpath/bench/internal/toolchain"
	"example.com/hotpath/bench/internal/toolchain/proc"
)

// The effort is how long each variant is timed in one build.
const (
	leastEffort = 6 * time.Millisecond
	loneEffort  = 20 * time.Millisecond // with no rival there is no verdict to support
	// The first builds are brief, since most differences show in them. A close call
	// then gets long ones, which spread the cost of linking and setting up.
	earlyEffort = 40 * time.Millisecond
	mostEffort  = 200 * time.Millisecond
)

// keptLayouts stay on disk: for the profiles, and for a bisection's next step.
const keptLayouts = 4

// admit chooses each table's method, and closes those that the budget has no room
// for. It prefers a verdict on some to a glance at all.
func (r *runner) admit(tables []*table) {
	for _, t := range tables {
		t.matchCounts()
		r.chooseMethod(t)
		r.begin(t)
	}
	if !r.hasBudget() {
		return
	}
	wanted := min(cmp.Or(r.Builds, stats.FirstLook), stats.FirstLook)
	left := scale(r.left()-r.reportTime(), 0.7) // the rest is for linking, and for predictions that fall short
	byCost := slices.SortedStableFunc(slices.Values(tables), func(a, b *table) int { return cmp.Compare(a.buildTime(leastEffort), b.buildTime(leastEffort)) })
	for i, t := range byCost {
		build := t.buildTime(leastEffort)
		const few = 4
		switch rest := time.Duration(len(byCost) - i); {
		case time.Duration(wanted)*build <= left:
			left -= time.Duration(wanted) * build
		case rest <= few && build <= left: // they share what the quick ones leave, if only a build each
			t.most = int(max(1, left/build/rest))
			left -= time.Duration(t.most) * build
		default:
			t.done = true
		}
	}
}

// measure takes the builds in turn and every table within each, so that a table's
// builds are spread over the whole run and no bad minute can spoil them all.
func (r *runner) measure(ctx context.Context, tables []*table) error {
	if len(tables) == 0 {
		return nil
	}
	r.admit(tables)
	s := &schedule{runner: r, open: slices.Clone(tables), end: r.started + r.aim(len(r.tables())) - r.reportTime()}
	s.end -= s.reserve()
	s.prune(0)
	title := fmt.Sprintf("Measuring %s: the run will take about %v more, or less if they settle", count(len(s.open), "table"), s.expected())
	if r.Builds > 0 {
		title = fmt.Sprintf("Measuring %s over %s: the run will take about %v more", count(len(s.open), "table"), count(r.Builds, "build"), s.expected())
	}
	s.phase = progress.Start(r.stderr, title, int64(s.expected()))
	defer s.phase.End()
	for pass := 0; s.prune(pass); pass++ {
		if err := s.takePass(ctx, pass); err != nil {
			return err
		}
	}
	for _, t := range tables {
		r.conclude(t)
	}
	return nil
}

// A schedule shares the time that is left among the tables that are still open.
type schedule struct {
	*runner
	open   []*table
	end    time.Duration // of the measuring, by proc.Awake
	link   time.Duration // what a build's linking takes
	linked []*toolchain.Package
	phase  *progress.Phase
}

func (s *schedule) left() time.Duration { return s.end - proc.Awake() }

// reserve returns the time to keep for what follows the measuring. Without a budget
// that may run late. With one it would be dropped, so it gets room to spare.
func (s *schedule) reserve() time.Duration {
	const narrowingShare, mostShare = 0.1, 0.25
	wanted := s.profileTime()
	if s.hasBudget() {
		wanted *= 2
		if s.Full {
			wanted += scale(s.left(), narrowingShare)
		}
	}
	return min(wanted, scale(s.left(), mostShare))
}

// hasRoomFor reports whether a table may have a build of this length. A pass can take
// minutes, so one that was begun in time must still leave the reserve alone.
func (s *schedule) hasRoomFor(t *table, build time.Duration) bool {
	isExtra := s.Builds == 0 && t.builds() >= stats.WantedBuilds
	return s.hasTimeFor(build+s.reportTime()) && (!isExtra || build <= s.left())
}

func (s *schedule) passTime(effort time.Duration) time.Duration {
	total := s.link
	for _, t := range s.open {
		total += t.buildTime(min(effort, t.mostEffort()))
	}
	return total
}

func (t *table) mostEffort() time.Duration {
	if len(t.leaves) == 1 {
		return loneEffort
	}
	return mostEffort
}

func (s *schedule) expected() time.Duration {
	const link = 300 * time.Millisecond
	brief, _ := s.efforts(0)
	total := time.Duration(cmp.Or(s.Builds, stats.FirstLook)) * (link + s.passTime(brief))
	if s.Builds == 0 && slices.ContainsFunc(s.open, func(t *table) bool { return len(t.leaves) > 1 }) {
		total = max(total, s.left())
	}
	if total += s.profileTime() + s.reportTime(); s.hasBudget() {
		total = min(total, s.clock.left())
	}
	return max(time.Second, total.Round(time.Second))
}

// prune closes the tables that have had their time, and reports whether any are left.
func (s *schedule) prune(pass int) bool {
	s.open = slices.DeleteFunc(s.open, func(t *table) bool {
		if s.Builds > 0 || t.builds() < stats.FirstLook { // only a budget can cut these short
			return t.done || pass > 0 && !s.hasTimeFor(s.link+t.buildTime(leastEffort)+s.reportTime())
		}
		return t.done || s.link+t.buildTime(t.effort) > s.left() || !s.hasBudget() && !s.Full && t.spent > tableAim
	})
	return len(s.open) > 0
}

// efforts returns the effort for a table's first builds, and that for a close call.
// Each is the highest at which the time lasts for the builds that are likely to come.
func (s *schedule) efforts(pass int) (brief, thorough time.Duration) {
	fit := func(effort time.Duration, builds int, least time.Duration) time.Duration {
		for effort > leastEffort && s.passTime(effort) > max(least, s.left()/time.Duration(max(1, builds-pass))) {
			effort = scale(effort, 0.9)
		}
		return effort
	}
	if s.Builds > 0 {
		brief = fit(min(mostEffort, earlyEffort*time.Duration(max(1, s.Builds/4))), s.Builds, 0)
		return brief, brief
	}
	// Processes and layouts differ, so many builds tell more than long ones, until
	// linking and setting up take most of their time.
	const closeCallBuilds = 44
	brief = fit(earlyEffort, stats.WantedBuilds+2, 0)
	thorough = fit(mostEffort, closeCallBuilds, min(2*s.passTime(0), s.left()/time.Duration(max(1, stats.WantedBuilds+4-pass))))
	return brief, max(brief, thorough)
}

func (s *schedule) takePass(ctx context.Context, pass int) error {
	layout := pass % cmp.Or(s.Builds, pass+1) // a table that started again sees the same layouts
	if err := s.linkAhead(ctx, layout); err != nil {
		return err
	}
	brief, thorough := s.efforts(pass)
	for _, t := range s.open {
		effort := brief
		if t.builds() >= stats.WantedBuilds || t.builds() >= 2 && t.isClose() {
			effort = thorough
		}
		if s.Builds == 0 && t.builds() >= stats.FirstLook {
			// Builds count alike, so a few hurried ones would undo the others.
			effort = max(effort, t.effort)
		}
		t.effort = min(effort, t.mostEffort())
		predicted := t.buildTime(t.effort)
		if !s.hasRoomFor(t, predicted) {
			t.done = true
			continue
		}
		s.phase.Step(fmt.Sprintf("build %d, %s", t.builds()+1, t.name()), int64(predicted+s.link/time.Duration(len(s.open))))
		if err := s.advance(ctx, t, layout); err != nil {
			return err
		}
		t.spent += s.link / time.Duration(len(s.open))
	}
	return nil
}

// linkAhead links layouts a few at a time, on all cores, while nothing is being timed.
func (s *schedule) linkAhead(ctx context.Context, layout int) error {
	batch := 2 // every look is at a multiple of 4, and a control takes its pair's layout
	if runtime.GOMAXPROCS(0) >= 4 {
		batch = 4
	}
	if layout%batch != 0 {
		return nil
	}
	for _, p := range s.linked {
		for used := max(keptLayouts, layout-batch); used < layout; used++ {
			p.Discard(used)
		}
	}
	type binary struct {
		pkg    *toolchain.Package
		layout int
	}
	var binaries []binary
	s.linked = nil
	for _, t := range s.open {
		for _, l := range t.leaves {
			if !slices.Contains(s.linked, l.pkg) {
				s.linked = append(s.linked, l.pkg)
				for next := layout; next < min(layout+batch, cmp.Or(s.Builds, layout+batch)); next++ {
					binaries = append(binaries, binary{l.pkg, next})
				}
			}
		}
	}
	started := proc.Awake()
	err := inParallel(binaries, func(b binary) error { return b.pkg.Link(ctx, b.layout) })
	s.link = (proc.Awake() - started) / time.Duration(batch)
	return err
}

// partnerLayout returns the layout of a build's control: builds 0 and 1 swap
// theirs, as do 2 and 3.
func (r *runner) partnerLayout(layout int) int {
	if partner := layout ^ 1; r.Builds == 0 || partner < r.Builds {
		return partner
	}
	return 0
}

// reportTime predicts how long it takes to write the report.
func (r *runner) reportTime() time.Duration {
	const fixed, perComparison, perTable = 400 * time.Millisecond, 20 * time.Millisecond, time.Millisecond
	return fixed + perComparison*time.Duration(len(r.comparisons)) + perTable*time.Duration(len(r.tables()))
}
