package run

import (
	"slices"
	"testing"
	"time"

	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/stats"
)

// simulate follows a schedule on a clock of its own, on which every build takes the time predicted.
// A table closes when it has so many builds. It returns the time taken, and the first prediction of that.
func simulate(c Config, tables []*table, closesAt int) (took, expected time.Duration) {
	const profiling, link = 2 * time.Second, 200 * time.Millisecond
	k := &clock{now: func() time.Duration { return took }}
	k.start(c.Budget, 0)
	s := newSchedule(&c, k, tables, len(tables), profiling)
	expected = s.expected()
	for chosen := s.nextPass(); len(chosen) > 0; chosen = s.nextPass() {
		took, s.link = took+link, link
		for _, t := range chosen {
			if !s.hasRoomFor(t) {
				t.done = true
				continue
			}
			took += t.buildTime(t.length)
			for _, c := range t.inNextBuild() {
				c.series.Builds = append(c.series.Builds, record.Sample{})
			}
			t.done = t.builds() == closesAt
		}
	}
	return took, expected
}

func twins(op time.Duration) *table { return tableOf(costing(float64(op), 0), costing(float64(op), 0)) }

func TestABudgetHoldsAndPrefersAVerdictOnSome(t *testing.T) {
	for budget := 20 * time.Second; budget < time.Hour; budget *= 3 {
		tables := []*table{twins(time.Minute), twins(time.Microsecond), twins(3 * time.Second), twins(20 * time.Millisecond)}
		took, _ := simulate(Config{Budget: budget}, tables, 48)
		if took > budget || tables[1].builds() < stats.FirstLook || tables[3].builds() < stats.FirstLook {
			t.Errorf("%v of %v gave the quick tables %d and %d builds", took, budget, tables[1].builds(), tables[3].builds())
		}
	}
}

func TestWithoutABudgetEveryTableGetsItsFirstBuilds(t *testing.T) {
	slow, quick := twins(time.Minute), twins(time.Microsecond)
	if simulate(Config{}, []*table{slow}, 200); slow.builds() != stats.FirstLook {
		t.Errorf("a slow table got %d builds", slow.builds())
	}
	if took, _ := simulate(Config{}, []*table{quick}, 200); took > tableAim || quick.builds() < 32 {
		t.Errorf("a close call got %d builds in %v", quick.builds(), took)
	}
}

func TestASlowTableLeavesTheOthersTheirBuilds(t *testing.T) {
	for _, c := range []Config{{Gate: &record.Gate{}}, {Budget: 2 * time.Minute}} {
		tables := []*table{twins(2500 * time.Millisecond)}
		for range 20 {
			tables = append(tables, twins(time.Microsecond))
		}
		if simulate(c, tables, 200); tables[0].builds() < stats.FirstLook || tables[1].builds() < 20 {
			t.Errorf("the slow table got %d builds, and a quick one %d", tables[0].builds(), tables[1].builds())
		}
	}
}

func TestAGateLooksAtAllAndThenAtTheSuspects(t *testing.T) {
	var tables []*table
	for i := range 1000 {
		tables = append(tables, twins(10*time.Millisecond))
		if i%20 == 19 {
			tables[i].contenders[1].cost.ns *= 2
		}
	}
	const budget = 3 * time.Minute
	took, _ := simulate(Config{Budget: budget, Gate: &record.Gate{}}, tables, stats.WantedBuilds)
	for i, table := range tables {
		if table.builds() == 0 || table.isSuspect() && table.builds() < stats.WantedBuilds {
			t.Fatalf("table %d got %d builds", i, table.builds())
		}
	}
	if took > budget-2*time.Second {
		t.Errorf("%v leaves no time for a profile", took)
	}
}

func TestAGateGoesOnUntilItHasFailed(t *testing.T) {
	const compiling = 30 * time.Second
	now := compiling
	k := &clock{now: func() time.Duration { return now }}
	k.start(0, compiling)
	s := newSchedule(&Config{Gate: &record.Gate{}}, k, []*table{twins(time.Microsecond)}, 1, 0)
	if want := lastAim - reportTime(1); s.end != want {
		t.Errorf("an undecided gate ends at %v, want %v", s.end, want)
	}
	now += 40 * time.Second
	s.gateFailed()
	now += 5 * time.Second
	if s.gateFailed(); s.left() != 15*time.Second {
		t.Errorf("5 s after a failure that took 40 s, a gate has %v left", s.left())
	}
}

func TestOnlyATableThatNeedsAnUndisturbedCoreWaitsForOne(t *testing.T) {
	for _, budget := range []time.Duration{0, time.Minute} {
		var now time.Duration
		k := &clock{now: func() time.Duration { return now }}
		k.start(budget, 0)
		waits, other := twins(time.Microsecond), twins(time.Microsecond)
		s := newSchedule(&Config{Budget: budget}, k, []*table{waits, other}, 2, 0)
		s.pass, s.link, now, waits.needsQuiet = 20, time.Second, 70*time.Second, true
		for _, c := range slices.Concat(waits.contenders, other.contenders) {
			c.series.Builds = make([]record.Sample, s.pass)
		}
		if s.nextPass(); waits.done != (budget > 0) || !other.done {
			t.Errorf("with a budget of %v, after %v: the one that waits is done: %t; the other: %t", budget, now, waits.done, other.done)
		}
	}
}

func TestThePredictionCountsSetUp(t *testing.T) {
	slow := tableOf(costing(1000, 0))
	slow.contenders[0].setUp = 11 * time.Second
	if took, expected := simulate(Config{Builds: 3}, []*table{slow}, 3); took < 33*time.Second || expected < took {
		t.Errorf("it took %v, and %v was predicted", took, expected)
	}
}

func TestTheCheckOfTheLengthGrowsAsTablesClose(t *testing.T) {
	var tables []*table
	for range 500 {
		tables = append(tables, twins(time.Microsecond))
	}
	first := tables[0]
	first.length, first.contenders[0].series.Builds = 20*time.Millisecond, make([]record.Sample, controlBuilds)
	k := &clock{now: func() time.Duration { return 0 }}
	k.start(time.Minute, 0)
	s := newSchedule(&Config{}, k, tables, len(tables), 0)
	if got := s.checkLength(first); got != 0 {
		t.Errorf("among many tables the check takes %v", got)
	}
	if s.open = tables[:1]; s.checkLength(first) != goTestLength {
		t.Errorf("alone it takes %v", s.checkLength(first))
	}
}
