package stats

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/hotpath/bench/internal/record"
)

// gated returns a run that holds the tables to a limit, or to several between spaces.
func gated(t *testing.T, limits string, tables ...record.Table) *record.Run {
	t.Helper()
	run := &record.Run{Origins: make([]record.Origin, 1), Gate: &record.Gate{}}
	for limit := range strings.FieldsSeq(limits) {
		if err := run.Gate.Limits.Set(limit); err != nil {
			t.Fatal(err)
		}
	}
	for i, table := range tables {
		run.Comparisons = append(run.Comparisons, record.Comparison{Name: fmt.Sprint("B", i), Tables: []record.Table{table}})
	}
	return run
}

// slowed returns a table in which head truly takes cost times as long as base.
func slowed(random *rand.Rand, builds int, noise, cost float64) record.Table {
	t := record.Table{Workload: "n=1", Method: record.Launched}
	for i, name := range []string{record.Base, record.Head} {
		means := make([]float64, builds)
		for build := range means {
			means[build] = 1e6 * []float64{1, cost}[i] * math.Exp(noise*random.NormFloat64())
		}
		t.Series = append(t.Series, series(name, means...))
	}
	return t
}

func TestGateOutcomes(t *testing.T) {
	timed := func(builds int, noise, cost float64) record.Table {
		return slowed(rand.New(rand.NewPCG(1, 1)), builds, noise, cost)
	}
	sized := timed(12, 0, 1.25)
	sized.Bytes = 64
	contradicted := timed(12, 0.001, 1)
	for i, alone := range timed(12, 0.001, 1.5).Series {
		for _, build := range alone.Builds {
			contradicted.Series[i].Solo = append(contradicted.Series[i].Solo, build.Slices)
		}
	}
	tests := []struct {
		limit string
		table record.Table
		want  Outcome
		why   string
	}{
		{"5%", timed(12, 0, 0.5), Within, ""},
		{"5%", timed(12, 0, 1.04), Within, ""},
		{"5%", timed(12, 0, 1.05), Within, ""},
		{"5%", timed(12, 0, 1.1), Regressed, ""},
		{"5%", timed(12, 0.01, 1), Within, ""},
		{"5%", contradicted, Uncertain, "in doubt"},
		{"5%", timed(12, 0.1, 1), Uncertain, "should settle it"},
		{"5%", timed(12, 0.1, 1.03), Uncertain, "use a quieter machine"},
		{"5%", timed(1, 0, 3), Uncertain, "measure with"},
		{"5%", timed(1, 0, 11), Regressed, "10 times worse in every build"},
		{"5%", timed(2, 0.5, 1e6), Regressed, ""},
		{"2000%", timed(1, 0, 11), Uncertain, ""},
		{"allocs/op=0%", sides(record.Allocs, times(12, 0), times(12, 1)), Regressed, ""},
		{"allocs/op=900%", sides(record.Allocs, times(1, 0), times(1, 1)), Regressed, ""},
		{"allocs/op=0%", sides(record.Allocs, times(12, 0), times(12, 0.03, 0)), Within, ""},
		{"allocs/op=0%", sides(record.Allocs, times(12, 7), times(12, 7.03, 7)), Within, ""},
		{"allocs/op=0%", sides(record.Allocs, times(12, 1000), times(12, 1001)), Regressed, ""},
		{"allocs/op=1%", sides(record.Allocs, times(12, 1000), times(12, 1001)), Within, ""},
		{"allocs/op=0%", sides(record.Allocs, times(12, 1), times(12, 0)), Within, ""},
		{"rows/s=10%", sides("rows/s", times(12, 100), times(12, 90)), Within, ""},
		{"rows/s=10%", sides("rows/s", times(12, 100), times(12, 89)), Regressed, ""},
		{"rows/s=10%", sides("rows/s", times(12, 100), times(12, 0)), Regressed, ""},
		{"rows/s=10%", sides("rows/s", times(12, 100), times(12, 200)), Within, ""},
		{"rows/s=10%", sides("rows/s", times(12, 100), nil), NotJudged, "on one side only"},
		{"peak-heap=10%", sides(record.PeakHeap, times(12, 3.4*mib, 3.5*mib), times(12, 127*mib, 130*mib)), Regressed, ""},
		{"peak-heap=0%", sides(record.PeakHeap, times(12, 0.2*mib), times(12, 0.9*mib, mib)), Within, ""},
		{"peak-heap=10%", sides(record.Allocs, times(12, 0), times(12, 0)), NotJudged, "was not measured"},
		{"retained-B/op=0%", sides(record.Retained, times(12, 0), times(12, 64, 65)), Regressed, ""},
		{"retained-B/op=0%", sides(record.Retained, times(12, 0), times(12, 0)), Within, ""},
		{"cpu-ns/op=5%", sides(record.CPUTime, times(12, 100), times(12, 150)), Regressed, ""},
		{"5%", sides(record.Retained, times(12, 0), times(12, 64)), Within, ""},
		{"MB/s=10%", sized, Regressed, ""},
	}
	for i, tt := range tests {
		run := gated(t, tt.limit, tt.table)
		g := Analyze(run).Gate
		if len(g.Rows) != 1 || g.Rows[0].Outcome != tt.want || !strings.Contains(g.Rows[0].Why, tt.why) {
			t.Errorf("case %d, at %s: got %+v, want %s and %q", i, tt.limit, g.Rows, tt.want, tt.why)
		}
		want := map[Outcome]Decision{Within: Passed, Regressed: Failed, Uncertain: Incomplete, NotJudged: Incomplete}[tt.want]
		if g.Decision != want || (g.Err() != nil) != (want == Failed) {
			t.Errorf("case %d: the gate is %s with error %v, want %s", i, g.Decision, g.Err(), want)
		}
		if decided, failed := GateDecided(run.Gate, &tt.table, 1); decided == (tt.want == Uncertain) || failed != (tt.want == Regressed) {
			t.Errorf("case %d: a table that is %s has GateDecided = %v, %v", i, tt.want, decided, failed)
		}
	}
}

