package run

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/stats"
	"example.com/hotpath/bench/internal/toolchain"
)

// The fixtures are compiled once. older is sample with a build tag that changes some benchmarks.
var (
	tool                   *toolchain.Go
	sample, older, library *toolchain.Side
)

func TestMain(m *testing.M) {
	err := loadFixtures(context.Background())
	if err != nil {
		fmt.Println(err)
		os.Exit(1)
	}
	defer tool.Close()
	m.Run()
}

func loadFixtures(ctx context.Context) (err error) {
	if tool, err = toolchain.Open(ctx); err != nil {
		return err
	}
	if library, err = tool.WorkingTree(ctx, []string{"./testdata/library"}); err != nil {
		return err
	}
	if sample, err = tool.WorkingTree(ctx, []string{"./testdata/sample"}); err != nil {
		return err
	}
	setting, _ := toolchain.ParseSetting("-tags=older")
	older, err = sample.Try(ctx, setting)
	return err
}

func config(name string) Config {
	return Config{
		Run: "^(" + name + ")$", Key: "impl", Builds: 1, NoProfile: true,
		Timeout: time.Minute, MaxMemory: 1 << 30, Scratch: tool.Scratch, Started: time.Now(),
	}
}

func measure(t *testing.T, c Config, sides ...*toolchain.Side) (*record.Run, error) {
	t.Helper()
	if len(sides) == 0 {
		sides = []*toolchain.Side{sample}
	}
	return Measure(t.Context(), sides, c, io.Discard)
}

func measured(t *testing.T, c Config, sides ...*toolchain.Side) *record.Run {
	t.Helper()
	run, err := measure(t, c, sides...)
	if err != nil {
		t.Fatal(err)
	}
	return run
}

// lone measures a benchmark without sub-benchmarks.
func lone(t *testing.T, name string) record.Sample {
	t.Helper()
	return measured(t, config(name)).Comparisons[0].Tables[0].Series[0].Builds[0]
}

