package stats

import (
	"testing"

	"example.com/hotpath/bench/internal/record"
)

func TestACloseVerdictOnUnlikeGarbageIsWarnedOf(t *testing.T) {
	for name, test := range map[string]struct {
		ns    float64 // the baseline takes 1000
		bytes [2]float64
		want  bool
	}{
		"garbage traded for work": {880, [2]float64{400, 0}, true},
		"work traded for garbage": {1150, [2]float64{40, 400}, true},
		"called the same":         {1000, [2]float64{400, 0}, true},
		"far faster":              {500, [2]float64{400, 0}, false},
		"more of the same work":   {1050, [2]float64{400, 420}, false},
		"little garbage":          {880, [2]float64{16, 0}, false},
	} {
		table := newWorld(1).table(1000, test.ns)
		for i, s := range table.Series {
			for build := range s.Builds {
				s.Builds[build].Values = map[record.Unit]float64{record.Bytes: test.bytes[i]}
			}
		}
		if got := warned(analyzed(table), record.Collector); (len(got) > 0) != test.want {
			t.Errorf("%s: warned of %v", name, got)
		}
	}
}

func TestBiasWidensOnlyTheIntervalsOfUnlikeCode(t *testing.T) {
	for rivalBytes, want := range map[float64]Verdict{1000: Faster, 0: Unclear} {
		table := newWorld(1).table(1000, 975)
		table.Bias = 0.05
		for i, bytes := range []float64{1000, rivalBytes} {
			for build := range table.Series[i].Builds {
				table.Series[i].Builds[build].Values = map[record.Unit]float64{record.Bytes: bytes}
			}
		}
		if got := analyzed(table); got.Rows[1].Verdict != want || len(warned(got, record.Collector)) > 0 {
			t.Errorf("with %v B/op against 1000: got %+v and %v, want %s", rivalBytes, got.Rows[1], got.Warnings, want)
		}
	}
}

func TestBiasGrowsWhereCodeDoesLittleButAllocate(t *testing.T) {
	for baseBytes, want := range map[float64]Verdict{1000: Faster, 7000: Unclear} {
		table := newWorld(1).table(1000, 870)
		table.Bias = 0.08
		for i, bytes := range []float64{baseBytes, 0} {
			for build := range table.Series[i].Builds {
				table.Series[i].Builds[build].Values = map[record.Unit]float64{record.Bytes: bytes}
			}
		}
		if got := analyzed(table).Rows[1]; got.Verdict != want {
			t.Errorf("against %v B/op: got %+v, want %s", baseBytes, got, want)
		}
	}
}
