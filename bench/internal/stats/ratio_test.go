package stats

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"example.com/hotpath/bench/internal/record"
)

// The wanted values are from SciPy 1.10: stats.t.interval on the jackknife's
// pseudo-values, and on Welch's error and degrees of freedom.
func TestSpeedupAgreesWithSciPy(t *testing.T) {
	base := series("a", 203, 198, 251, 240, 199, 207, 260, 201, 215, 222, 196, 230)
	variant := series("b", 101, 104, 118, 131, 97, 99, 127, 108, 103, 115, 100, 109)
	short := series("b", 101, 104, 118, 131, 97)
	tests := []struct {
		name    string
		method  record.Method
		variant record.Series
		alpha   float64
		want    Interval
	}{
		{"paired", record.Paired, variant, 0.01, Interval{1.99847561, 1.90512056, 2.09640526}},
		{"one of four rows", record.Launched, variant, 0.0025, Interval{1.99847561, 1.88211546, 2.12202962}},
		{"unpaired", record.Unpaired, short, 0.01, Interval{1.98275862, 1.5686205, 2.5062351}},
	}
	for _, tt := range tests {
		got := Speedup(&record.Table{Method: tt.method}, &base, &tt.variant, tt.alpha)
		if diff := cmp.Diff(tt.want, got, cmpopts.EquateApprox(1e-7, 0)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", tt.name, diff)
		}
	}
}

func TestOneBuildGivesNoBounds(t *testing.T) {
	for _, method := range []record.Method{record.Paired, record.Unpaired} {
		row := analyzed(record.Table{Method: method, Series: []record.Series{series("a", 100), series("b", 10)}}).Rows[1]
		if row.Speedup.Bounded() || row.Verdict != Unclear || row.Settle == "" {
			t.Errorf("%s: got %+v, want an unbounded, unclear row with advice", method, row)
		}
	}
}

func TestStolenTimeIsLeftOut(t *testing.T) {
	robbed := series("b", 300)
	robbed.Builds[0].Stolen = []int64{200 * testOps}
	if got := analyzed(record.Table{Series: []record.Series{robbed}}).Rows[0].NsPerOp; got != 100 {
		t.Errorf("got %v ns/op, want 100", got)
	}
}

// All the intervals of a table must hold at once 99 times in 100.
func TestIntervalsCoverTheTruth(t *testing.T) {
	const trials, mostMisses = 2000, 32 // 1% and a margin of 2.7 standard errors
	truths := []float64{1000, 1000, 950, 500, 20}
	for name, placement := range map[string]float64{"noise alone": 0, "placement too": 0.2} {
		w := newWorld(1)
		w.placement = placement
		misses := 0
		for range trials {
			for i, row := range analyzed(w.table(truths...)).Rows {
				if truth := truths[0] / truths[i]; truth < row.Speedup.Low || truth > row.Speedup.High {
					misses++
					break
				}
			}
		}
		if misses > mostMisses || misses == 0 {
			t.Errorf("%s: %d of %d tables missed the truth, want 1 to %d", name, misses, trials, mostMisses)
		}
	}
}

// A loop is often either fast or slow, by which side of a cache line it is on.
func TestTwoSpeedPlacementIsSeldomCalledADifference(t *testing.T) {
	const trials, mostFalse = 2000, 40
	w := newWorld(2)
	falseAlarms := 0
	for range trials {
		var means [2][]float64
		for i := range 2 * WantedBuilds {
			means[i%2] = append(means[i%2], float64(100+60*w.IntN(2))*w.factor(0.01))
		}
		table := analyzed(record.Table{Series: []record.Series{series("a", means[0]...), series("b", means[1]...)}})
		if v := table.Rows[1].Verdict; v == Faster || v == Slower {
			falseAlarms++
		}
	}
	if falseAlarms > mostFalse {
		t.Errorf("%d false alarms in %d, want at most %d", falseAlarms, trials, mostFalse)
	}
}
