package bisect

import (
	"cmp"
	"math"
	"testing"

	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/stats"
)

// tableOf returns two commits' values in a unit, the same in each build.
func tableOf(unit record.Unit, before, after float64, builds int) *stats.Table {
	series := func(name string, value float64) record.Series {
		s := record.Series{Impl: name}
		for range builds {
			s.Builds = append(s.Builds, record.Sample{Slices: record.Slices{Ops: []int64{1e6}, NS: []int64{1e9}}, Values: map[record.Unit]float64{unit: value}})
		}
		return s
	}
	table := record.Table{Method: record.Turns, Series: []record.Series{series(record.Base, before), series(record.Head, after)}}
	return &stats.AnalyzeComparison(&record.Comparison{Tables: []record.Table{table}}).Tables[0]
}

func TestASearchInAnotherUnit(t *testing.T) {
	for name, tt := range map[string]struct {
		unit   record.Unit
		values []float64
		want   int // the commit, or zero for none
	}{
		"a first allocation":       {record.Allocs, []float64{0, 0, 0, 0, 1, 1}, 4},
		"one more of many":         {record.Allocs, []float64{1000, 1000, 1001, 1001, 1001}, 2},
		"a leak, then a worse one": {record.Retained, []float64{0, 0, 64, 64, 256, 256}, 2},
		"a larger heap":            {record.PeakHeap, []float64{4e6, 4e6, 4e6, 9e7, 9e7}, 3},
		"a rate that falls":        {"hits/s", []float64{9, 5, 5, 5}, 1},
		"a rate that ends":         {"hits/s", []float64{9, 9, 0, 0}, 2},
		"a rate that rises":        {"hits/s", []float64{5, 5, 9}, 0},
	} {
		last := len(tt.values) - 1
		scale := NewScale(tableOf(tt.unit, tt.values[0], tt.values[last], stats.WantedBuilds), tt.unit)
		measure := func(before, after, builds int) (Reading, error) {
			r, ok := scale.Read(tableOf(tt.unit, tt.values[before], tt.values[after], cmp.Or(builds, stats.WantedBuilds)))
			if !ok || math.IsNaN(r.Spread) {
				t.Fatalf("%s: no reading: %+v", name, r)
			}
			return r, nil
		}
		ends, _ := measure(0, last, 0)
		got, err := Search(last, ends, measure)
		if err != nil || (got.Finding == record.Found) != (tt.want > 0) || tt.want > 0 && got.After != tt.want {
			t.Errorf("%s: %+v, %v; want commit %d", name, got, err, tt.want)
		}
	}
}
