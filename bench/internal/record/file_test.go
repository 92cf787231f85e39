package record

import (
	"bytes"
	"compress/gzip"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func smallRun() *Run {
	series := func(impl string) Series {
		return Series{Impl: impl, Builds: []Sample{{Slices: Slices{Ops: []int64{3}, NS: []int64{50}, Stolen: []int64{20}}, Values: map[Unit]float64{Allocs: 0}}}}
	}
	return &Run{Format: Format, Origins: []Origin{{Name: Latest}}, Comparisons: []Comparison{{
		Name:   "Sum",
		Tables: []Table{{Workload: "size=8", Method: Paired, Series: []Series{series("a"), series("b")}}},
	}}}
}

func saved(t *testing.T, run *Run) (dir string) {
	t.Helper()
	dir = t.TempDir()
	if err := run.Save(dir); err != nil {
		t.Fatal(err)
	}
	return dir
}

func wantLoadError(t *testing.T, dir, cause string) {
	t.Helper()
	_, err := Load(dir)
	if err == nil || !strings.Contains(err.Error(), cause) || !strings.Contains(err.Error(), filepath.Join(dir, SamplesFile)) {
		t.Errorf("got %v, want the file's name and %q", err, cause)
	}
}

func TestARunLoadsAsItWasSaved(t *testing.T) {
	got, err := Load(saved(t, smallRun()))
	if diff := cmp.Diff(smallRun(), got); err != nil || diff != "" {
		t.Errorf("%v (-saved +loaded):\n%s", err, diff)
	}
}

func TestLoadNamesWhatIsWrong(t *testing.T) {
	wantLoadError(t, t.TempDir(), "no such file")
	for cause, spoil := range map[string]func(*Run){
		"upgrade hotpath":     func(r *Run) { r.Format++ },
		"not a hotpath run":   func(r *Run) { *r = Run{} },
		"origin is missing":   func(r *Run) { r.Comparisons[0].Origin = 1 },
		"builds of b":         func(r *Run) { r.Comparisons[0].Tables[0].Series[1].Builds = nil },
		"samples of a":        func(r *Run) { r.Comparisons[0].Tables[0].Series[0].Builds[0].Ops[0] = 0 },
		"lie outside the run": func(r *Run) { r.Comparisons[0].Profiles = []Profile{{CPU: "../x", Allocs: "y"}} },
		"size of -1":          func(r *Run) { r.Comparisons[0].Tables[0].Size = -1 },
		"two series of a":     func(r *Run) { r.Comparisons[0].Tables[0].Series[1].Impl = "a" },
		"rule for stopping":   func(r *Run) { r.Comparisons[0].Tables[0].Rule = &Rule{Looks: []Look{{8, 0.7}, {12, 0.7}}} },
		"the size 8 twice": func(r *Run) {
			r.Comparisons[0].Tables[0].Size = 8
			r.Comparisons[0].Tables = slices.Repeat(r.Comparisons[0].Tables, 2)
		},
		"more than 1000 variants": func(r *Run) { r.Comparisons[0].Variants = make([]Variant, MaxSeries+1) },
		"Sum: it has no table":    func(r *Run) { r.Comparisons[0].Tables = nil },
	} {
		run := smallRun()
		spoil(run)
		wantLoadError(t, saved(t, run), cause)
	}
}

func TestAFileCutAnywhereIsSaidToBe(t *testing.T) {
	dir := saved(t, smallRun())
	path := filepath.Join(dir, SamplesFile)
	info, err := os.Stat(path)
	if err != nil {
		t.Fatal(err)
	}
	for size := info.Size() - 1; size >= 0; size-- {
		if err := os.Truncate(path, size); err != nil {
			t.Fatal(err)
		}
		wantLoadError(t, dir, "cut off")
	}
}

func TestHeadline(t *testing.T) {
	two, three := make([]Series, 2), make([]Series, 3)
	sweep := []Table{{Size: 8, Series: three}, {Size: 64, Series: three}, {Size: 512, Series: two}, {Size: 4096, Sweep: "other", Series: three}}
	if got := (&Comparison{Tables: sweep}).Headline(); got != 1 {
		t.Errorf("of sweeps alone: table %d, want 1", got)
	}
	if got := (&Comparison{Tables: append(sweep, Table{Series: two})}).Headline(); got != 4 {
		t.Errorf("with a pool: table %d, want 4", got)
	}
}

func TestASmallFileThatUnpacksHugeIsRefused(t *testing.T) {
	for unit, cause := range map[string]string{"    ": "more than 256 MiB", "{}, ": "JSON objects"} {
		var mebibyte bytes.Buffer
		zip := gzip.NewWriter(&mebibyte)
		_, _ = zip.Write(bytes.Repeat([]byte(unit), 1<<18)) // a buffer never fails
		zip.Close()
		dir, copies := t.TempDir(), map[string]int{"    ": 4096, "{}, ": 8}[unit]
		if err := os.WriteFile(filepath.Join(dir, SamplesFile), bytes.Repeat(mebibyte.Bytes(), copies), 0o644); err != nil {
			t.Fatal(err)
		}
		wantLoadError(t, dir, cause)
	}
}
