package report_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/report"
	"example.com/hotpath/bench/internal/stats"
)

func contains(t *testing.T, name, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%s lacks %q", name, part)
		}
	}
}

func lacks(t *testing.T, name, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("%s shows %q", name, part)
		}
	}
}

// profiled returns the suite with its profiles saved in a new folder.
func profiled(t *testing.T, samples int64) (*record.Run, record.Folders) {
	run, at := suite("Sum", "slow", "fast"), record.At(t.TempDir(), "demo")
	withProfiles(t, run, at, samples)
	return run, at
}

// formats returns what a reader sees of a run in each of the three formats.
func formats(t *testing.T, run *record.Run) map[string]string {
	at := shape{name: "demo", run: run}.save(t, t.TempDir())
	return formatsAt(t, run, at)
}

func formatsAt(t *testing.T, run *record.Run, at record.Folders) map[string]string {
	files := readAll(t, at.Results)
	return map[string]string{
		"report.html": htmlText(files["report.html"]),
		"report.md":   markdownText(strings.NewReplacer("**", "", "\n## ", "\n").Replace(files["report.md"])),
		"terminal":    strings.Join(strings.Fields(screen(t, run, at, true)), " "),
	}
}

func screen(t *testing.T, run *record.Run, at record.Folders, verbose bool) string {
	t.Helper()
	var out strings.Builder
	check(t, report.Terminal(&out, stats.Analyze(run), at, verbose))
	return out.String()
}

func TestEveryFormatSaysWhatAReaderMustKnow(t *testing.T) {
	for _, s := range shapes() {
		t.Run(s.name, func(t *testing.T) {
			at := s.save(t, t.TempDir())
			for format, text := range formatsAt(t, s.run, at) {
				contains(t, format, text, s.want...)
				lacks(t, format, text, "NaN", "+Inf", "%!", "1000000000000", "ZgotmplZ", "\x1b")
			}
		})
	}
}

func TestHowATableWasMeasuredIsGivenOnRequest(t *testing.T) {
	all := formats(t, methods())
	for _, format := range []string{"report.html", "terminal"} {
		contains(t, format, all[format], "Measured in 12 builds", "It stopped when time ran out", "one after another, because it waits",
			"12 to 15 builds", "c: It stopped when", "Noise, the baseline timed against itself: ±")
	}
	lacks(t, "one screen", screen(t, methods(), record.At(t.TempDir(), "demo"), false), "Measured in")
	contains(t, "the page", all["report.html"], "How it was measured", "A table is checked after 12 and 20 builds.")
	lacks(t, "the page", formats(t, ordinary())["report.html"], "Stopping")
}

func TestTheGateAndThenThePairsComeFirst(t *testing.T) {
	for want, run := range map[string]*record.Run{"Gate at 5%": gated(), "One approach against another": showcase()} {
		for format, text := range formats(t, run) {
			if at := strings.Index(text, want); at < 0 || strings.Contains(text[:at], "×") {
				t.Errorf("%s has a result before %q", format, want)
			}
		}
	}
}

func TestALongRunPrintsOneScreenAndAShortOneItsTables(t *testing.T) {
	at := record.At(t.TempDir(), "demo")
	long := showcase()
	for i := range 5 {
		long.Comparisons = append(long.Comparisons, sweep(fmt.Sprint("More", i), "slow", "fast"))
	}
	for _, run := range []*record.Run{long, revisions(300)} {
		brief := screen(t, run, at, false)
		if lines := strings.Count(brief, "\n"); lines > 40 || !strings.Contains(brief, "--verbose") {
			t.Errorf("want one screen that points to --verbose, got %d lines:\n%s", lines, brief)
		}
	}
	contains(t, "a few revisions", screen(t, revisions(5), at, false), "Parse0", "Parse4")
	short := screen(t, processors(), at, false)
	contains(t, "a short run", short, "by processors")
	lacks(t, "a short run", short, "--verbose")

	// Benchmarks without rivals have no line in the opening.
	lone := newRun()
	for i := range 100 {
		lone.Comparisons = append(lone.Comparisons, benchmark(fmt.Sprint("Lone", i), 12, timing{"", 50}))
	}
	contains(t, "a run without rivals", screen(t, lone, at, false), "Lone99")
}

func TestAChangeInAllocationsAloneReachesTheFirstScreen(t *testing.T) {
	run := revisions(300)
	measure(&run.Comparisons[200].Tables[0].Series[1], record.Allocs, 1)
	measure(&run.Comparisons[201].Tables[0].Series[1], record.Allocs, 0.01) // the runtime's own
	brief := screen(t, run, record.At(t.TempDir(), "demo"), false)
	contains(t, "the terminal", brief, "Parse200", "allocs/op", "from 0")
	lacks(t, "the terminal", brief, "Parse201")
}

