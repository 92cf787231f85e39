package calibrate

import (
	"slices"
	"strings"
	"testing"

	"example.com/hotpath/bench/internal/calibrate/known"
	"example.com/hotpath/bench/internal/cli"
	"example.com/hotpath/bench/internal/stats"
	"example.com/hotpath/bench/internal/toolchain/probe"
)

// flawless returns trials in which the engine is right on every check, and the
// stock method wrong.
func flawless(count int) []trial {
	right := []finding{
		{verdict: stats.Unclear},
		{verdict: stats.Slower},
		{slowdown: 2.05},
		{slowdown: 1.5, verdict: stats.Unclear, warned: true},
		{slowdown: 4.3},
		{crossovers: []stats.Crossover{{Before: known.Base, UpTo: 160, From: 250}}},
	}
	wrong := []finding{
		{verdict: stats.Faster},
		{verdict: stats.Same},
		{slowdown: 2.07},
		{slowdown: 1.5, verdict: stats.Unclear},
		{slowdown: 4.5},
		{crossovers: []stats.Crossover{{Before: known.Base, UpTo: 100, From: 160}}},
	}
	trials := make([]trial, count)
	for i := range trials {
		for c := range checks {
			trials[i].quiet = append(trials[i].quiet, findings{engine: right[c], stock: wrong[c]})
		}
		trials[i].loaded, trials[i].steady = slices.Clone(trials[i].quiet), []float64{4, 4, 9}
	}
	return trials
}

func TestEachCheckTellsRightFromWrong(t *testing.T) {
	result := score(flawless(100))
	for _, s := range result.Checks {
		if s.Hits != 100 || s.StockHits != 0 || !s.Pass {
			t.Errorf("got %+v, want 100 hits against none", s)
		}
	}
	if err := result.Err(); err != nil || len(result.Checks) != 12 {
		t.Errorf("%d checks, and %v", len(result.Checks), err)
	}
}

func TestTooManyMissesFail(t *testing.T) {
	tests := []struct {
		check, misses int
		verdict       stats.Verdict
		failed        string
	}{
		{0, 5, stats.Slower, ""},
		{0, 6, stats.Slower, "copies/loaded"},
		{1, 10, stats.Unclear, ""},
		{1, 11, stats.Unclear, "five-percent/loaded"},
		{1, 1, stats.Faster, "five-percent/loaded"},
	}
	for _, tt := range tests {
		trials := flawless(100)
		for _, trial := range trials[:tt.misses] {
			trial.loaded[tt.check].engine.verdict = tt.verdict
		}
		err := score(trials).Err()
		if (err == nil) != (tt.failed == "") || err != nil && (cli.Status(err) != cli.CheckFailed || !strings.Contains(err.Error(), tt.failed)) {
			t.Errorf("%+v: got %v", tt, err)
		}
	}
}

func TestTheStockMethodReadsGoTestOutput(t *testing.T) {
	var text strings.Builder
	for i := range stockCount {
		for _, line := range []string{"size=100/impl=base 1 10", "size=100/impl=rival 1 15", "size=250/impl=base 1 25", "size=250/impl=rival 1 20"} {
			text.WriteString("BenchmarkCrossover/" + line + string(rune('0'+i)) + " ns/op\n")
		}
	}
	got := judgeAsBenchstat(parseTimes(text.String()))
	want := []stats.Crossover{{Before: known.Base, After: known.Rival, UpTo: 100, From: 250}}
	if !slices.Equal(got.crossovers, want) || got.verdict != stats.Faster || !within(got.slowdown, 204.5/254.5, 1e-9) {
		t.Errorf("got %+v", got)
	}
}

func TestTheRefereeLeavesOutStolenTime(t *testing.T) {
	got := parseTimes("BenchmarkAllocation/impl=base 1000 300 ns/op 100000 " + probe.UnitStolen + "\n")[0][known.Base]
	if len(got) != 1 || !within(got[0], 200e-9, 1e-9) {
		t.Errorf("got %v, want 200 ns", got)
	}
}

func TestAFewSteadyRunsGiveARange(t *testing.T) {
	if got := newReferee([]trial{{steady: []float64{9, 2, 1, 3}}}); got != (referee{2, 3}) {
		t.Errorf("got %v, want 2 to 3", got)
	}
}
