package calibrate

import (
	"slices"
	"strings"
	"testing"

	"example.com/hotpath/bench/internal/calibrate/known"
	"example.com/hotpath/bench/internal/cli"
	"example.com/hotpath/bench/internal/stats"
)

func around(value, share float64) stats.Interval {
	return stats.Interval{Value: value, Low: value / (1 + share), High: value * (1 + share)}
}

// findings holds a right and a wrong one for each check.
var findings = map[string][2]finding{
	"copies":          {{verdict: stats.Unclear}, {verdict: stats.Faster}},
	"five-percent":    {{verdict: stats.Slower}, {verdict: stats.Same}},
	"twice":           {{slowdown: around(2.05, 0)}, {slowdown: around(2.07, 0)}},
	"rare-cost":       {{slowdown: around(1.5, 0), verdict: stats.Unclear, warned: true}, {slowdown: around(1.5, 0), verdict: stats.Unclear}},
	"allocation":      {{slowdown: around(4.3, 0), truth: truth{value: 4}}, {slowdown: around(4.5, 0), truth: truth{value: 4}}},
	"everyday-twins":  {{verdict: stats.Same}, {verdict: stats.Slower}},
	"everyday-same":   {{verdict: stats.Same}, {verdict: stats.Unclear}},
	"everyday-width":  {{slowdown: around(1, 0.019)}, {slowdown: around(1, 0.021)}},
	"everyday-five":   {{verdict: stats.Slower}, {verdict: stats.Unclear}},
	"everyday-two":    {{verdict: stats.Slower}, {verdict: stats.Same}},
	"everyday-solo":   {{slowdown: around(0.27, 0), truth: truth{value: 0.25}}, {slowdown: around(0.22, 0), truth: truth{value: 0.25}}},
	"everyday-unlike": {{verdict: stats.Unclear}, {verdict: stats.Slower}},
	"everyday-bias":   {{slowdown: around(1.09, 0), truth: truth{value: 1}}, {slowdown: around(0.89, 0), truth: truth{value: 1}}},
	"everyday-repeat": {{slowdown: around(1.04, 0.02)}, {slowdown: around(1.02, 0.02)}},
	"crossover": {
		{crossovers: []stats.Crossover{{Before: known.Base, UpTo: 160, From: 250}}},
		{crossovers: []stats.Crossover{{Before: known.Base, UpTo: 100, From: 160}}},
	},
}

// flawless returns trials of a check in which the engine is right, and the stock method wrong.
func flawless(check string, trials int) (outcomes []outcome) {
	for i := range trials {
		outcomes = append(outcomes, outcome{name: check + "/loaded", way: known.Ways[i%3], engine: findings[check][0], stock: new(findings[check][1])})
	}
	return outcomes
}

func TestEachCheckTellsRightFromWrong(t *testing.T) {
	for _, c := range checks {
		s := score(flawless(c.name, 99)).Checks[0]
		if s.Hits != 99 || s.Ways[known.Sides] != (Tally{33, 33}) || s.StockTrials != 99 || s.StockHits != 0 || !s.Pass {
			t.Errorf("got %+v, want 99 hits against none", s)
		}
	}
}

func TestTooManyMissesFail(t *testing.T) {
	tests := []struct {
		check   string
		misses  int
		verdict stats.Verdict
		fails   bool
	}{
		{"copies", 5, stats.Slower, false},
		{"copies", 6, stats.Slower, true},
		{"five-percent", 10, stats.Unclear, false},
		{"five-percent", 11, stats.Unclear, true},
		{"five-percent", 1, stats.Faster, true},
		{"everyday-twins", 1, stats.Faster, false},
		{"everyday-twins", 2, stats.Faster, true},
	}
	for _, tt := range tests {
		outcomes := flawless(tt.check, 100)
		for i := range tt.misses {
			outcomes[i].engine.verdict = tt.verdict
		}
		err := score(outcomes).Err()
		if (err != nil) != tt.fails || err != nil && (cli.Status(err) != cli.CheckFailed || !strings.Contains(err.Error(), tt.check+"/loaded")) {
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
	if !slices.Equal(got.crossovers, want) || got.verdict != stats.Faster || !within(got.slowdown.Value, 204.5/254.5, 1e-9) {
		t.Errorf("got %+v", got)
	}
}

func TestIsolatedRunsCountOnlyTheUndisturbedCore(t *testing.T) {
	kernel := parseLevels("BenchmarkA 1 1 ns/op 10 ops@150 1000 ns@150 10 ops@152 1000 ns@152 50 ops@163 10000 ns@163\n")
	steps := parseLevels("BenchmarkB 1 1 ns/op 20 ops@151 1000 ns@151 50 ops@162 2750 ns@162\n")
	if got := undisturbedRatio([]levels{kernel, kernel}, []levels{steps, steps}); got != (truth{value: 2}) {
		t.Errorf("got %+v, want exactly 2", got)
	}
}
