package results

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/hotpath/bench/internal/record"
)

func partOf(name string, settings record.Settings, comparisons ...record.Comparison) part {
	return part{run: &record.Run{Origins: []record.Origin{{Name: name, Settings: settings}}, Comparisons: comparisons}}
}

func merged(t *testing.T, profiles string, parts ...part) *record.Run {
	t.Helper()
	run, err := merge(parts, profiles)
	if err != nil {
		t.Fatal(err)
	}
	return run
}

func TestMergeTellsNamesakesApart(t *testing.T) {
	type c = record.Comparison
	run := merged(t, "",
		partOf("a", record.Settings{}, c{Name: "Step"}, c{Name: "Whole", Kernel: "Step"}, c{Name: "Sum", Package: "x/p"}),
		partOf("b", record.Settings{}, c{Name: "Step"}, c{Name: "Whole", Kernel: "Step"}, c{Name: "Sum", Package: "x/q"}, c{Name: "Twin"}),
		partOf("b", record.Settings{}, c{Name: "Twin"}, c{Name: "Alone"}))
	var got []string
	for _, c := range run.Comparisons {
		got = append(got, strings.TrimSpace(fmt.Sprint(c.Origin, " ", c.Name, " ", c.Kernel)))
	}
	want := []string{"0 Step@a", "0 Whole@a Step@a", "0 p.Sum", "1 Step@b", "1 Whole@b Step@b", "1 q.Sum", "1 Twin@1", "2 Twin@2", "2 Alone"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestMergeKeepsEachRunsProfiles(t *testing.T) {
	var parts []part
	for _, name := range []string{"a", "b", "lost"} {
		p := partOf(name, record.Settings{}, record.Comparison{Name: "Sum", Profiles: []record.Profile{{CPU: "Sum/x.cpu", Allocs: "Sum/x.allocs"}}})
		p.Profiles = filepath.Join(t.TempDir(), name)
		parts = append(parts, p)
		if name == "lost" {
			continue
		}
		if err := os.MkdirAll(filepath.Join(p.Profiles, "Sum"), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(p.Profiles, "Sum", "x.cpu"), []byte(name), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	dir := t.TempDir()
	run := merged(t, dir, parts...)
	for i, want := range []string{"a", "b"} {
		if got, err := os.ReadFile(filepath.Join(dir, run.Comparisons[i].Profiles[0].CPU)); string(got) != want {
			t.Errorf("the profile of %s holds %q (%v)", want, got, err)
		}
	}
	if run.Comparisons[2].Profiles != nil || !strings.Contains(fmt.Sprint(run.Warnings), "run lost are missing") {
		t.Errorf("profiles = %v, warnings = %v", run.Comparisons[2].Profiles, run.Warnings)
	}
}

func TestMergeChecksShards(t *testing.T) {
	run := merged(t, "", partOf("a", record.Settings{Shard: "1/4", Commit: "x"}), partOf("b", record.Settings{Shard: "3/4", Commit: "y"}))
	if len(run.Warnings) != 2 || !strings.Contains(run.Warnings[0].Message, "different commits") || !strings.HasSuffix(run.Warnings[1].Message, "2/4, 4/4.") {
		t.Errorf("warnings = %v", run.Warnings)
	}
}

func TestMergeWarnsOfRunsThatWereNotMeasuredAlike(t *testing.T) {
	for want, change := range map[string]func(*record.Origin){
		"": func(o *record.Origin) { // nothing that moves a figure, and nothing that is known to differ
			o.Settings.Flags, o.Machine.Family, o.Machine.Model = []string{"--name=b", "--budget=1m"}, 0, 0
		},
		"processor model: family 25 model 1 in a; family 26 model 1 in b": func(o *record.Origin) { o.Machine.Family = 26 },
		"caches":                              func(o *record.Origin) { o.Machine.L2 *= 2 },
		"environment: none in a; GOGC=9 in b": func(o *record.Origin) { o.Settings.Env = map[string]string{"GOGC": "9"} },
		"--tags=purego in b":                  func(o *record.Origin) { o.Settings.Flags = []string{"--tags=purego"} },
	} {
		a, b := partOf("a", record.Settings{Hotpath: "v1"}), partOf("b", record.Settings{Hotpath: "v1"})
		machine := record.Machine{CPU: "One Name", Family: 25, Model: 1, L1: 32 << 10, L2: 1 << 20}
		a.run.Origins[0].Machine, b.run.Origins[0].Machine = machine, machine
		change(&b.run.Origins[0])
		if got := merged(t, "", a, b).Warnings; len(got) != min(1, len(want)) || !strings.Contains(fmt.Sprint(got), want) {
			t.Errorf("got %v, want %q", got, want)
		}
	}
}

func TestMergeKeepsWhatWasNotMeasuredWithItsOwnRun(t *testing.T) {
	a, b := partOf("a", record.Settings{}, record.Comparison{Name: "Sum"}), partOf("b", record.Settings{})
	a.run.Unmeasured = []record.Unmeasured{{Comparison: "Sum", Workload: "large"}}
	b.run.Unmeasured = []record.Unmeasured{{Comparison: "Sum", Side: record.Base}, {Comparison: "Sum", Side: record.Head}, {Comparison: "Other"}}
	var got []string
	for _, u := range merged(t, "", a, b).Unmeasured {
		got = append(got, u.Name())
	}
	if diff := cmp.Diff([]string{"Sum@a/large", "Sum@b", "Sum@b", "Other"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestMergeKeepsOneGate(t *testing.T) {
	time, allocs := record.Limit{Unit: record.Time, Percent: 5}, record.Limit{Unit: record.Allocs}
	gated := func(strict bool, limits ...record.Limit) part {
		p := partOf("x", record.Settings{})
		p.run.Gate = &record.Gate{Limits: limits, Strict: strict}
		return p
	}
	if gate := merged(t, "", gated(true, time, allocs), gated(false, allocs, time)).Gate; !gate.Strict || len(gate.Limits) != 2 {
		t.Errorf("got %+v", gate)
	}
	_, err := merge([]part{gated(false, time), gated(false, allocs)}, "")
	wantError(t, err, "different gates")
}

func TestMergeChecksThatShardsMeasuredOneHistory(t *testing.T) {
	shard := func(shard, oldest string) part {
		return partOf("x", record.Settings{Shard: shard, Sides: []record.Side{{Commit: oldest}, {Commit: "new"}}})
	}
	if got := merged(t, "", shard("1/2", "old"), shard("2/2", "old")).Warnings; len(got) > 0 {
		t.Errorf("got %v", got)
	}
	if got := merged(t, "", shard("1/2", "old"), shard("2/2", "older")).Warnings; !strings.Contains(fmt.Sprint(got), "different commits") {
		t.Errorf("got %v", got)
	}
}

func TestMergeKeepsWhatAChangeReaches(t *testing.T) {
	shard := func(unaffected string) part {
		p := partOf("latest", record.Settings{})
		p.run.Unaffected, p.run.Uncovered = []record.Unaffected{{Comparison: unaffected}}, []record.Uncovered{{Function: "m.F"}}
		p.run.Changed, p.run.Modules = record.Changed{"a.go": {{First: 1, Last: 2}}}, map[string]string{"m": "."}
		return p
	}
	got, want := merged(t, "", shard("A"), shard("B")), shard("A").run
	want.Format, want.Origins, want.Unaffected = record.Format, got.Origins, append(want.Unaffected, record.Unaffected{Comparison: "B"})
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
