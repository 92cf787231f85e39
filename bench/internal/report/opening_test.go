package report_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/report/markdown"
	"example.com/hotpath/bench/internal/stats"
)

// crowd is a gate on 1,000 benchmarks: 50 regressed, 50 improved, 400 uncertain and
// the rest left out.
func crowd(name string) *record.Run {
	run := unaffected()
	run.Unaffected = nil
	for i := range 1000 {
		name := fmt.Sprint(name, i)
		switch {
		case i < 50:
			run.Comparisons = append(run.Comparisons, benchmark(name, 12, timing{record.Base, 100}, timing{record.Head, 200 + 20*float64(i)}))
		case i < 100:
			run.Comparisons = append(run.Comparisons, benchmark(name, 12, timing{record.Base, 100}, timing{record.Head, 50}))
		case i < 500:
			run.Comparisons = append(run.Comparisons, benchmark(name, 2, timing{record.Base, 100}, timing{record.Head, 100}))
		default:
			run.Unmeasured = append(run.Unmeasured, record.Unmeasured{Comparison: name, Cause: record.CauseOverBudget})
		}
	}
	return run
}

func TestAGateOnAThousandBenchmarksFitsAScreenAndAComment(t *testing.T) {
	run, at := crowd("Case"), record.At(t.TempDir(), "demo")
	files, brief := write(t, run, at), screen(t, run, at, false)
	if lines := strings.Count(brief, "\n"); lines > 60 || len(files["report.md"]) > 20_000 {
		t.Errorf("report.md has %d bytes, and the terminal %d lines:\n%s", len(files["report.md"]), lines, brief)
	}
	for name, text := range map[string]string{"the terminal": brief, "comment.md": files["comment.md"]} {
		contains(t, name, text, "50 regressed, 400 uncertain, 500 not judged, 50 within the limit")
		named := regexp.MustCompile(`Case\d+`).FindAllString(text, -1)
		if len(named) < 50 || named[0] != "Case49" || named[49] != "Case0" || strings.Count(text, "--budget") != 1 {
			t.Errorf("%s must name every regression, the worst first, and advise once:\n%s", name, text)
		}
	}
}

func TestACommentStaysSmallWhateverTheNames(t *testing.T) {
	for _, name := range []string{"Case", strings.Repeat("迷_<", 40), strings.Repeat("&", 5000)} {
		run := crowd(name)
		run.Comparisons, run.Unmeasured = run.Comparisons[30:120], run.Unmeasured[:20]
		run.Warnings = []record.Warning{{Kind: record.Suspect, Message: name, Advice: name}}
		comment := write(t, run, record.At(t.TempDir(), "demo"))["comment.md"]
		if len(comment) >= markdown.MaxComment || !strings.Contains(comment, "FAILED") {
			t.Errorf("comment.md has %d bytes:\n%.500s", len(comment), comment)
		}
	}
}

func TestACommentLinksTheLineAndNeedsNoOtherFile(t *testing.T) {
	run := pullRequest()
	run.Uncovered[0].Function = "@someone"
	files := readAll(t, shape{name: "demo", run: run, profiles: 300}.save(t, t.TempDir()).Results)
	contains(t, "comment.md", files["comment.md"], "[lib/demo.go:6](../blob/feedfacefeedface/lib/demo.go#L6) | **edited**", "allocs/op 1 → 2 (+100%, worse)")
	lacks(t, "comment.md", files["comment.md"], "![", ".svg", "@someone", "demo.go#L4) | **edited**")
	contains(t, "report.html", files["report.html"], `<a href="pages/decode-head.html#line-0-6">lib/demo.go:6</a>`)
}

// At a gate the intervals are wider than a table's own, and only one of them may be shown.
func TestABenchmarkHasOneAnswerInOneNotation(t *testing.T) {
	run := revisions(40)
	run.Gate = &record.Gate{Limits: record.Limits{{Unit: record.Time, Percent: 24}}}
	for format, text := range formats(t, run) {
		lacks(t, format, text, "×", "speed-up", " slower")
		answers := regexp.MustCompile(`\+2\d\.\d% to \+2\d\.\d%`).FindAllString(text, -1)
		if len(answers) < 2 || len(slices.Compact(answers)) != 1 {
			t.Errorf("%s gives the intervals %q", format, answers)
		}
	}
}

