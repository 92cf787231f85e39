package report_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/perf/benchfmt"
	"golang.org/x/perf/benchproc"

	"example.com/hotpath/bench/internal/record"
)

func TestSummaryHasARowForEachVariantWhateverTheFigures(t *testing.T) {
	var summary struct{ Rows []map[string]any }
	check(t, json.Unmarshal([]byte(write(t, oddities(), record.At(t.TempDir(), "demo"))["summary.json"]), &summary))
	var impls []any
	for _, row := range summary.Rows {
		impls = append(impls, row["impl"])
		for _, field := range strings.Fields("ns_per_op bytes_per_op allocs_per_op speedup low high") {
			if _, ok := row[field].(float64); !ok {
				t.Errorf("%s is no number in %v", field, row)
			}
		}
	}
	if diff := cmp.Diff([]any{"", "", "Lone", "old", "size-1024", "a", "b", "only", "memmove"}, impls); diff != "" {
		t.Error(diff)
	}
}

// The lines are read here as benchstat -col /impl reads them.
func TestBenchTextKeepsNamesWholeAndRivalsInOneRow(t *testing.T) {
	for procs, suffix := range map[int]string{1: "-1", 4: "-4"} {
		run := newRun(comparison("Sum", table("n=8", 3, timing{"plain loop", 10}, timing{"size-1024", 5})))
		run.Origins[0].Machine.GOMAXPROCS = procs
		var parser benchproc.ProjectionParser
		column, err := parser.Parse("/impl", nil)
		check(t, err)
		row, err := parser.Parse(".fullname", nil)
		check(t, err)

		got := map[string]int{}
		text := write(t, run, record.At(t.TempDir(), "demo"))["bench.txt"]
		for reader := benchfmt.NewReader(strings.NewReader(text), "bench.txt"); reader.Scan(); {
			result, ok := reader.Result().(*benchfmt.Result)
			if !ok {
				t.Fatal(reader.Result())
			}
			got[row.Project(result).StringValues()+" "+column.Project(result).StringValues()]++
		}
		want := map[string]int{"Sum/n=8" + suffix + " plain_loop": 3, "Sum/n=8" + suffix + " size-1024": 3}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s\nin\n%s", diff, text)
		}
	}
}

func TestSummarySaysWhyAMethodWasChosen(t *testing.T) {
	run := newRun(comparison("Sum", table("n=8", 3, timing{"a", 10}, timing{"b", 5})))
	run.Comparisons[0].Tables[0].Why = "it waits"
	if summary := write(t, run, record.At(t.TempDir(), "demo"))["summary.json"]; !strings.Contains(summary, `"why": "it waits"`) {
		t.Errorf("the reason is absent from:\n%s", summary)
	}
}

func TestASecondPassThatWasCutShortIsMentioned(t *testing.T) {
	run := newRun(comparison("Sum", table("n=8", 3, timing{"a", 10}, timing{"b", 5})))
	run.Comparisons[0].Tables[0].Rechecked = 7
	files := write(t, run, record.At(t.TempDir(), "demo"))
	for name, want := range map[string]string{"summary.json": `"rechecked": 7`, "report.html": "second pass"} {
		if !strings.Contains(files[name], want) {
			t.Errorf("%s lacks %q", name, want)
		}
	}
}
