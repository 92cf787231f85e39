package stats

import (
	"math"
	"testing"

	"example.com/hotpath/bench/internal/record"
)

// shared measures two variants on a core that is mostly disturbed. Each has an undisturbed time, and a disturbed one.
func (w world) shared(times [2][2]float64) record.Table {
	const builds = 40
	t := record.Table{Method: record.Turns, Bias: 0.05, Series: []record.Series{{Impl: "v0"}, {Impl: "v1"}}}
	for range builds {
		state := min(1, 2*w.Float64())
		for i, time := range times {
			share := min(1, max(0, state+0.1*w.NormFloat64()))
			ns := w.factor(0.02+0.02*share) / ((1-share)/time[0] + share/time[1])
			t.Series[i].Builds = append(t.Series[i].Builds, record.Sample{Slices: series("", ns).Builds[0].Slices, Disturbed: share})
		}
	}
	return t
}

func TestTheRatioIsThatOfAnUndisturbedCore(t *testing.T) {
	held := 0
	for seed := range uint64(100) {
		table := analyzed(newWorld(seed).shared([2][2]float64{{1400, 2700}, {1000, 1100}}))
		row := table.Rows[1]
		if row.Disturbed == nil || math.Abs(row.Disturbed.Value/2.45-1) > 0.05 || math.Abs(table.Rows[0].NsPerOp/1400-1) > 0.1 || row.Verdict != Faster {
			t.Fatalf("seed %d: got %+v, want 1.4 times as fast, and 2.45 when disturbed", seed, row)
		}
		if row.Speedup.Low <= 1.4 && 1.4 <= row.Speedup.High {
			held++
		}
	}
	if held < 95 {
		t.Errorf("%d of 100 intervals hold the truth", held)
	}
}

func TestStatesThatDisagreeGiveNoWinner(t *testing.T) {
	table := analyzed(newWorld(1).shared([2][2]float64{{800, 1600}, {1000, 1100}}))
	if table.Rows[1].Verdict != Unclear || table.Winner != "" || len(warned(table, record.Neighbour)) != 1 || len(warned(table, record.Placement)) > 0 {
		t.Errorf("got %+v with the warnings %v", table.Rows[1], table.Warnings)
	}
}

func TestATieOnADisturbedCoreHidesNoSlowdown(t *testing.T) {
	found := 0
	for seed := range uint64(100) {
		if analyzed(newWorld(seed).shared([2][2]float64{{1000, 1900}, {1700, 1900}})).Rows[1].Verdict == Slower {
			found++
		}
	}
	if found < 90 {
		t.Errorf("a slowdown of 70%% was found in %d runs of 100", found)
	}
}

func TestLikeCodeUsesDisturbedTimeToo(t *testing.T) {
	wins, found := 0, 0
	for seed := range uint64(300) {
		if v := analyzed(newWorld(seed).shared([2][2]float64{{1000, 1900}, {1000, 1900}})).Rows[1].Verdict; v == Faster || v == Slower {
			wins++
		}
		if analyzed(newWorld(seed).shared([2][2]float64{{1000, 1900}, {1050, 1995}})).Rows[1].Verdict == Slower {
			found++
		}
	}
	if wins > 6 || found < 285 {
		t.Errorf("in 300 runs, twins had %d winners and 5%% was found %d times", wins, found)
	}
}
