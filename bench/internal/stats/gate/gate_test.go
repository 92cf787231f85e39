package gate

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"example.com/hotpath/bench/internal/cli"
	"example.com/hotpath/bench/internal/record"
)

func TestThreshold(t *testing.T) {
	var got Threshold
	for text, want := range map[string]string{"5%": "5%", "2.5 %": "2.5%", "0%": "0", "7%": "7%", "150%": "150%"} {
		if err := got.Set(text); err != nil || got.String() != want {
			t.Errorf("%q gives %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "5", "0.05", "%", "-1%", "NaN%", "Inf%", "5%%"} {
		if err := got.Set(text); err == nil {
			t.Errorf("%q gives %v", text, got)
		}
	}
}

// simulate returns a run with a benchmark for each true cost of head.
func simulate(random *rand.Rand, builds int, noise float64, costs ...float64) *record.Run {
	series := func(impl string, cost float64) record.Series {
		s := record.Series{Impl: impl}
		for range builds {
			ns := int64(1e9 * cost * math.Exp(noise*random.NormFloat64()))
			s.Builds = append(s.Builds, record.Slices{Ops: []int64{1000}, NS: []int64{ns}})
		}
		return s
	}
	run := &record.Run{Origins: make([]record.Origin, 1)}
	for i, cost := range costs {
		run.Comparisons = append(run.Comparisons, record.Comparison{Name: fmt.Sprint("B", i), Tables: []record.Table{{
			Workload: "n=1", Method: record.Launched, Series: []record.Series{series(record.Base, 1), series(record.Head, cost)},
		}}})
	}
	return run
}

func TestOutcomes(t *testing.T) {
	tests := []struct {
		builds int
		noise  float64
		costs  []float64
		status int
		want   string
	}{
		{12, 0, []float64{0.5, 1.04, 1.1}, 1, "FAILED. 1 past it, 0 too uncertain to tell, 2 within it.\n  regressed  B2/n=1: time +10.0% (+10.0% to +10.0%)\n"},
		{12, 0.01, []float64{1}, 0, "Gate at 5%: passed. 0 past it"},
		{12, 0.1, []float64{1}, 0, "should settle it"},
		{12, 0.1, []float64{1.03}, 0, "use a quieter machine"},
		{1, 0, []float64{3}, 0, "+200.0%, with too few builds for an interval\n    measure with 12 builds or more"},
		{12, 0, nil, 0, "no benchmark was compared"},
	}
	for _, tt := range tests {
		result := Check(simulate(rand.New(rand.NewPCG(1, 1)), tt.builds, tt.noise, tt.costs...), 0.05)
		var text strings.Builder
		if err := result.Write(&text); err != nil {
			t.Fatal(err)
		}
		if cli.Status(result.Err()) != tt.status || !strings.Contains(text.String(), tt.want) {
			t.Errorf("want status %d and %q, got %v and:\n%s", tt.status, tt.want, result.Err(), &text)
		}
	}
}

func TestWhatWasLeftOutIsNamed(t *testing.T) {
	for kind, want := range map[record.WarningKind]string{
		record.OverBudget: "passed for want of evidence.", record.Skipped: "passed.", record.OneSided: "passed.",
	} {
		run := simulate(rand.New(rand.NewPCG(1, 1)), 12, 0, 1)
		run.Warnings = []record.Warning{{Kind: kind, Message: "Lost is absent"}, {Kind: record.Incomplete, Message: "B0 is rounded"}}
		var text strings.Builder
		if err := Check(run, 0.05).Write(&text); err != nil {
			t.Fatal(err)
		}
		if got := text.String(); !strings.Contains(got, want) || !strings.Contains(got, "not judged: Lost is absent") || strings.Contains(got, "rounded") {
			t.Errorf("%s: want %q and the absent benchmark alone, got:\n%s", kind, want, got)
		}
	}
}

// With every benchmark right at the threshold, the worst case, a gate of four
// shards fails as often as its risk allows, and no less either.
func TestRiskHoldsOverBenchmarksAndShards(t *testing.T) {
	const trials, shards = 1500, 4
	random := rand.New(rand.NewPCG(2, 2))
	failures := 0
	for range trials {
		failed := false
		for shard := range shards {
			run := simulate(random, 12, 0.03, 1.05, 1.05, 1.05)
			run.Origins[0].Settings.Shard = fmt.Sprint(shard+1, "/", shards)
			failed = failed || Check(run, 0.05).Err() != nil
		}
		if failed {
			failures++
		}
	}
	if failures < 7 || failures > 25 {
		t.Errorf("%d failures in %d trials, want about 15", failures, trials)
	}
}