func TestAWarningIsGivenOnceAndMarkedBesideItsResult(t *testing.T) {
	run := showcase()
	run.Comparisons[0].Tables[0].Inputs = 2
	for format, text := range formats(t, run) {
		pairs, rest, _ := strings.Cut(text, "The fastest of each")
		contains(t, format+"'s pairs", pairs, "warning: few inputs")
		contains(t, format, rest, "Warning: Few inputs. The verdict may not hold on other inputs.", "Warning: few inputs.")
		if n := strings.Count(text, "so few inputs (2)"); n != 1 {
			t.Errorf("%s gives the warning %d times", format, n)
		}
	}
}

func TestTwoNamesForOneCodeHaveAWinner(t *testing.T) {
	run := showcase()
	run.Comparisons = run.Comparisons[3:]
	for format, text := range formats(t, run) {
		contains(t, format, text, "simd wins")
		lacks(t, format, text, "o winner")
	}
}

func TestWhatHasSamplesIsNeverCalledNotMeasured(t *testing.T) {
	run := ordinary()
	run.Unmeasured = run.Unmeasured[2:]
	for format, text := range formats(t, run) {
		lacks(t, format, strings.ToLower(text), "not measured")
	}
}

// A job's summary cannot load relative images.
func TestMarkdownLinksItsChartsAndShowsNone(t *testing.T) {
	files := write(t, showcase(), record.At(t.TempDir(), "demo"))
	lacks(t, "report.md", files["report.md"], "![", "<img")
	links := regexp.MustCompile(`\]\((charts/.*?)\)`).FindAllStringSubmatch(files["report.md"], -1)
	if len(links) == 0 || slices.ContainsFunc(links, func(link []string) bool { return files[link[1]] == "" }) {
		t.Errorf("want links to charts that exist, got %v", links)
	}
}

func TestNobodyWinsATieOrAgainstAReference(t *testing.T) {
	run := newRun(
		comparison("Tie", table("", 12, timing{"slow", 500}, timing{"left", 200}, timing{"right", 200})),
		comparison("Yardstick", table("", 12, timing{"only", 10}, timing{"memmove", 1})))
	for format, text := range formats(t, run) {
		for _, claim := range []string{" wins", "left *", "right *", "only *", "memmove *"} {
			if strings.Contains(text, claim) {
				t.Errorf("%s claims %q", format, claim)
			}
		}
	}
}

func TestThePlantedLineAndAllocationAreNamed(t *testing.T) {
	run, at := profiled(t, 30)
	files := write(t, run, at)
	for _, name := range []string{"report.html", "report.md", "pages/sum-slow.html"} {
		contains(t, name, files[name], "demo.go:6", "demo.go:4")
	}
	contains(t, "the baseline's page", htmlText(files["pages/sum-slow.html"]),
		"210 ns 6 total += n % 7", "90.0 ns 64 B 0.9 4 buffer := make([]int, len(in))")

	_, differential, _ := strings.Cut(files["pages/sum-fast.html"], `<tbody class="total">`)
	total, _, _ := strings.Cut(differential, "<tbody>")
	contains(t, "the faster variant's differential", total, "−200 ns", `class="cheaper"`)
}

// A profile undercounts tiny objects, so its counts would contradict the tables.
func TestOnlyMeasuredAllocationsAreCounted(t *testing.T) {
	run, at := profiled(t, 30)
	measured, functions, _ := strings.Cut(htmlText(write(t, run, at)["pages/sum-slow.html"]), "Top functions")
	contains(t, "the page's head", measured, "allocs/op")
	contains(t, "the table of functions", functions, "memory/op", "64 B")
	if strings.Contains(functions, "allocs/op") {
		t.Error("the table of functions counts allocations")
	}
}

func TestMergedRevisionsNameEveryBase(t *testing.T) {
	run := revisions(4)
	run.Origins = append(run.Origins, run.Origins[0], run.Origins[0])
	run.Origins[2].Settings.BaseCommit, run.Comparisons[3].Origin = "fedcba9876543210", 2
	for format, text := range formats(t, run) {
		contains(t, format, text, "base is 0123456789ab and fedcba987654")
	}
}

func TestAMachineKnownOnlyByItsProcessors(t *testing.T) {
	run := revisions(1)
	run.Origins[0].Machine = record.Machine{GOMAXPROCS: 2}
	for format, text := range formats(t, run) {
		contains(t, format, text, "an unknown machine, GOMAXPROCS=2")
	}
}

