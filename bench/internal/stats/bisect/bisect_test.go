package bisect

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/stats"
)

const last = 32

// A history is a simulated repository on a noisy machine.
type history struct {
	*rand.Rand
	time   func(commit int) float64
	broken []int
	noise  float64 // of one build of one commit
	spikes float64 // the share of builds that a busy spell slows by half
	builds int     // spent so far
}

// measure settles as the engine does: it adds builds while the verdict is unclear.
func (h *history) measure(before, after, builds int) (Reading, error) {
	if slices.Contains(h.broken, after) {
		return Reading{}, ErrUnusable
	}
	looks := []int{builds}
	if builds == 0 {
		looks = []int{12, 24, 48}
	}
	table := record.Table{Method: record.Launched, Series: make([]record.Series, 2)}
	var row stats.Row
	for _, look := range looks {
		for ; len(table.Series[0].Builds) < look; h.builds++ {
			for i, commit := range []int{before, after} {
				ns := 1e6 * h.time(commit) * math.Exp(h.noise*h.NormFloat64())
				if h.Float64() < h.spikes {
					ns *= 1.5
				}
				sample := record.Sample{Slices: record.Slices{Ops: []int64{1}, NS: []int64{int64(ns)}}}
				table.Series[i].Builds = append(table.Series[i].Builds, sample)
			}
		}
		row = stats.AnalyzeComparison(&record.Comparison{Tables: []record.Table{table}}).Tables[0].Rows[1]
		if row.Verdict != stats.Unclear {
			break
		}
	}
	return Reading{Slowdown: row.Units[0].Ratio, Verdict: row.Verdict, Spread: row.Spread, Builds: len(table.Series[0].Builds)}, nil
}

func (h *history) search(t *testing.T) Result {
	t.Helper()
	ends, _ := h.measure(0, last, 0)
	result, err := Search(last, ends, h.measure)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// steps returns times that are multiplied by a factor at each of some commits.
func steps(factors map[int]float64) func(int) float64 {
	return func(commit int) float64 {
		time := 1.0
		for at := range commit + 1 {
			if factor, ok := factors[at]; ok {
				time *= factor
			}
		}
		return time
	}
}

func seeded(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 0)) }

func TestItNamesTheSlowCommitAndNoOther(t *testing.T) {
	const tries = 200
	for name, tt := range map[string]struct {
		noise, spikes         float64
		leastRight, mostSpent int
	}{
		"quiet":  {0.015, 0, 199, 45},
		"noisy":  {0.05, 0, 194, 200},
		"bursty": {0.015, 0.03, 190, 200},
	} {
		right, spent := 0, 0
		for try := range tries {
			culprit := 1 + try%last
			h := history{Rand: seeded(try), time: steps(map[int]float64{culprit: 1.1}), noise: tt.noise, spikes: tt.spikes}
			h.broken = slices.DeleteFunc([]int{16, 1 + h.IntN(last-1)}, func(commit int) bool { return commit == culprit })
			got := h.search(t)
			spent += h.builds
			switch {
			case got.Finding == record.Found && got.After == culprit:
				right++
			case got.Finding != record.Inconclusive:
				t.Errorf("%s: commit %d is slow, but got %+v", name, culprit, got)
			}
		}
		if right < tt.leastRight || spent > tt.mostSpent*tries {
			t.Errorf("%s: right %d times in %d, in %d builds a try; want %d, in %d", name, right, tries, spent/tries, tt.leastRight, tt.mostSpent)
		}
	}
}

func TestItBlamesNoCommitWithoutAStep(t *testing.T) {
	for name, tt := range map[string]struct {
		time  func(int) float64
		usual record.Finding
	}{
		"no change":  {steps(nil), record.NoSlowdown},
		"a speed-up": {steps(map[int]float64{9: 0.8}), record.NoSlowdown},
		"a creep":    {func(commit int) float64 { return math.Pow(1.01, float64(commit)) }, record.Gradual},
		"a slope":    {func(commit int) float64 { return math.Pow(1.05, float64(commit)) }, record.Gradual},
	} {
		findings := map[record.Finding]int{}
		for try := range 100 {
			h := history{Rand: seeded(try), time: tt.time, noise: 0.015}
			findings[h.search(t).Finding]++
		}
		if findings[record.Found] > 0 || findings[tt.usual] < 95 {
			t.Errorf("%s: got %v, want none found, and %s nearly always", name, findings, tt.usual)
		}
	}
}

func TestOfTwoSlowCommitsItNamesTheFirst(t *testing.T) {
	h := history{Rand: seeded(1), time: steps(map[int]float64{5: 1.1, 20: 1.4}), noise: 0.015}
	if got := h.search(t); got.Finding != record.Found || got.After != 5 || !slices.Equal(got.Later, []int{20}) {
		t.Errorf("got %+v, want commit 5, and 20 later", got)
	}
}

func TestBrokenCommitsBesideTheSlowOneStayInItsRange(t *testing.T) {
	h := history{Rand: seeded(1), time: steps(map[int]float64{16: 1.1}), broken: []int{15, 16, 17}, noise: 0.015}
	if got := h.search(t); got.Finding != record.Found || got.Before != 14 || got.After != 18 {
		t.Errorf("got %+v, want 14 to 18", got)
	}
}

func TestEndsThatFewBuildsLeaveUnclearAreMeasuredAgain(t *testing.T) {
	h := history{Rand: seeded(1), time: steps(map[int]float64{20: 1.1}), noise: 0.05}
	ends, _ := h.measure(0, last, 2)
	if got, err := Search(last, ends, h.measure); ends.Verdict != stats.Unclear || err != nil || got.Finding != record.Found || got.After != 20 {
		t.Errorf("from %+v got %+v, %v; want commit 20", ends, got, err)
	}
}

func TestAWrongTurnIsMended(t *testing.T) {
	h := history{Rand: seeded(1), time: steps(map[int]float64{20: 1.1}), noise: 0.01}
	ends, _ := h.measure(0, last, 0)
	misled := false
	got, err := Search(last, ends, func(before, after, builds int) (Reading, error) {
		if !misled {
			misled = true
			return ends, nil
		}
		return h.measure(before, after, builds)
	})
	if err != nil || got.Finding != record.Found || got.After != 20 {
		t.Errorf("got %+v, %v; want commit 20", got, err)
	}
}

func TestAnErrorLeavesTheRangeSoFar(t *testing.T) {
	h := history{Rand: seeded(1), time: steps(map[int]float64{20: 1.5}), noise: 0.01}
	ends, _ := h.measure(0, last, 0)
	stopped := errors.New("stopped")
	got, err := Search(last, ends, func(before, after, builds int) (Reading, error) {
		if after == 20 {
			return Reading{}, stopped
		}
		return h.measure(before, after, builds)
	})
	if !errors.Is(err, stopped) || got.Finding != record.Inconclusive || got.Before != 16 || got.After != 24 {
		t.Errorf("got %+v, %v; want unclear, from 16 to 24", got, err)
	}
}
