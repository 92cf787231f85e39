package launch

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/run/job"
	"example.com/hotpath/bench/internal/toolchain"
)

var (
	sample, older *toolchain.Package
	options       = job.Options{CPU: 1, Timeout: time.Minute}
)

func TestMain(m *testing.M) {
	tool, err := toolchain.Open(context.Background())
	if err != nil {
		fmt.Println(err)
		os.Exit(1)
	}
	side, err := tool.WorkingTree(context.Background(), []string{"./testdata/sample", "./testdata/older"})
	status := 1
	if err == nil {
		sample, older = side.Packages[0], side.Packages[1]
		status = m.Run()
	} else {
		fmt.Println(err)
	}
	tool.Close()
	os.Exit(status)
}

func survey(t *testing.T, name string, base *toolchain.Package) (job.Job, []record.Warning) {
	t.Helper()
	j, warnings, err := Survey(t.Context(), Benchmark{Name: "Benchmark" + name, Package: sample, Base: base}, options)
	if err != nil {
		t.Fatal(err)
	}
	return j, warnings
}

func measured(t *testing.T, j job.Job) *record.Comparison {
	t.Helper()
	if j == nil {
		t.Fatal("there is no job")
	}
	if err := j.Measure(t.Context(), 0, 0); err != nil {
		t.Fatal(err)
	}
	return j.Record()
}

// lone measures a benchmark without sub-benchmarks.
func lone(t *testing.T, name string) (record.Series, *leaf) {
	t.Helper()
	j, _ := survey(t, name, nil)
	return measured(t, j).Tables[0].Series[0], j.(*launchJob).tables[0].entries[0].leaf
}

// wantShape compares tables, written as "workload: series… +control".
func wantShape(t *testing.T, c *record.Comparison, want ...string) {
	t.Helper()
	var got []string
	for _, table := range c.Tables {
		text := table.Workload + ":"
		for _, s := range table.Series {
			text += " " + s.Impl
		}
		if table.Control != nil {
			text += " +" + table.Control.Impl
		}
		got = append(got, text)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("tables (-want +got):\n%s", diff)
	}
}

func wantWarning(t *testing.T, warnings []record.Warning, kind record.WarningKind, text string) {
	t.Helper()
	if !slices.ContainsFunc(warnings, func(w record.Warning) bool { return w.Kind == kind && strings.Contains(w.Message, text) }) {
		t.Errorf("no %s warning with %q in %v", kind, text, warnings)
	}
}

func TestVariantsByKey(t *testing.T) {
	j, warnings := survey(t, "Keyed", nil)
	c := measured(t, j)
	wantShape(t, c, "size=8: a ab +a", "size=64: a ab +a")
	wantWarning(t, warnings, record.Skipped, "BenchmarkKeyed/impl=simd/size=8")
	table := c.Tables[1]
	if table.Size != 64 || table.Bytes != 64 || table.Method != record.Launched || table.Checked {
		t.Errorf("table = %+v", table)
	}
	if diff := cmp.Diff([]record.Declined{{Impl: "simd", Reason: "it skips itself: no such CPU"}}, table.Declined); diff != "" {
		t.Error(diff)
	}
	for _, s := range table.AllSeries() {
		if diff := cmp.Diff(float64(len(s.Impl)), s.Builds[0].Values["letters"]); diff != "" {
			t.Errorf("%s has another's results:\n%s", s.Impl, diff)
		}
	}
}

func TestOddNames(t *testing.T) {
	j, _ := survey(t, "OddNames", nil)
	var want []string
	for _, name := range []string{"a|b_(c[*", "twice", "twice#01", "#00", "size-1024", "x", "x/y", `tab_\x00é`} {
		want = append(want, name+": OddNames")
	}
	wantShape(t, measured(t, j), want...)
}

func TestPrintingDoesNotMislead(t *testing.T) {
	if s, l := lone(t, "Prints"); len(s.Units()) != 3 || s.Builds[0].Ops[0] != l.ops {
		t.Errorf("series = %+v, want %d operations and no metrics", s, l.ops)
	}
}

func TestAllocationsAreFractions(t *testing.T) {
	s, l := lone(t, "Fraction")
	if !l.sample.probed() {
		t.Skip("this Go installation allows no overlay")
	}
	if math.Abs(s.Builds[0].Values[record.Allocs]-0.9) > 0.01 || math.Abs(s.Builds[0].Values[record.Bytes]-3.6) > 0.1 {
		t.Errorf("%v allocations and %v bytes, want 0.9 and 3.6", s.Builds[0].Values[record.Allocs], s.Builds[0].Values[record.Bytes])
	}
}

func TestSleepIsNotCalledStolen(t *testing.T) {
	if s, _ := lone(t, "Parallel"); s.Builds[0].Stolen != nil {
		t.Errorf("stolen = %v", s.Builds[0].Stolen)
	}
}

