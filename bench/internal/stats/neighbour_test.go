package stats

import (
	"math"
	"testing"

	"example.com/hotpath/bench/internal/record"
)

// shared measures two variants on a core that is mostly disturbed. Each has an undisturbed time, and a disturbed one.
func (w world) shared(times [2][2]float64) record.Table { return w.sharedFor(2, times) }

// sharedFor has the core wholly disturbed in all but one build in busy.
func (w world) sharedFor(busy float64, times [2][2]float64) record.Table {
	const builds = 40
	t := record.Table{Method: record.Turns, Bias: 0.05, Series: []record.Series{{Impl: "v0"}, {Impl: "v1"}}}
	for range builds {
		state := min(1, busy*w.Float64())
		for i, time := range times {
			share := min(1, max(0, state+0.1*w.NormFloat64()))
			ns := w.factor(0.02+0.02*share) / ((1-share)/time[0] + share/time[1])
			t.Series[i].Builds = append(t.Series[i].Builds, record.Sample{Slices: series("", ns).Builds[0].Slices, Disturbed: share})
		}
	}
	return t
}

// flickering measures two variants on a core that is undisturbed in some builds and disturbed in
// others. In the rest the neighbour comes and goes, and the canary samples that.
func (w world) flickering(builds int, undisturbed, disturbed float64, times [2][2]float64) record.Table {
	const readings = 24
	t := record.Table{Method: record.Turns, Series: []record.Series{{Impl: "v0"}, {Impl: "v1"}}}
	for range builds {
		state := min(1, max(0, (w.Float64()-undisturbed)/(1-undisturbed-disturbed)))
		drift := w.factor(0.02 + 0.03*state)
		for i, time := range times {
			share, seen := min(1, max(0, state+0.5*state*(1-state)*w.NormFloat64())), 0.0
			for range readings {
				if w.Float64() < share {
					seen++
				}
			}
			ns := drift * w.factor(0.02+0.01*share) / ((1-share)/time[0] + share/time[1])
			t.Series[i].Builds = append(t.Series[i].Builds, record.Sample{Slices: series("", ns).Builds[0].Slices, Disturbed: seen / readings})
		}
	}
	return t
}

func TestTwinsKeepTheErrorRateHoweverBusyTheCore(t *testing.T) {
	const runs = 2000
	for _, state := range [][2]float64{{0.6, 0.05}, {0.25, 0.3}, {0.05, 0.6}, {0.005, 0.85}} {
		misses := 0
		for seed := range uint64(runs) {
			table := newWorld(seed).flickering(20, state[0], state[1], [2][2]float64{{1000, 1850}, {1000, 1850}})
			if i := Speedup(&table, &table.Series[0], &table.Series[1], alpha); i.Low > 1 || i.High < 1 {
				misses++
			}
		}
		if misses > 1.4*alpha*runs {
			t.Errorf("undisturbed and disturbed in %v of the builds: %d intervals of %d miss", state, misses, runs)
		}
	}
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

func allocating(table record.Table, bytes ...float64) record.Table {
	for i, s := range table.Series {
		for build := range s.Builds {
			s.Builds[build].Values = map[record.Unit]float64{record.Bytes: bytes[i]}
		}
	}
	return table
}

func TestWhatNeedsAnUndisturbedCore(t *testing.T) {
	for name, tt := range map[string]struct {
		busy    float64
		rival   [2]float64
		bytes   float64
		want    bool
		verdict Verdict
	}{
		"unlike, and in doubt":        {1000, [2]float64{1000, 1020}, 0, true, Unclear},
		"in doubt, often undisturbed": {0.5, [2]float64{1000, 1020}, 0, false, Unclear},
		"twins":                       {1000, [2]float64{1000, 2000}, 400, false, Unclear},
		"like code, a little apart":   {1000, [2]float64{850, 1700}, 340, false, Faster},
		"far apart":                   {1000, [2]float64{300, 310}, 0, true, Faster},
		"a hundredfold":               {1000, [2]float64{10, 18}, 0, false, Faster},
		"far, often undisturbed":      {0.5, [2]float64{300, 310}, 0, false, Faster},
	} {
		table := allocating(newWorld(1).sharedFor(tt.busy, [2][2]float64{{1000, 2000}, tt.rival}), 400, tt.bytes)
		if got, verdict := NeedsQuiet(&table), analyzed(table).Rows[1].Verdict; got != tt.want || verdict != tt.verdict {
			t.Errorf("%s: got %t, and the verdict %s", name, got, verdict)
		}
	}
}

func TestUnlikeCodeOfEqualCostHasNoWinnerHoweverBusyTheCore(t *testing.T) {
	for _, busy := range []float64{2, 8, 30, 1000} {
		wins := 0
		for seed := range uint64(100) {
			if analyzed(allocating(newWorld(seed).sharedFor(busy, [2][2]float64{{1000, 1900}, {1000, 1100}}), 1000, 0)).Rows[1].Verdict != Unclear {
				wins++
			}
		}
		like := analyzed(allocating(newWorld(1).sharedFor(busy, [2][2]float64{{1000, 1900}, {1100, 2090}}), 1000, 1000)).Rows[1].Verdict
		far := analyzed(allocating(newWorld(1).sharedFor(busy, [2][2]float64{{3000, 5700}, {1000, 1100}}), 3000, 0)).Rows[1].Verdict
		if wins > 2 || like != Slower || far != Faster {
			t.Errorf("busy %v: equal costs had %d winners in 100; 10%% more like work is %s, and a third of the cost is %s", busy, wins, like, far)
		}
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

func TestAnIntervalHoldsTheUndisturbedRatioHoweverBusyTheCore(t *testing.T) {
	for _, times := range [][2][2]float64{{{4600, 8700}, {1000, 1500}}, {{1170, 2172}, {1000, 1900}}} {
		for _, busy := range []float64{2, 8, 30, 1000} {
			misses, truth := 0, times[0][0]/times[1][0]
			for seed := range uint64(200) {
				row := analyzed(newWorld(seed).sharedFor(busy, times)).Rows[1]
				if row.Speedup.Low > truth || row.Speedup.High < truth || row.Verdict != Faster {
					misses++
				}
			}
			if misses > 10 {
				t.Errorf("%v times as fast, busy %v: %d runs of 200 miss that", truth, busy, misses)
			}
		}
	}
}

func TestBuildsThatWereAllDisturbedAlikeTellNothingOfAnUndisturbedCore(t *testing.T) {
	const share, truth = 0.4, 4.6
	table := record.Table{Method: record.Turns}
	for i, time := range [][2]float64{{1000 * truth, 8700}, {1000, 1500}} {
		table.Series = append(table.Series, record.Series{})
		for build := range 20 {
			ns := (1 + 0.01*float64((build+i)%2)) / ((1-share)/time[0] + share/time[1])
			table.Series[i].Builds = append(table.Series[i].Builds, record.Sample{Slices: series("", ns).Builds[0].Slices, Disturbed: share})
		}
	}
	if got := Speedup(&table, &table.Series[0], &table.Series[1], alpha); got.Low > truth {
		t.Errorf("%+v does not hold %v", got, truth)
	}
}