func TestTheAdvisedCommandRepeatsTheRun(t *testing.T) {
	for flags, want := range map[string]string{
		". --base=HEAD^1 --builds=2 --out=x -- -short": `hotpath bench . '--base=HEAD^1' '--run=^(Noisy)$' --budget=30s -- -short`,
		". --base=main --run=it's --shard=1/2":         `hotpath bench . --base=main '--run=it'\''s' --shard=1/2 --budget=60s`,
		". --base-run=old --name=new --force --out=x":  `hotpath bench . --base-run=old --out=x '--run=^(Noisy)$' --budget=30s --name=new-longer`,
		". --base-run=demo":                            "--budget=30s next time",
	} {
		run := pullRequest()
		run.Origins[0].Settings.Flags = strings.Fields(flags)
		brief := screen(t, run, record.At(t.TempDir(), "demo"), false)
		if !strings.Contains(brief, want) {
			t.Errorf("want %s in:\n%s", want, brief)
		}
	}
}

func TestResourcesThatSayNothingStayOutOfTheFirstScreen(t *testing.T) {
	run := memory()
	run.Comparisons = run.Comparisons[3:]
	lacks(t, "the terminal", screen(t, run, record.At(t.TempDir(), "demo"), false), "peak-heap", "retained", "cpu-ns")
}

func TestATrialOpensWithItsResultOnEachNumberOfProcessors(t *testing.T) {
	run := tried()
	run.Comparisons = run.Comparisons[:1]
	c := &run.Comparisons[0]
	c.Tables = append(c.Tables, table("", 12, timing{"default", 500}, timing{"GOGC=400", 500}, timing{"pgo", 500}))
	c.Tables[0].Procs, c.Tables[1].Procs = 1, 2
	contains(t, "the terminal", screen(t, run, record.At(t.TempDir(), "demo"), false), "Parse/cpu=1", "Parse/cpu=2", "against default at cpu=2")
}

func TestAHistoryExportsItsStepsInOtherUnits(t *testing.T) {
	summary := write(t, history(), record.At(t.TempDir(), "demo"))["summary.json"]
	_, steps, _ := strings.Cut(summary, `"unit_steps"`)
	contains(t, "unit_steps", steps, `"before": "8c0ffee"`, `"unit": "allocs/op"`, `"verdict": "worse"`)
}

func TestATableOnMoreProcessorsThanTheRunSaysSo(t *testing.T) {
	run, at := revisions(4), record.At(t.TempDir(), "demo")
	run.Comparisons[3].Tables[0].RanAt = 2
	files := write(t, run, at)
	contains(t, "the terminal", screen(t, run, at, false), "Parse3/cpu=2", "GOMAXPROCS=1,2", "goroutines")
	contains(t, "bench.txt", files["bench.txt"], "Parse3/impl=head-2 ")
	if n := strings.Count(files["summary.json"], `"gomaxprocs": 2`); n != 3 {
		t.Errorf("summary.json has gomaxprocs %d times, want it in the table and its two rows", n)
	}
}

func TestTheResultOnASharedCoreStandsBesideTheMainOne(t *testing.T) {
	s, at := stats.Analyze(revisions(4)), record.At(t.TempDir(), "demo")
	s.Comparisons[3].Tables[0].Rows[1].Disturbed = &stats.Interval{Value: 0.5, Low: 0.4, High: 0.6}
	save(t, s, at)
	files := readAll(t, at.Results)
	contains(t, "comment.md", files["comment.md"], "+100% in time while another program shares the core")
	contains(t, "summary.json", files["summary.json"], `"disturbed_speedup"`)
}

func TestACommentGivesTheConfidenceOfEachEndOnlyAtAGate(t *testing.T) {
	for want, run := range map[string]*record.Run{"99% confidence. ": revisions(4), "99% confidence at each end. ": pullRequest()} {
		contains(t, "comment.md", write(t, run, record.At(t.TempDir(), "demo"))["comment.md"], want)
	}
}

