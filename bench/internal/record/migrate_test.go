package record

import (
	"encoding/json"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestFormat1FiguresBecomeOneSample(t *testing.T) {
	const builds = `"builds": [{"ops": [2], "ns": [10]}, {"ops": [2], "ns": [12]}]`
	text := []byte(`{"format": 1, "comparisons": [{"tables": [
		{"method": "paired",
		 "series": [{` + builds + `, "bytes_per_op": 64, "allocs_per_op": 0.9, "metrics": {"hits/op": 3}}, {` + builds + `}],
		 "control": {` + builds + `, "bytes_per_op": 65}},
		{"method": "unpaired", "series": [{` + builds + `, "bytes_per_op": 0}, {` + builds + `, "bytes_per_op": 8, "allocs_per_op": 1}]}
	]}]}`)
	var run Run
	if err := json.Unmarshal(text, &run); err != nil {
		t.Fatal(err)
	}
	if err := run.migrate(text); err != nil || run.Format != Format {
		t.Fatalf("format %d, %v", run.Format, err)
	}
	var got []map[Unit][]float64
	for _, table := range run.Comparisons[0].Tables {
		for _, s := range table.AllSeries() {
			values := map[Unit][]float64{}
			for _, unit := range s.Units() {
				values[unit] = s.Values(unit)
			}
			got = append(got, values)
		}
	}
	want := []map[Unit][]float64{
		{Time: {5, 6}, Bytes: {64}, Allocs: {0.9}, "hits/op": {3}},
		{Time: {5, 6}, Bytes: {0}, Allocs: {0}},
		{Time: {5, 6}, Bytes: {65}, Allocs: {0}},
		{Time: {5, 6}},
		{Time: {5, 6}, Bytes: {8}, Allocs: {1}},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
