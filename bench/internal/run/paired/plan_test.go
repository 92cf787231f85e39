package paired

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/hotpath/bench/internal/harness/wire"
	"example.com/hotpath/bench/internal/stats"
)

func surveyed(inputs int, nsPerOp ...float64) *wire.Result {
	table := &wire.Result{Inputs: inputs, Survey: &wire.Survey{}}
	for _, ns := range nsPerOp {
		table.Survey.Variants = append(table.Survey.Variants, wire.Surveyed{NsPerOp: ns, CostPerOp: ns})
	}
	return table
}

func TestPlansGiveEveryVariantTheSameWork(t *testing.T) {
	const builds = 12
	r := rand.New(rand.NewPCG(1, 0))
	for range 500 {
		inputs, effort := 1+r.IntN(5000), r.Float64()
		table := surveyed(inputs, math.Pow(10, 9*r.Float64()), math.Pow(10, 9*r.Float64()))
		covered := make([]bool, inputs)
		for build := range builds {
			plan := planRounds(table, effort, build, builds)
			for _, s := range plan.Series {
				if s.Ops%plan.Window != 0 || s.Ops < s.Slices || s.Slices < 1 || s.Slices > plan.Count {
					t.Fatalf("%+v: a series is not whole passes, or has slices that it cannot fill or place", plan)
				}
			}
			for i := range plan.Window {
				covered[(plan.First+i)%inputs] = true
			}
		}
		if i := slices.Index(covered, false); i >= 0 {
			t.Fatalf("no build uses input %d of %d", i, inputs)
		}
	}
}

func TestVariantsThatCostAlikeGetTheSameCounts(t *testing.T) {
	got := planRounds(surveyed(1, 1000, 1400, 100), 1, 0, 12).Series
	if got[0] != got[1] || got[0] != got[3] || got[2].Ops < 10*got[0].Ops {
		t.Errorf("got %+v", got)
	}
}

func TestAVariantThatRecoversSlowlyGetsLongLeadInsAsDoItsEquals(t *testing.T) {
	table := surveyed(1, 1000, 1000, 50_000)
	table.Survey.Variants[1].RecoveryNs = 6e6
	got := planRounds(table, 0.9, 0, 12).Series
	if got[1].LeadIn != 6000 || got[1].Slices != maxRecoveries || got[0] != got[1] || got[2].Slices != maxRounds {
		t.Errorf("got %+v", got)
	}
}

func TestAWindowIsNeverSmallEnoughToLearn(t *testing.T) {
	tests := []struct {
		name  string
		table *wire.Result
		want  int
	}{
		{"quick", surveyed(4096, 1000, 100), 4096},
		{"slow beside quick", surveyed(4096, 1e6, 100), 1024},
		{"all slow", surveyed(4096, 1e6, 1e5), 342},
		{"few and slow", surveyed(8, 1e9, 1e8), 8},
	}
	for _, tt := range tests {
		if got := window(tt.table, fullEffortNs, 12); got != tt.want {
			t.Errorf("%s: a window of %d, want %d", tt.name, got, tt.want)
		}
	}
}

func TestARareCostGetsMoreTimeAndADifferentStartInEachBuild(t *testing.T) {
	table := surveyed(1, 1000, 1000)
	steady := wire.Slices{Ops: slices.Repeat([]int64{500}, 40), NS: slices.Repeat([]int64{5e5}, 40)}
	steady.NS[17] = 10e6
	table.Survey.Variants[1].Slices = steady
	first, last := planRounds(table, 0.1, 0, 12).Series, planRounds(table, 0.1, 11, 12).Series
	if first[1].Ops != 8*first[0].Ops || last[1].WarmUp-first[1].WarmUp < 20_000 || last[0].WarmUp != first[0].WarmUp {
		t.Errorf("the first build plans %+v and the last %+v", first, last)
	}
}

func TestMidpoints(t *testing.T) {
	measured := []int{4, 5, 16, 64, 256, 1024, 1100}
	tests := []struct {
		upTo, from int
		want       []int
	}{
		{16, 64, []int{32}},
		{16, 1024, []int{32, 512}},
		{4, 5, nil},
		{1024, 1100, nil},
	}
	for _, tt := range tests {
		if got := midpoints(measured, []stats.Crossover{{UpTo: tt.upTo, From: tt.from}}); !slices.Equal(got, tt.want) {
			t.Errorf("from %d to %d: got %v, want %v", tt.upTo, tt.from, got, tt.want)
		}
	}
}
