package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"example.com/hotpath/bench/internal/record"
)

// testdata/runs has a run of every format, as a release saved it but without its
// pages. Those files never change.
func TestARunOfEveryFormatOpensWhole(t *testing.T) {
	for format := 1; format <= record.Format; format++ {
		dir := t.TempDir()
		if err := os.CopyFS(dir, os.DirFS(filepath.Join("testdata", "runs", fmt.Sprint("format", format)))); err != nil {
			t.Fatal(err)
		}
		results := record.At(dir, record.Latest).Results
		saved := readRows(t, results)

		if out := succeed(t, "report", results); !strings.Contains(out, "bisect") {
			t.Errorf("format %d: the report lacks a variant:\n%s", format, out)
		}
		if diff := cmp.Diff(saved, readRows(t, results), cmpopts.EquateApprox(1e-5, 0)); diff != "" || len(saved) == 0 {
			t.Errorf("format %d (-saved +written again):\n%s", format, diff)
		}
		if out := succeed(t, "profile", "Search", "scan", "--out", dir); !strings.Contains(out, "v >= q.wanted") {
			t.Errorf("format %d: the profile lacks its source:\n%s", format, out)
		}
	}
}

// A savedRow is what follows from the samples alone, however statistics may change.
type savedRow struct {
	Comparison, Workload, Impl, Baseline, Method string
	Speedup                                      float64
	NsPerOp                                      float64 `json:"ns_per_op"`
	BytesPerOp                                   float64 `json:"bytes_per_op"`
	AllocsPerOp                                  float64 `json:"allocs_per_op"`
}

// readRows reads summary.json and removes it.
func readRows(t *testing.T, results string) []savedRow {
	t.Helper()
	path := filepath.Join(results, "summary.json")
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var summary struct{ Rows []savedRow }
	if err := errors.Join(json.Unmarshal(text, &summary), os.Remove(path)); err != nil {
		t.Fatal(err)
	}
	return summary.Rows
}

func succeed(t *testing.T, args ...string) string {
	t.Helper()
	var stdout, stderr strings.Builder
	if status := execute(t.Context(), args, strings.NewReader(""), &stdout, &stderr); status != 0 {
		t.Fatalf("hotpath %v: status %d\n%s", args, status, &stderr)
	}
	return stdout.String()
}
