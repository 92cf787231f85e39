package stats

import (
	"testing"

	"example.com/hotpath/bench/internal/record"
)

func TestAHistoryHasAStepWhereNeighboursDiffer(t *testing.T) {
	run := &record.Run{
		Origins:     make([]record.Origin, 1),
		Comparisons: []record.Comparison{{Tables: []record.Table{newWorld(1).table(100, 100, 125, 125, 125, 50)}}},
	}
	if got := Analyze(run).Comparisons[0].Steps; got != nil {
		t.Errorf("variants have steps: %+v", got)
	}
	run.Origins[0].Settings.Kind = record.KindHistory
	got := Analyze(run).Comparisons[0].Steps
	if len(got) != 2 || got[0].After != "v2" || !near(got[0].Speedup, 0.8) || got[1].Before != "v4" || got[1].Verdict != Faster {
		t.Errorf("got %+v, want a slowdown at v2 and a speed-up after v4", got)
	}
}