// Left to the timer, a loop that pauses it would run for minutes.
func TestPausingLoopIsKeptShort(t *testing.T) {
	if _, l := lone(t, "Pauses"); l.ops > 100_000 {
		t.Errorf("%d operations a launch", l.ops)
	}
}

func TestOwnNsPerOp(t *testing.T) {
	if s, _ := lone(t, "Overrides"); s.Builds[0].NsPerOp() != 42 {
		t.Errorf("ns/op = %v, want 42", s.Builds[0].NsPerOp())
	}
	if j, warnings := survey(t, "Withholds", nil); j != nil {
		wantWarning(t, warnings, record.Incomplete, "withholds its ns/op")
	} else {
		wantWarning(t, warnings, record.Skipped, "reports no ns/op")
	}
}

func TestNothingToMeasure(t *testing.T) {
	for name, reason := range map[string]string{"Skips": "not today", "IgnoresN": "ignores b.N", "Absent": "no result", "Twin": "two benchmarks"} {
		j, warnings := survey(t, name, nil)
		if j != nil {
			t.Errorf("%s has a job", name)
		}
		wantWarning(t, warnings, record.Skipped, reason)
	}
}

func TestFailures(t *testing.T) {
	for name, want := range map[string][]string{
		"Fails":      {"BenchmarkFails/wrong in", " fails\n", "bad sum"},
		"FailsLater": {"BenchmarkFailsLater in", " fails\n", "worn out"},
		"Panics":     {"BenchmarkPanics in", " panics\n", "panic: boom"},
		"Exits":      {"BenchmarkExits in", "exit status 3"},
		"Hangs":      {"BenchmarkHangs in", "--timeout"},
	} {
		o := options
		if name == "Hangs" {
			o.Timeout = 100 * time.Millisecond
		}
		_, _, err := Survey(t.Context(), Benchmark{Name: "Benchmark" + name, Package: sample}, o)
		if !job.IsFailure(err) {
			t.Fatalf("%s: %v is not a failed check", name, err)
		}
		for _, text := range want {
			if !strings.Contains(err.Error(), text) {
				t.Errorf("no %q in: %v", text, err)
			}
		}
	}
}

func TestEndedContextPassesThrough(t *testing.T) {
	j, _ := survey(t, "Mended", nil)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := j.Measure(ctx, 0, 1); !errors.Is(err, context.Canceled) || job.IsFailure(err) {
		t.Errorf("error = %v", err)
	}
}

func TestRevisions(t *testing.T) {
	j, warnings := survey(t, "Changed", older)
	wantShape(t, measured(t, j), "kept: base head +base")
	wantWarning(t, warnings, record.OneSided, "working tree, and so not compared: BenchmarkChanged/added.")
	wantWarning(t, warnings, record.OneSided, "base revision, and so not compared: BenchmarkChanged/removed.")

	for name, want := range map[string]string{"Mended": "at the base revision fails", "Prints": "Only in the working tree"} {
		if j, warnings = survey(t, name, older); j != nil {
			t.Errorf("%s has a job", name)
		}
		wantWarning(t, warnings, record.OneSided, want)
	}
}

func TestAFailureAtTheBaseSparesItsSiblings(t *testing.T) {
	j, warnings := survey(t, "PartlyMended", older)
	wantShape(t, measured(t, j), "sound: base head +base")
	wantWarning(t, warnings, record.OneSided, "at the base revision panics")
	wantWarning(t, warnings, record.OneSided, "at the base revision fails")
	if len(warnings) != 2 {
		t.Errorf("warnings = %v, want one for each failure", warnings)
	}
}

func TestList(t *testing.T) {
	j, _, err := SurveyList(t.Context(), sample, []string{"Keyed/impl=ab", "BenchmarkKeyed/impl=a"}, options)
	if err != nil {
		t.Fatal(err)
	}
	wantShape(t, measured(t, j), "size=8: impl=ab impl=a +impl=ab", "size=64: impl=ab impl=a +impl=ab")

	for list, want := range map[string]string{
		"Mended":                 "two benchmarks or more",
		"Mended,BenchmarkMended": "twice",
		"Mended,Mend":            "has no benchmark BenchmarkMend",
		"Mended,Changed":         "no sub-benchmark in common",
	} {
		if _, _, err := SurveyList(t.Context(), sample, strings.Split(list, ","), options); err == nil || job.IsFailure(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: error = %v, want %q", list, err, want)
		}
	}
}

func TestRotaIsBalanced(t *testing.T) {
	const entries, cycles = 3, 20
	r := newRota(rand.New(rand.NewPCG(1, 2)), entries)
	var places [entries][entries]int
	orders := map[string]bool{}
	for range entries * cycles {
		order := r.next()
		orders[fmt.Sprint(order)] = true
		for place, i := range order {
			places[i][place]++
		}
	}
	even := [entries]int{cycles, cycles, cycles}
	if places != [entries][entries]int{even, even, even} || len(orders) != 6 {
		t.Errorf("places = %v in %d orders", places, len(orders))
	}
}