func TestTheGatePassesNothingThatItHasNotJudged(t *testing.T) {
	lost := func(side string, cause record.Cause) record.Unmeasured {
		return record.Unmeasured{Comparison: "Lost", Side: side, Cause: cause}
	}
	tests := []struct {
		unmeasured []record.Unmeasured
		outcome    Outcome
		want       Decision
	}{
		{[]record.Unmeasured{lost(record.Head, record.CauseHung)}, Regressed, Failed},
		{[]record.Unmeasured{lost(record.Head, record.CauseFailed)}, Regressed, Failed},
		{[]record.Unmeasured{lost("", record.CauseFailed)}, Broken, Failed},
		{[]record.Unmeasured{lost(record.Head, record.CauseFailed), lost(record.Base, record.CauseAbsent)}, Broken, Failed},
		{[]record.Unmeasured{lost(record.Base, record.CauseHung)}, NotJudged, Incomplete},
		{[]record.Unmeasured{lost(record.Head, record.CauseSkipped)}, NotJudged, Incomplete},
		{[]record.Unmeasured{lost(record.Head, record.CauseAbsent)}, NotJudged, Incomplete},
		{[]record.Unmeasured{lost("", record.CauseOverBudget)}, NotJudged, Incomplete},
	}
	for _, tt := range tests {
		for _, strict := range []bool{false, true} {
			run := gated(t, "5%", sides(record.Allocs, times(12, 0), times(12, 0)))
			run.Unmeasured, run.Gate.Strict = tt.unmeasured, strict
			s := Analyze(run)
			if s.Gate.Decision != tt.want || s.Gate.Rows[1].Outcome != tt.outcome || !strings.HasPrefix(s.Warnings[0].Message, "Lost") {
				t.Errorf("%v: got %+v and %v, want %s, %s and a warning", tt.unmeasured, s.Gate, s.Warnings, tt.want, tt.outcome)
			}
			if err := s.Gate.Err(); (err != nil) != (strict || tt.want == Failed) || err != nil && !strings.HasSuffix(err.Error(), ": Lost") {
				t.Errorf("%v, strict %v: the error is %v", tt.unmeasured, strict, err)
			}
		}
	}
}

func TestAGateWithNothingToJudge(t *testing.T) {
	for shards, want := range map[string]Decision{"": Incomplete, "2/3": Passed, "1/3 2/3": Incomplete, "1/2 2/2": Incomplete} {
		run := gated(t, "5% allocs/op=0%")
		run.Origins = nil
		for shard := range strings.SplitSeq(shards, " ") {
			run.Origins = append(run.Origins, record.Origin{Settings: record.Settings{Shard: shard}})
		}
		if g := Analyze(run).Gate; g.Decision != want || g.Err() != nil {
			t.Errorf("shards %q: got %s and %v, want %s", shards, g.Decision, g.Err(), want)
		}
	}
}

