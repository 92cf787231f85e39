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