func TestAnUncertainRowPastTheLimitSaysWhy(t *testing.T) {
	run := revisions(4)
	run.Gate = &record.Gate{Limits: record.Limits{{Unit: record.Time, Percent: 5}}}
	s, at := stats.Analyze(run), record.At(t.TempDir(), "demo")
	s.Gate.Rows[3].Outcome = stats.Uncertain
	s.Comparisons[3].Tables[0].Rows[1].Disturbed = &stats.Interval{Value: 2, Low: 1.9, High: 2.1}
	save(t, s, at)
	comment := readAll(t, at.Results)["comment.md"]
	contains(t, "comment.md", comment, "whatever its interval, because head is slower only with a core to itself", "-50.0% in time")
	lacks(t, "comment.md", comment, "The noise here")
}

func TestALossThatNoLimitCoversNamesItsFlag(t *testing.T) {
	run := revisions(1)
	run.Gate = &record.Gate{Limits: record.Limits{{Unit: record.Time, Percent: 5}}}
	measure(&run.Comparisons[0].Tables[0].Series[1], record.Allocs, 2)
	for format, text := range formats(t, run) {
		contains(t, format, text, "The gate limits only time. To limit allocs/op too, add --fail-above allocs/op=5%.")
	}
}

func TestTheSentenceLeavesTheLineToTheTableOfGrownLines(t *testing.T) {
	run := pullRequest()
	for format, text := range formatsAt(t, run, shape{name: "demo", run: run, profiles: 300}.save(t, t.TempDir())) {
		above, _, _ := strings.Cut(text, "The lines whose cost grew")
		contains(t, format, above, "head spends")
		lacks(t, format, above, "demo.go:")
	}
}

func TestProfilesAreScaledToTheTimeInTheRow(t *testing.T) {
	run := revisions(4)
	samples := &run.Comparisons[3].Tables[0]
	for _, s := range samples.Series {
		for i := range 4 {
			s.Builds[i].Disturbed = 1
			for j := range s.Builds[i].NS {
				s.Builds[i].NS[j] *= 2
			}
		}
	}
	for i, row := range stats.Analyze(run).Comparisons[3].Tables[0].Rows {
		if got := stats.NsPerOp(samples, row.Impl); got != row.NsPerOp || got >= samples.Series[i].NsPerOp() {
			t.Errorf("%s is scaled to %v ns, but its row has %v", row.Impl, got, row.NsPerOp)
		}
	}
}

func TestARunThatComparesNothingGivesItsTablesAndThenItsWarnings(t *testing.T) {
	sorted := benchmark("Sorted", 12, timing{"", 100})
	sorted.Tables = append(sorted.Tables, table("", 12, timing{"", 900}))
	for i, size := range []int{10, 1000} {
		table := &sorted.Tables[i]
		table.Workload, table.Size, table.Control = fmt.Sprint("size=", size), size, nil
		measure(&table.Series[0], record.Allocs, float64(size))
	}
	run := ordinary()
	run.Comparisons = slices.Insert(run.Comparisons, 1, sorted)
	run.Warnings = []record.Warning{{Kind: record.Incomplete, Message: "no time to profile"}}
	for format, text := range formats(t, run) {
		above, below, _ := strings.Cut(text, "Warning: Partial results")
		contains(t, format, above, "3 benchmarks in example.com/demo")
		contains(t, format, below, "no time to profile")
		contains(t, format, text, "10…1000")
		lacks(t, format, text, "speed-ups", "noise –", "growth –")
	}
}

func TestTheFirstScreenSaysEachThingOnce(t *testing.T) {
	run := showcase()
	run.Comparisons = run.Comparisons[:2]
	contains(t, "the suite", screen(t, run, record.At(t.TempDir(), "demo"), false), "Inputs as above.")

	run = tried()
	resources(&run.Comparisons[1], record.Retained, 0, 0, 0)
	lacks(t, "a trial", screen(t, run, record.At(t.TempDir(), "demo"), false), "GOGC=400: GOGC=400")
}

func TestAWarningOfCCodeOpensTheReportOnlyForAVariantThatItQuotes(t *testing.T) {
	for impl, want := range map[string]bool{"fast": true, "libyuv": false} {
		run := showcase()
		run.Warnings = []record.Warning{{Kind: record.Placement, Message: "Sum/impl=" + impl + ": it is built with C code"}}
		if got := strings.Contains(screen(t, run, record.At(t.TempDir(), "demo"), false), "C code"); got != want {
			t.Errorf("the warning on %s is shown: %v", impl, got)
		}
	}
}