// wantShape compares the first comparison's tables, written as "workload: series… +control".
func wantShape(t *testing.T, run *record.Run, want ...string) {
	t.Helper()
	var got []string
	for _, table := range run.Comparisons[0].Tables {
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

func wantWarning(t *testing.T, run *record.Run, text string) {
	t.Helper()
	if !slices.ContainsFunc(run.Warnings, func(w record.Warning) bool { return strings.Contains(w.Message, text) }) {
		t.Errorf("no warning with %q in %v", text, run.Warnings)
	}
}

// wantUnmeasured compares what a run lacks, written as "name cause side".
func wantUnmeasured(t *testing.T, run *record.Run, want ...string) {
	t.Helper()
	var got []string
	for _, u := range run.Unmeasured {
		got = append(got, strings.TrimSpace(fmt.Sprint(u.Name(), " ", u.Cause, " ", u.Side)))
	}
	if slices.Sort(got); !slices.Equal(got, want) {
		t.Errorf("unmeasured = %q, want %q", got, want)
	}
}

func TestVariantsByKey(t *testing.T) {
	run := measured(t, config("Keyed"))
	wantShape(t, run, "size=8: a ab +a", "size=64: a ab +a")
	wantUnmeasured(t, run, "Keyed/impl=simd/size=64 skipped", "Keyed/impl=simd/size=8 skipped")
	table := run.Comparisons[0].Tables[1]
	if table.Size != 64 || table.Bytes != 64 || table.Checked {
		t.Errorf("table = %+v", table)
	}
	if diff := cmp.Diff([]record.Declined{{Impl: "simd", Reason: "no such CPU"}}, table.Declined); diff != "" {
		t.Error(diff)
	}
	for _, s := range table.AllSeries() {
		if letters, _ := s.Mean("letters"); letters != float64(len(s.Impl)) {
			t.Errorf("%s has another's results: %v letters", s.Impl, letters)
		}
	}
}

func TestOddNames(t *testing.T) {
	var want []string
	for _, name := range []string{"a|b_(c[*", "twice", "twice#01", "#00", "size-1024", "x", "x/y", `tab_\x00é`} {
		want = append(want, name+": OddNames")
	}
	wantShape(t, measured(t, config("OddNames")), want...)
}

func TestRunSelectsSubBenchmarks(t *testing.T) {
	c := config("")
	c.Run = "Keyed/impl=a/64"
	wantShape(t, measured(t, c), "size=64: a ab +a")
	c.Run = "Keyed/nothing"
	if _, err := measure(t, c); err == nil || !strings.Contains(err.Error(), "matches no sub-benchmark") {
		t.Errorf("error = %v", err)
	}
}

func TestPrintingDoesNotMislead(t *testing.T) {
	if s := lone(t, "Prints"); s.Values["fake"] != 0 || s.NsPerOp() < 100 {
		t.Errorf("sample = %+v, want its own time, and no metrics", s)
	}
}

func TestAllocationsAreFractions(t *testing.T) {
	if v := lone(t, "Fraction").Values; math.Abs(v[record.Allocs]-0.9) > 0.01 || math.Abs(v[record.Bytes]-3.6) > 0.1 {
		t.Errorf("got %v, want 0.9 allocations and 3.6 bytes", v)
	}
}

func TestWaitingCounts(t *testing.T) {
	t.Setenv("GOMAXPROCS", "1")
	if ns := lone(t, "Parallel").NsPerOp(); ns < 1e6 {
		t.Errorf("a sleep of 1 ms took %v ns", ns)
	}
	table := measured(t, config("Sleepers")).Comparisons[0].Tables[0]
	if ns, _ := table.Series[1].Mean(record.Time); table.Method != record.Solo || table.Why == "" || ns < 1e6 {
		t.Errorf("a sleep of 1 ms took %v ns, by %s (%s)", ns, table.Method, table.Why)
	}
}

func TestWaitingThatTheSurveyMissedCounts(t *testing.T) {
	t.Setenv("VISITS", t.TempDir())
	c := config("Naps")
	c.Builds = 2
	table := measured(t, c).Comparisons[0].Tables[0]
	if ns, _ := table.Series[1].Mean(record.Time); table.Method != record.Solo || ns < 900 {
		t.Errorf("a sleep of 1 ms in 1000 calls took %v ns a call, by %s", ns, table.Method)
	}
}

func TestVariantsSizedByTheCountGetTheSame(t *testing.T) {
	series := measured(t, config("Grows")).Comparisons[0].Tables[0].Series
	if a, b, c := series[0].Builds[0].Ops[0], series[1].Builds[0].Ops[0], series[2].Builds[0].Ops[0]; a != b || a != c {
		t.Errorf("the counts are %d, %d and %d", a, b, c)
	}
}

// Left to the timer, a loop that pauses it would run for minutes.
func TestPausingLoopIsKeptShort(t *testing.T) {
	if ops := lone(t, "Pauses").TotalOps(); ops > 100_000 {
		t.Errorf("%d operations a build", ops)
	}
}

func TestOwnNsPerOp(t *testing.T) {
	if ns := lone(t, "Overrides").NsPerOp(); ns != 42 {
		t.Errorf("ns/op = %v, want 42", ns)
	}
	if s := lone(t, "ReportsAlone"); s.NsPerOp() != 20e9 || s.NS[0] > record.MaxCount {
		t.Errorf("sample = %+v, want 20 s an operation, in figures that a saved run may hold", s)
	}
	wantWarning(t, measured(t, config("Withholds")), "withholds its ns/op")
}

func TestBenchmarksBehaveAsUnderGoTest(t *testing.T) {
	c := config("Once|Verbose|Nightly")
	c.TestFlags = []string{"-test.short"}
	run := measured(t, c)
	if wantUnmeasured(t, run, "Nightly skipped"); len(run.Comparisons) != 2 {
		t.Errorf("%d comparisons, want Once and Verbose", len(run.Comparisons))
	}
}

func TestSpecialCasesAreSaid(t *testing.T) {
	for name, want := range map[string]string{
		"Siblings":      "Siblings/impl=reads/n=1 gave no result without its siblings",
		"QuietSiblings": "QuietSiblings/impl=reads: it behaves otherwise alone",
		"Grows":         "cost grows with the count",
		"Shuffled":      "the order of the variants changes",
	} {
		c := config(name)
		c.Builds = 2
		wantWarning(t, measured(t, c), want)
	}
	c := config("Fraction")
	c.MaxMemory, c.MaxMemoryGiven = 1, true
	wantWarning(t, measured(t, c), "does not bind ordinary benchmarks")
}

func TestNothingToMeasure(t *testing.T) {
	for name, reason := range map[string]string{"Skips": "not today", "IgnoresN": "ignores b.N", "Twin": "two benchmarks"} {
		if _, err := measure(t, config(name)); err == nil || IsFailure(err) || !strings.Contains(err.Error(), reason) {
			t.Errorf("%s: error = %v, want %q", name, err, reason)
		}
	}
}

func TestAFailureCostsTheOthersNothing(t *testing.T) {
	for name, want := range map[string][]string{
		"Fails":      {"BenchmarkFails/wrong in", " reports an error\n", "bad sum"},
		"FailsLater": {"BenchmarkFailsLater in", " reports an error\n", "worn out"},
		"Panics":     {"BenchmarkPanics in", " panics\n", "panic: boom"},
		"Renames":    {"BenchmarkRenames/", "exit status 3"},
		"Exits":      {"BenchmarkExits in", "exit status 3"},
	} {
		run, err := measure(t, config(name+"|Verbose"))
		if !IsFailure(err) || !slices.ContainsFunc(run.Comparisons, func(c record.Comparison) bool { return c.Name == "Verbose" }) {
			t.Fatalf("%s: %v is no failure, or it cost another's samples", name, err)
		}
		for _, text := range want {
			if !strings.Contains(err.Error(), text) {
				t.Errorf("no %q in: %v", text, err)
			}
		}
	}
	c := config("Hangs")
	c.Timeout = 100 * time.Millisecond
	if _, err := measure(t, c); !IsFailure(err) || !strings.Contains(err.Error(), "--timeout") {
		t.Errorf("error = %v", err)
	}
}

func TestEndedContextPassesThrough(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Measure(ctx, []*toolchain.Side{sample}, config("Verbose"), io.Discard); !errors.Is(err, context.Canceled) || IsFailure(err) {
		t.Errorf("error = %v", err)
	}
}

func TestSides(t *testing.T) {
	run := measured(t, config("Changed"), older, sample)
	wantShape(t, run, "kept: -tags=older head +-tags=older")
	wantUnmeasured(t, run, "Changed/added one-sided -tags=older", "Changed/removed one-sided head")

	run, _ = measure(t, config("PartlyMended"), older, sample)
	wantShape(t, run, "sound: -tags=older head +-tags=older")
	wantUnmeasured(t, run, "PartlyMended/late failed -tags=older", "PartlyMended/panics failed -tags=older")
}

func TestListedVariants(t *testing.T) {
	c := config("")
	c.Run, c.Variants = "", []string{"Keyed/impl=ab", "BenchmarkKeyed/impl=a"}
	wantShape(t, measured(t, c), "size=8: impl=ab impl=a +impl=ab", "size=64: impl=ab impl=a +impl=ab")
	if run := measured(t, c, older, sample); len(run.Comparisons[0].Tables) != 4 {
		t.Errorf("between sides, got %d tables, want one for each of the 4 listed", len(run.Comparisons[0].Tables))
	}
	for list, want := range map[string]string{
		"Verbose":                  "two benchmarks or more",
		"Verbose,BenchmarkVerbose": "twice",
		"Verbose,Verb":             "has no benchmark BenchmarkVerb",
		"Verbose,Changed":          "no sub-benchmark in common",
	} {
		c.Variants = strings.Split(list, ",")
		if _, err := measure(t, c); err == nil || IsFailure(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: error = %v, want %q", list, err, want)
		}
	}
}

func TestAClearDifferenceStopsAtTheFirstLook(t *testing.T) {
	c := config("KnownCosts")
	for c.Builds = range 3 {
		table, want := measured(t, c).Comparisons[0].Tables[0], c.Builds
		if c.Builds == 0 {
			want = stats.FirstLook
		}
		if len(table.Series[1].Builds) != want || (table.Rule != nil && table.Rule.Settled) != (c.Builds == 0) {
			t.Errorf("--builds %d gave %d builds by the rule %+v", c.Builds, len(table.Series[1].Builds), table.Rule)
		}
	}
}

func TestABindingBudgetNamesWhatItLeavesOut(t *testing.T) {
	c := config("Many")
	c.Builds, c.Budget, c.Gate = 0, 5*time.Second, &record.Gate{}
	run := measured(t, c)
	var slept time.Duration
	tables := 0
	for _, comparison := range run.Comparisons {
		for _, table := range comparison.Tables {
			tables++
			for _, build := range table.Series[0].Builds {
				slept += time.Duration(build.TotalOps()) * 20 * time.Millisecond
			}
		}
	}
	overBudget := func(u record.Unmeasured) bool { return u.Cause == record.CauseOverBudget }
	if slept > c.Budget || tables == 3000 || !slices.ContainsFunc(run.Unmeasured, overBudget) {
		t.Errorf("%d tables slept for %v, and %d are said to be left out", tables, slept, len(run.Unmeasured))
	}
}

func TestAFullRunNarrowsACrossover(t *testing.T) {
	c := config("Crosses")
	c.Builds, c.Full = 4, true
	tables := measured(t, c, library).Comparisons[0].Tables
	var sizes []int
	for _, table := range tables {
		sizes = append(sizes, table.Size)
	}
	if len(sizes) < 4 || !slices.IsSorted(sizes) || !slices.Contains(sizes, 64) {
		t.Errorf("sizes = %v, want 64 and another between 4 and 1024", sizes)
	}
}
