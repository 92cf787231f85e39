package run

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/hotpath/bench/internal/record"
)

// These tests hold the engine to what a long go test would give. They go by counts and bytes, not by times.

func TestACacheGetsTheTimeToWarm(t *testing.T) {
	c := config("Caches")
	c.Builds = 4
	series := measured(t, c).Comparisons[0].Tables[0].Series[0]
	if bytes, _ := series.Mean(record.Bytes); bytes > 100 {
		t.Errorf("%v B/op over %d operations, where a cold cache takes 1024", bytes, series.Builds[0].TotalOps())
	}
}

func TestAPoolKeepsItsObjects(t *testing.T) {
	if bytes := lone(t, "Pools").Values[record.Bytes]; bytes > 1100 {
		t.Errorf("%v B/op, want 1024", bytes)
	}
}

func TestOnlyCodeThatUsesGoroutinesGetsSeveralCores(t *testing.T) {
	t.Setenv("GOMAXPROCS", "3")
	got := map[string]int{}
	for _, table := range measured(t, config("Cores")).Comparisons[0].Tables {
		got[table.Workload] = table.GOMAXPROCS()
	}
	if diff := cmp.Diff(map[string]int{"serial": 0, "garbage": 0, "set-up": 0, "RunParallel": 3, "if-it-can": 3, "worker": 3}, got); diff != "" {
		t.Errorf("GOMAXPROCS (-want +got):\n%s", diff)
	}
}

func TestTheFlagOverrulesTheCodesOwnGOMAXPROCS(t *testing.T) {
	t.Setenv("SETS_PROCS", "1")
	c := config("Procs")
	c.CPUs = []int{1, 2}
	for i, table := range measured(t, c).Comparisons[0].Tables {
		if procs, _ := table.Series[0].Mean("procs"); int(procs) != i+1 || table.Procs != i+1 {
			t.Errorf("the table for --cpu %d ran at %v", table.Procs, procs)
		}
	}
}

func TestSubBenchmarksShareTheirSetUp(t *testing.T) {
	visits := t.TempDir()
	t.Setenv("VISITS", visits)
	measured(t, config("SharedSetUp"))
	files, err := os.ReadDir(visits)
	shared := 0
	for _, file := range files {
		if ran, _ := os.ReadFile(filepath.Join(visits, file.Name())); string(ran) == "01234567" {
			shared++
		}
	}
	if err != nil || shared < 2 { // the survey, and the build
		t.Errorf("%d of %d set-ups served all eight sub-benchmarks (%v)", shared, len(files), err)
	}
}

func TestMemoryOfKnownSize(t *testing.T) {
	values := map[string]map[record.Unit]float64{}
	c := config("Memory")
	c.Unit = record.PeakHeap
	for _, table := range measured(t, c).Comparisons[0].Tables {
		sample := table.Series[0].Builds[0]
		values[table.Workload] = sample.Values
		sample.Values[record.Time] = sample.NsPerOp()
	}
	if peak := values["buffer"][record.PeakHeap]; math.Abs(peak/(32<<20)-1) > 0.1 {
		t.Errorf("a buffer of 32 MiB has a peak heap of %v", peak)
	}
	for name, want := range map[string]float64{
		"leak": 64, "local-leak": 64, "local-leak-in-garbage": 64, "leak-beside-cache": 64, "garbage": 0, "buffer": 0, "cache": 0, "pool": 0,
	} {
		if got, ok := values[name][record.Retained]; !ok || math.Abs(got-want) > 0.15*want {
			t.Errorf("%s retains %v B/op, want %v", name, got, want)
		}
	}
	if sleep := values["sleep"]; sleep[record.CPUTime] > sleep[record.Time]/2 {
		t.Errorf("a sleep has the figures %v", sleep)
	}
}

func TestALeakIsNotInARivalsPeak(t *testing.T) {
	series := measured(t, config("LeaksFirst"), library).Comparisons[0].Tables[0].Series
	if leak, peak := series[0].Builds[0].Values[record.Retained], series[1].Builds[0].Values[record.PeakHeap]; leak < 1000 || peak > 16<<20 {
		t.Errorf("one leaks %v B/op, and the other has a peak heap of %v", leak, peak)
	}
}

func TestAFailureToMeasureMemoryIsNotTheBenchmarks(t *testing.T) {
	run := measured(t, config("DiesWithExactCollections"))
	if len(run.Comparisons) != 1 || len(run.Unmeasured) > 0 || len(run.Warnings) != 1 || !strings.Contains(run.Warnings[0].Message, "memory") {
		t.Errorf("got the comparisons %+v, the warnings %+v, and without samples %+v", run.Comparisons, run.Warnings, run.Unmeasured)
	}
}

func TestUnaffectedBenchmarksAreNotRun(t *testing.T) {
	c := config("Panics|Fails")
	c.Unaffected = func(_, name string) string {
		return map[string]string{"BenchmarkPanics": "whole", "BenchmarkFails/wrong": "part"}[name]
	}
	run := measured(t, c, older, sample)
	wantShape(t, run, "fine: -tags=older head +-tags=older")
	if diff := cmp.Diff([]record.Unaffected{{Comparison: "Panics", Why: "whole"}, {Comparison: "Fails", Workload: "wrong", Why: "part"}}, run.Unaffected); diff != "" {
		t.Error(diff)
	}
}

func TestAnUnknownUnitIsRefusedAfterTheSurvey(t *testing.T) {
	c := config("Procs")
	c.Gate = &record.Gate{Limits: record.Limits{{Unit: "porcs"}}}
	if run, err := measure(t, c, older, sample); run != nil || err == nil || !strings.Contains(err.Error(), "the nearest are procs") {
		t.Errorf("error = %v", err)
	}
}
