package main

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/hotpath/bench/internal/record"
)

// project returns a folder with a README and a reference run, whose profiles
// have the given size.
func project(t *testing.T, readme string, profileBytes int) (root string, read func() string) {
	root = t.TempDir()
	at, file := record.At(root, runName), filepath.Join(root, "README.md")
	series := func(impl string, ns int64) record.Series {
		s := record.Series{Impl: impl}
		for build := range int64(12) {
			s.Builds = append(s.Builds, record.Sample{Slices: record.Slices{Ops: []int64{1}, NS: []int64{ns + build}}})
		}
		return s
	}
	run := record.Run{
		Format:  record.Format,
		Origins: []record.Origin{{Machine: record.Machine{CPU: "Example CPU"}}},
		Comparisons: []record.Comparison{{Name: "Sum", Pairs: []record.Pair{{Before: "loop", After: "unrolled"}}, Tables: []record.Table{
			{Method: record.Turns, Series: []record.Series{series("loop", 300_000), series("unrolled", 100_000)}},
		}}},
	}
	err := errors.Join(os.MkdirAll(at.Results, 0o755), os.MkdirAll(at.Profiles, 0o755), run.Save(at.Results),
		os.WriteFile(filepath.Join(at.Profiles, "bulk"), make([]byte, profileBytes), 0o644),
		os.WriteFile(file, []byte(readme), 0o644))
	if err != nil {
		t.Fatal(err)
	}
	return root, func() string {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
}

const marked = "intro\n" + startMark + "\nstale\n" + endMark + "\noutro\n"

func TestOnlyTheMarkedPartIsRewritten(t *testing.T) {
	root, read := project(t, marked, 0)
	if err := errors.Join(update(root), update(root)); err != nil {
		t.Fatal(err)
	}
	got := read()
	if !strings.HasPrefix(got, "intro\n"+startMark) || !strings.HasSuffix(got, endMark+"\noutro\n") || strings.Contains(got, "stale") {
		t.Errorf("the rest of the README changed, or its old figures stayed:\n%s", got)
	}
	for _, want := range []string{"**unrolled** | 100 µs | **3.00× over loop**", "unrolled is 3.00× faster than loop", "(results/reference/charts/headline-speed-ups.svg)", "Example CPU"} {
		if strings.Count(got, want) != 1 {
			t.Errorf("want %q once in:\n%s", want, got)
		}
	}
}

func TestRefusalsLeaveTheReadmeAlone(t *testing.T) {
	for _, c := range []struct {
		readme string
		bytes  int
		want   string
	}{
		{"no marks\n", 0, "needs a line"},
		{endMark + "\n" + startMark + "\n", 0, "needs a line"},
		{marked, mostBytes, "must stay under"},
	} {
		root, read := project(t, c.readme, c.bytes)
		if err := update(root); err == nil || !strings.Contains(err.Error(), c.want) || read() != c.readme {
			t.Errorf("got error %v and README %q, want an error with %q and no change", err, read(), c.want)
		}
	}
}