func TestFewSamplesExplainNothing(t *testing.T) {
	run, at := profiled(t, 1)
	page := htmlText(write(t, run, at)["report.html"])
	contains(t, "report.html", page, "too few samples")
	if strings.Contains(page, "70%") {
		t.Error("report.html gives a share of ten samples")
	}
}

func TestWritingAgainGivesTheSameFiles(t *testing.T) {
	run, at := profiled(t, 30)
	results, profiles := write(t, run, at), readAll(t, at.Profiles)
	if diff := cmp.Diff(results, write(t, run, at)) + cmp.Diff(profiles, readAll(t, at.Profiles)); diff != "" {
		t.Error(diff)
	}
}

func TestAMissingProfilesFolderIsMentioned(t *testing.T) {
	run, at := profiled(t, 30)
	check(t, os.RemoveAll(at.Profiles))
	page := write(t, run, at)["report.html"]
	contains(t, "report.html", page, "profiles folder is missing")
	if _, err := os.Stat(at.Profiles); strings.Contains(page, "../profiles") || !errors.Is(err, fs.ErrNotExist) {
		t.Error("the report links to the missing folder, or made it")
	}
}

func TestACutOffProfileIsNamedAndHarmsNothing(t *testing.T) {
	run, at := profiled(t, 30)
	before := write(t, run, at)
	file := filepath.Join(at.Profiles, run.Comparisons[0].Profiles[1].CPU)
	check(t, os.Truncate(file, 20))
	if _, _, err := report.Files(stats.Analyze(run), at); err == nil || !strings.Contains(err.Error(), file) {
		t.Errorf("got %v, want an error that names %s", err, file)
	}
	if diff := cmp.Diff(before, readAll(t, at.Results)); diff != "" {
		t.Error(diff)
	}
}

func TestATraceOfTheRuntimesAllocationsIsNoFigure(t *testing.T) {
	run := revisions(2)
	for i, c := range run.Comparisons {
		measure(&c.Tables[0].Series[0], record.Allocs, 0.0000152)
		measure(&c.Tables[0].Series[1], record.Allocs, float64(i))
	}
	for format, text := range formats(t, run) {
		contains(t, format, text, "0 → 1")
		lacks(t, format, text, "0.0000152", "≈0", "0 → 0")
	}
}

func TestASweepShowsAllocationsThatDiffer(t *testing.T) {
	run := newRun(sweep("Turn", "slow", "fast"))
	for _, table := range run.Comparisons[0].Tables {
		measure(&table.Series[0], record.Allocs, float64(table.Size))
	}
	for format, text := range formats(t, run) {
		contains(t, format, text, "4…1024")
	}
}

func TestAVariantsPageKeepsItsWarnings(t *testing.T) {
	run, at := profiled(t, 30)
	run.Comparisons[0].Tables[0].Inputs = 2
	run.Warnings = []record.Warning{{Kind: record.Suspect, Message: "Sum/input=mixed/impl=fast: it is as quick as an empty loop"}}
	files := write(t, run, at)
	contains(t, "its page", files["pages/sum-fast.html"], "so few inputs", "empty loop")
	lacks(t, "its rival's page", files["pages/sum-slow.html"], "empty loop")
}

func TestARowLinksToItsOwnProfileOrToNone(t *testing.T) {
	page := readAll(t, shape{name: "demo", run: showcase(), profiles: 30}.save(t, t.TempDir()).Results)["report.html"]
	_, rest, _ := strings.Cut(page, "<h3>input=mixed")
	mixed, rest, _ := strings.Cut(rest, "<h3>input=tiny")
	tiny, _, _ := strings.Cut(rest, "Where the time goes")
	contains(t, "the profiled table", mixed, `href="pages/sum-fast.html"`)
	lacks(t, "the other table", tiny, `href="pages/`)
}

func TestAStepIsExplainedAgainstTheCommitBeforeIt(t *testing.T) {
	run, at := history(), record.At(t.TempDir(), "demo")
	c := &run.Comparisons[0]
	all := c.Variants
	c.Variants = []record.Variant{all[6], all[5]} // withProfiles takes the first two, the slow one first
	withProfiles(t, run, at, 300)
	c.Variants = all
	write(t, run, at)

	diffs, err := filepath.Glob(filepath.Join(at.Profiles, "*", "*.diff.html"))
	if err != nil || len(diffs) != 1 {
		t.Fatalf("want one differential, got %q (%v)", diffs, err)
	}
	for file, want := range map[string]string{diffs[0]: "Against 5c0ffee", filepath.Join(at.Results, "report.html"): "6c0ffee spends about"} {
		page, err := os.ReadFile(file)
		check(t, err)
		contains(t, file, string(page), want)
	}
}