func TestWhatIsUnaffectedPasses(t *testing.T) {
	timed := sides(record.Allocs, times(12, 0), times(12, 0))
	for _, tt := range []struct {
		run  *record.Run
		want Decision
	}{
		{gated(t, "5% rows/s=5%"), Passed},
		{gated(t, "5% rows/s=5%", timed), Passed}, // the unit may be the unaffected benchmark's
		{gated(t, "5% alloc/op=0%", timed), Incomplete},
	} {
		tt.run.Gate.Strict, tt.run.Unaffected = true, []record.Unaffected{{Comparison: "Far", Why: "its test binary is the same"}}
		if g := Analyze(tt.run).Gate; g.Decision != tt.want || (g.Err() == nil) != (tt.want == Passed) || len(g.With(Unaffected)) != 1 {
			t.Errorf("got %+v and %v, want %s", g, g.Err(), tt.want)
		}
	}
}

func TestOnlyWhatMoreTimeWouldSettleIsUnsettled(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	run := gated(t, "5%", slowed(random, 12, 0, 1), slowed(random, 2, 0.1, 1), slowed(rand.New(rand.NewPCG(1, 1)), 12, 0.1, 1.03))
	run.Origins[0].Seconds = 26
	run.Unmeasured = []record.Unmeasured{{Comparison: "Lost", Cause: record.CauseOverBudget}, {Comparison: "Skips", Cause: record.CauseSkipped}}
	// A build took a second. Two tables want twelve each, and two more have as many.
	got := Analyze(run).Unsettled()
	if fmt.Sprint(got) != "{2 [B1 Lost] 44s 1m8s}" {
		t.Errorf("got %v", got)
	}
}

func TestALimitOnAUnitThatNothingReports(t *testing.T) {
	counted, other := sides(record.Allocs, times(12, 0), times(12, 0)), sides("hits/op", times(12, 1), times(12, 1))
	if g := Analyze(gated(t, "hits/op=0% allocs/op=0%", counted, other)).Gate; g.Decision != Passed {
		t.Errorf("units that some benchmark reports: got %+v", g)
	}
	g := Analyze(gated(t, "5% alloc/op=0%", counted)).Gate
	if err := g.Err(); g.Decision != Incomplete || !errors.Is(err, ErrUnreported) || !strings.Contains(err.Error(), "alloc/op") {
		t.Errorf("got %s and %v", g.Decision, err)
	}
	shard := gated(t, "hits/op=0%", counted)
	shard.Origins[0].Settings.Shard = "1/2"
	if g := Analyze(shard).Gate; g.Decision != Incomplete || g.Err() != nil {
		t.Errorf("where another shard may report it: got %s and %v", g.Decision, g.Err())
	}
}

func TestHundredsLeftOutShareAWarning(t *testing.T) {
	var run record.Run
	for i := range 500 {
		run.Unmeasured = append(run.Unmeasured, record.Unmeasured{Comparison: "Itoa", Workload: fmt.Sprint(i), Cause: record.CauseOverBudget})
	}
	if got := Analyze(&run).Warnings; len(got) != 1 || got[0].Kind != record.OverBudget || !strings.Contains(got[0].Message, "Itoa/4 and 495 more") {
		t.Errorf("got %+v", got)
	}
}

// With every benchmark right at the limit, the worst case, a gate of four
// shards fails as often as its risk allows, and no less either.
func TestRiskHoldsOverBenchmarksAndShards(t *testing.T) {
	const trials, shards = 1500, 4
	random := rand.New(rand.NewPCG(2, 2))
	atLimit := func() record.Table { return slowed(random, 12, 0.03, 1.05) }
	failures := 0
	for range trials {
		failed := false
		for shard := range shards {
			run := gated(t, "5%", atLimit(), atLimit(), atLimit())
			run.Origins[0].Settings.Shard = fmt.Sprint(shard+1, "/", shards)
			failed = failed || decide(run).Err() != nil
		}
		if failed {
			failures++
		}
	}
	if failures < 7 || failures > 25 {
		t.Errorf("%d failures in %d trials, want about 15", failures, trials)
	}
}

func TestOnlyAnUncertainGateWarnsOfFewBuilds(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, test := range []struct {
		noise, cost float64
		want        Outcome
	}{{0.001, 1, Within}, {0.001, 2, Regressed}, {0.2, 1.05, Uncertain}} {
		s := Analyze(gated(t, "5%", slowed(random, 5, test.noise, test.cost)))
		warned := slices.ContainsFunc(s.Comparisons[0].Tables[0].Warnings, func(w record.Warning) bool { return w.Kind == record.FewBuilds })
		if got := s.Gate.Rows[0].Outcome; got != test.want || warned != (got == Uncertain) {
			t.Errorf("got %s, warned %t; want %s, and a warning only if uncertain", got, warned, test.want)
		}
	}
}
