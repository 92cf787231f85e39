package stats

import (
	"math"
	"slices"
	"testing"

	"example.com/hotpath/bench/internal/record"
)

// sides returns a table of base and head, equally fast, with these figures in a unit.
func sides(unit record.Unit, base, head []float64) record.Table {
	t := record.Table{Method: record.Launched}
	for i, values := range [][]float64{base, head} {
		s := series([]string{record.Base, record.Head}[i], times(max(len(base), len(head)), 100)...)
		for build, value := range values {
			s.Builds[build].Values = map[record.Unit]float64{unit: value}
		}
		t.Series = append(t.Series, s)
	}
	return t
}

const mib = 1 << 20

// times returns n figures that go round the given ones.
func times(n int, values ...float64) []float64 { return slices.Repeat(values, n)[:n] }

func TestEveryUnitGetsARatioAndAVerdict(t *testing.T) {
	tests := []struct {
		name       string
		unit       record.Unit
		base, head []float64
		ratio      float64
		want       Verdict
	}{
		{"a first allocation", record.Allocs, times(12, 0), times(12, 1), Unbounded, Worse},
		{"a first allocation, in one build", record.Allocs, times(1, 0), times(1, 1), Unbounded, Worse},
		{"a first allocation, beside the runtime's", record.Allocs, times(12, 0.001, 0), times(12, 1, 1.002), Unbounded, Worse},
		{"the last allocation", record.Allocs, times(12, 1), times(12, 0), 0, Better},
		{"one more in a hundred", record.Allocs, times(12, 100), times(12, 101), 1.01, Worse},
		{"none", record.Allocs, times(12, 0), times(12, 0), 1, Same},
		{"the runtime's, from none", record.Allocs, times(12, 0), times(12, 0.02), 1, Same},
		{"the runtime's, on top", record.Allocs, times(12, 3), times(12, 3.1, 3.2), 1, Same},
		{"the runtime's, in one build of many", record.Allocs, times(12, 0), times(12, 0, 0, 0, 0, 0, 4), Unbounded, Unclear},
		{"the runtime's bytes", record.Bytes, times(12, 0), times(12, 3), 1, Same},
		{"half the bytes", record.Bytes, times(12, 128), times(12, 64), 0.5, Better},
		{"a cost", "misses/op", times(12, 10, 10.1), times(12, 12, 12.1), 1.199, Worse},
		{"a rate", "rows/s", times(12, 10, 10.1), times(12, 12, 12.1), 1.199, Better},
		{"a small metric", "share", times(12, 0.001), times(12, 0.002), 2, Worse},
		{"a noisy metric", "misses/op", times(12, 10, 20, 30), times(12, 30, 12), 1.05, Unclear},
		{"one figure", "misses/op", times(1, 10), times(1, 12), 1.2, Unclear},
		{"a negative metric", "gain", times(12, -1), times(12, 2), 1, Unclear},
		{"not a number", "gain", times(12, 1), times(12, math.NaN()), 1, Unclear},
		{"a stream", record.PeakHeap, times(1, 127*mib), times(1, 3.4*mib), 0.027, Better},
		{"a small heap grows", record.PeakHeap, times(12, 0.5*mib), times(12, 8*mib), 16, Worse},
		{"the collector's step", record.PeakHeap, times(12, 3.2*mib), times(12, 3.9*mib), 1, Same},
		{"the collector's step, in one build", record.PeakHeap, times(1, 3.2*mib), times(1, 3.9*mib), 1, Same},
		{"a larger GOGC, in one build", record.PeakHeap, times(1, 3.4*mib), times(1, 15.3*mib), 4.5, Worse},
		{"a slow leak", record.Retained, times(12, 0), times(12, 0.25), Unbounded, Worse},
		{"a leak fixed", record.Retained, times(12, 64), times(12, 0), 0, Better},
		{"no leak", record.Retained, times(12, 0), times(12, 0), 1, Same},
		{"on one side", record.Bytes, nil, times(12, 96), 1, Unclear},
	}
	for _, tt := range tests {
		got := analyzed(sides(tt.unit, tt.base, tt.head)).Rows[1].Units[1]
		if got.Unit != tt.unit || got.Verdict != tt.want || !(math.Abs(got.Ratio.Value-tt.ratio) < 0.001) {
			t.Errorf("%s: got %+v, want %s at a ratio of %v", tt.name, got, tt.want, tt.ratio)
		}
	}
}

func TestEqualCountsAreWholeAndExact(t *testing.T) {
	got := analyzed(sides(record.Allocs, times(12, 1.0005, 1.03, 1), times(12, 2.0001, 2))).Rows[1].Units[1]
	if got.Value != 2 || got.Ratio.Low != got.Ratio.High || math.Abs(got.Ratio.Value-2) > 1e-12 {
		t.Errorf("got %+v, want exactly 2, and twice the base", got)
	}
}

func TestAUnitFromSomeBuildsIsPairedByThem(t *testing.T) {
	table := sides(record.CPUTime, times(12, 100, 200, 300), times(12, 110, 220, 330))
	for _, s := range table.Series {
		for _, build := range s.Builds[4:] {
			clear(build.Values)
		}
	}
	if got := analyzed(table).Rows[1].Units[1]; got.Verdict != Worse {
		t.Errorf("got %+v, want worse", got)
	}
}

func TestADeclaredDirectionOverrulesTheName(t *testing.T) {
	table := sides("faults/s", times(12, 10), times(12, 20))
	table.Better = map[record.Unit]record.Direction{"faults/s": record.Lower}
	if got := analyzed(table).Rows[1].Units[1]; got.Verdict != Worse || got.Better != record.Lower || !got.Declared {
		t.Errorf("got %+v, want worse, as declared", got)
	}
}

func TestTheBytesOfARealAllocationCountHoweverFewTheOperations(t *testing.T) {
	table := sides(record.Bytes, times(12, 0), times(12, 2))
	for i, s := range table.Series {
		for _, build := range s.Builds {
			build.Values[record.Allocs] = float64(i)
		}
	}
	if got := analyzed(table).Rows[1].Units[1]; got.Verdict != Worse {
		t.Errorf("got %+v, want worse", got)
	}
}

func TestTimeIsAUnitLikeAnyOther(t *testing.T) {
	row := analyzed(newWorld(1).table(1000, 500)).Rows[1]
	got, want := row.Units[0], row.Speedup.Inverse()
	if got.Unit != record.Time || got.Verdict != Faster || math.Abs(got.Ratio.Low-want.Low)+math.Abs(got.Ratio.High-want.High) > 1e-9 {
		t.Errorf("got %+v, want faster, at %v", got, want)
	}
}

func TestAGrownHeapKeepsItsLowerBound(t *testing.T) {
	got := analyzed(sides(record.PeakHeap, times(4, 0.04*mib), times(4, 1.8*mib, 3*mib))).Rows[1].Units[1]
	if got.Verdict != Worse || got.Ratio.Low < 2 {
		t.Errorf("got %+v, want worse, with a lower bound well above 1", got)
	}
}
