package report_test

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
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

// profiled returns the suite with its profiles saved in a new folder.
func profiled(t *testing.T, samples int64) (*record.Run, record.Folders) {
	run, at := suite("Sum", "slow", "fast"), record.At(t.TempDir(), "demo")
	withProfiles(t, run, at, samples)
	return run, at
}

// formats returns what a reader sees of a run in each of the three formats.
func formats(t *testing.T, run *record.Run) map[string]string {
	files := write(t, run, record.At(t.TempDir(), "demo"))
	return map[string]string{
		"report.html": htmlText(files["report.html"]),
		"report.md":   markdownText(files["report.md"]),
		"terminal":    strings.Join(strings.Fields(terminal(t, stats.Analyze(run), false)), " "),
	}
}

func TestEveryFormatSaysWhatAReaderMustKnow(t *testing.T) {
	for name, c := range map[string]struct {
		run  *record.Run
		want []string
	}{
		"suite": {suite("Sum", "slow", "fast"), []string{
			"paired rounds, 12 builds, answers checked; noise ±", ", spread ±", "Example CPU", "reference",
			"dense is absent at size 1024: it needs 8 GiB", "slow is faster than fast up to size 16, and slower from size 64",
			"no winner", "cannot rank", "won elsewhere by dense", "orth to the whole program", "n^2.00",
			"Skipper was skipped", "look into fast", "slow reports: 7 slow/op",
		}},
		"revisions": {revisions(300), []string{
			"launched in random order, 12 builds, answers not checked", "Of 300 benchmarks against 0123456789ab: 1 slower, 0 faster",
			"300 benchmarks in example.com/demo", "Parse299", "chance may mark",
		}},
		"oddities": {oddities(), []string{
			"unpaired, 1 result, answers not checked; no control", "unbounded", "size-1024 is unclear: ",
			"#2 old.txt", "Other CPU", "3 benchmarks timed with no other variant", "3 benchmarks in example.com/demo", "Alone/a", "Orphan",
		}},
		"empty": {newRun(), []string{"Nothing was measured"}},
	} {
		t.Run(name, func(t *testing.T) {
			for format, text := range formats(t, c.run) {
				contains(t, format, text, c.want...)
				for _, wrong := range []string{"NaN", "+Inf", "%!", "1000000000000", "ZgotmplZ"} {
					if strings.Contains(text, wrong) {
						t.Errorf("%s shows %q", format, wrong)
					}
				}
			}
		})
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
		"210 ns 6 total += n % 7", "90.0 ns 64 B 4 buffer := make([]int, len(in))")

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
		contains(t, format, text, "Of 4 benchmarks against 0123456789ab and fedcba987654: 1 slower")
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

func TestOnlyATerminalGetsColour(t *testing.T) {
	file, err := os.Create(filepath.Join(t.TempDir(), "log"))
	check(t, err)
	defer file.Close()
	if report.Colour(file) || report.Colour(new(bytes.Buffer)) {
		t.Error("a file or a buffer gets colour")
	}
}
