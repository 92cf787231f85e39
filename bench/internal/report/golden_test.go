package report_test

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/stats"
)

var update = flag.Bool("update", false, "rewrite the golden files in testdata")

// fixedSummary is written out, so that the golden files do not move with the statistics.
func fixedSummary() *stats.Summary {
	series := func(impl string, ns int64, bytes, allocs float64) record.Series {
		values := map[record.Unit]float64{record.Bytes: bytes, record.Allocs: allocs}
		return record.Series{Impl: impl, Builds: []record.Sample{
			{Slices: record.Slices{Ops: []int64{60, 40}, NS: []int64{60 * ns, 40 * ns}}, Values: values},
			{Slices: record.Slices{Ops: []int64{100}, NS: []int64{100*ns + 50}, Stolen: []int64{20}}, Values: values},
		}}
	}
	run := newRun(comparison("Sum", record.Table{
		Workload: "input=mixed", Method: record.Turns, Checked: true, Inputs: 4096, Bytes: 1000,
		Series:   []record.Series{series("loop", 500, 64, 0.9), series("pairs", 490, 0, 0), series("unrolled", 125, 0, 0)},
		Control:  new(series("loop", 501, 64, 0.9)),
		Declined: []record.Declined{{Impl: "simd", Reason: "it needs AVX2"}},
	}))
	c := &run.Comparisons[0]
	timed := func(ns float64, verdict stats.Verdict) []stats.Figure {
		ratio := stats.Interval{Value: ns / 500, Low: ns / 500, High: ns / 500}
		return []stats.Figure{{Unit: record.Time, Value: ns, Better: record.Lower, Ratio: ratio, Verdict: verdict}}
	}
	return &stats.Summary{Run: run, Comparisons: []stats.Comparison{{Record: c, Tables: []stats.Table{{
		Record: &c.Tables[0], Builds: 2,
		Rows: []stats.Row{
			{Impl: "loop", NsPerOp: 500, Units: []stats.Figure{
				timed(500, stats.Same)[0],
				{Unit: record.Bytes, Value: 64, Better: record.Lower, Ratio: stats.Interval{Value: 1, Low: 1, High: 1}, Verdict: stats.Same},
				{Unit: record.Allocs, Value: 0.9, Better: record.Lower, Ratio: stats.Interval{Value: 1, Low: 1, High: 1}, Verdict: stats.Same},
			}, Throughput: 2e9, Speedup: stats.Interval{Value: 1, Low: 1, High: 1}, Verdict: stats.Same},
			{Impl: "pairs", NsPerOp: 490, Units: timed(490, stats.Unclear), Throughput: 2.04e9, Speedup: stats.Interval{Value: 1.02, Low: 0.99, High: 1.051}, Verdict: stats.Unclear, Settle: "add builds", Spread: 0.02},
			{Impl: "unrolled", NsPerOp: 125, Units: timed(125, stats.Faster), Throughput: 8e9, Speedup: stats.Interval{Value: 4, Low: 3.5, High: 4.5}, Verdict: stats.Faster, Spread: 0.12},
		},
		Winner: "unrolled", Leaders: []string{"unrolled"}, RunnerUp: "pairs", Lead: stats.Interval{Value: 3.92, Low: 3.4, High: 4.4},
		Control:  &stats.Interval{Value: 0.998, Low: 0.992, High: 1.004},
		Warnings: []record.Warning{{Kind: record.Placement, Impl: "unrolled", Message: "it moves", Advice: "align it"}},
	}}}}}
}

func TestGoldenFiles(t *testing.T) {
	at := record.At(t.TempDir(), "demo")
	save(t, fixedSummary(), at)
	files := readAll(t, at.Results)
	files["terminal.txt"] = printed(t, fixedSummary(), false)
	for _, name := range []string{"summary.json", "bench.txt", "report.md", "terminal.txt"} {
		golden := filepath.Join("testdata", name+".golden")
		if *update {
			check(t, os.WriteFile(golden, []byte(files[name]), 0o644))
		}
		want, err := os.ReadFile(golden)
		check(t, err)
		if diff := cmp.Diff(strings.ReplaceAll(string(want), "\r\n", "\n"), files[name]); diff != "" {
			t.Errorf("%s (-want +got; -update accepts it):\n%s", name, diff)
		}
	}
}
