package results

import (
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/hotpath/bench/internal/record"
)

// files are contents by their paths with slashes. An empty folder's path ends in one.
type files map[string]string

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func put(t *testing.T, dir string, fs files) {
	t.Helper()
	for name, content := range fs {
		must(t, writeFile(dir, name, []byte(content)))
	}
}

// contents returns all that is under dir, but for manifests.
func contents(t *testing.T, dir string) files {
	t.Helper()
	all := files{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." || entry.Name() == manifestFile {
			return err
		}
		if entries, _ := os.ReadDir(filepath.Join(dir, name)); !entry.IsDir() {
			content, _ := os.ReadFile(filepath.Join(dir, name))
			all[name] = string(content)
		} else if len(entries) == 0 {
			all[name+"/"] = ""
		}
		return nil
	}))
	return all
}

func wantContents(t *testing.T, dir string, parts ...files) {
	t.Helper()
	want := files{}
	for _, part := range parts {
		maps.Copy(want, part)
	}
	if diff := cmp.Diff(want, contents(t, dir)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got the error %v, want one with %q", err, text)
	}
}

var (
	oldRun = files{"results/latest/report.md": "old", "results/latest/pages/old.html": "old", "profiles/latest/A/x.cpu": "old"}
	newRun = files{"results/latest/report.md": "new", "results/latest/charts/new.svg": "new", "profiles/latest/B/x.cpu": "new"}
)

// draftOf returns a draft that, published, would give those files.
func draftOf(t *testing.T, dir, name string, fs files) *Draft {
	t.Helper()
	d, err := NewDraft(dir, name, true)
	must(t, err)
	t.Cleanup(d.Close)
	for file, content := range fs {
		parts := strings.SplitN(file, "/", 3)
		put(t, map[string]string{"results": d.Results, "profiles": d.Profiles}[parts[0]], files{parts[2]: content})
	}
	return d
}

func publish(t *testing.T, dir, name string, fs files) (notes string) {
	t.Helper()
	var stderr strings.Builder
	d := draftOf(t, dir, name, fs)
	must(t, d.publish(keepNothing, &stderr))
	d.Close()
	return stderr.String()
}

func TestReplacingARunTakesItsFilesAndNoOthers(t *testing.T) {
	dir := t.TempDir()
	publish(t, dir, record.Latest, oldRun)
	mine := files{"results/latest/notes.txt": "mine", "results/latest/pages/index.html": "mine", "profiles/latest/A/people.csv": "mine"}
	put(t, dir, mine)
	publish(t, dir, record.Latest, newRun)
	wantContents(t, dir, newRun, mine)

	must(t, Remove(dir, record.Latest))
	wantContents(t, dir, mine)
}

func TestAFileThatTheUserEditedIsKept(t *testing.T) {
	dir := t.TempDir()
	publish(t, dir, record.Latest, oldRun)
	put(t, dir, files{"results/latest/report.md": "edited", "results/latest/report.edited.md": "earlier", "results/latest/pages/old.html": "edited"})
	if notes := publish(t, dir, record.Latest, newRun); !strings.Contains(notes, "kept as report.edited2.md") {
		t.Errorf("the user is told: %q", notes)
	}
	wantContents(t, dir, newRun, files{
		"results/latest/report.edited.md": "earlier", "results/latest/report.edited2.md": "edited", "results/latest/pages/old.html": "edited",
	})
}

func TestAFileInTheWayIsRefused(t *testing.T) {
	for _, name := range []string{"report.md", "charts", "summary.json/x", manifestFile} {
		dir := t.TempDir()
		put(t, record.At(dir, "mine").Results, files{name: "mine"})
		before := contents(t, dir)
		_, err := NewDraft(dir, "mine", true)
		wantError(t, err, "move it")
		wantContents(t, dir, before)
	}

	// One that cannot be foreseen is found before anything has moved.
	dir := t.TempDir()
	publish(t, dir, record.Latest, oldRun)
	d := draftOf(t, dir, record.Latest, newRun)
	mine := files{"profiles/latest/B/x.cpu": "mine"}
	put(t, dir, mine)
	wantError(t, d.publish(keepNothing, io.Discard), "x.cpu is in the way")
	d.Close()
	wantContents(t, dir, oldRun, mine)
}

func TestNothingIsDeletedThroughALink(t *testing.T) {
	dir, elsewhere := t.TempDir(), filepath.Join(t.TempDir(), "A")
	publish(t, dir, record.Latest, oldRun)
	link := filepath.Join(record.At(dir, record.Latest).Profiles, "A")
	must(t, os.Rename(link, elsewhere))
	if err := os.Symlink(elsewhere, link); err != nil {
		t.Skip(err)
	}
	publish(t, dir, record.Latest, newRun)
	wantContents(t, elsewhere, files{"x.cpu": "old"})

	dir = t.TempDir()
	publish(t, dir, "kept", oldRun)
	must(t, os.Symlink("kept", record.At(dir, record.Latest).Results))
	_, err := NewDraft(dir, record.Latest, false)
	wantError(t, err, "exists already")
}

func TestAnAbandonedDraftLeavesNoTrace(t *testing.T) {
	dir := t.TempDir()
	draftOf(t, filepath.Join(dir, "a", "b"), record.Latest, newRun).Close()
	wantContents(t, dir)
	publish(t, dir, record.Latest, oldRun)
	draftOf(t, dir, record.Latest, newRun).Close()
	wantContents(t, dir, oldRun)
}

// kill ends a draft as SIGKILL would, after it has swapped so many of its folders.
func kill(t *testing.T, d *Draft, swapped int) {
	t.Helper()
	written, err := d.written()
	must(t, err)
	must(t, d.folders[0].root.WriteFile(swapMark, nil, 0o644))
	for i, f := range d.folders {
		must(t, f.plan(written[i], keepNothing))
		if i < swapped {
			_, err := f.swap()
			must(t, err)
		}
	}
	must(t, d.lock.Close())
	d.lock = nil
}

func TestARunKilledWhilePublishingIsRolledBack(t *testing.T) {
	for swapped := range 3 {
		dir := t.TempDir()
		publish(t, dir, record.Latest, oldRun)
		kill(t, draftOf(t, dir, record.Latest, newRun), swapped)
		draftOf(t, dir, record.Latest, nil).Close()
		wantContents(t, dir, oldRun)
		publish(t, dir, record.Latest, newRun) // which takes the old manifests too
		wantContents(t, dir, newRun)
	}
}

func TestASecondWriterIsRefusedAndHarmsNothing(t *testing.T) {
	dir := t.TempDir()
	first := draftOf(t, dir, record.Latest, newRun)
	_, err := NewDraft(dir, record.Latest, false)
	wantError(t, err, "another hotpath is writing")
	draftOf(t, dir, "other", oldRun).Close()
	must(t, first.publish(keepNothing, io.Discard))
	first.Close()
	wantContents(t, dir, newRun)
}

func TestOnlyLatestIsReplacedUnasked(t *testing.T) {
	dir := t.TempDir()
	publish(t, dir, "kept", oldRun)
	put(t, dir, files{"results/latest/not-a-run": ""})
	before := contents(t, dir)
	for name, want := range map[string]string{"kept": "--force", record.Latest: "--force", "../kept": "cannot name a run", "..": "cannot name a run", "": "cannot name a run"} {
		_, err := NewDraft(dir, name, false)
		wantError(t, err, want)
	}
	wantContents(t, dir, before)
	publish(t, dir, record.Latest, oldRun)
	d, err := NewDraft(dir, record.Latest, false)
	must(t, err)
	d.Close()
}

func TestARunOfTheFirstReleaseIsReplaced(t *testing.T) {
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS("../../cmd/hotpath/testdata/runs/format1")))
	const page, chart = "<!DOCTYPE html>\n<title>latest · hotpath</title>\n", `<svg xmlns="http://www.w3.org/2000/svg" class="chart">`
	put(t, record.At(dir, record.Latest).Results, files{
		"report.html": page + `<a href="pages/search-scan.html">`, "pages/search-scan.html": page, "pages/style.css": "/* The variants' colours",
		"report.md": "# Benchmark results: latest\n![](charts/a.svg)", "charts/a.svg": chart,
		"bench.txt": "goos: linux\nBenchmarkSearch/impl=scan 10 1.5 ns/op\n", "benchstat.txt": "│  sec/op  │",
	})
	put(t, record.At(dir, record.Latest).Profiles, files{"flame.js": "", "Search_49c266ba/scan.cpu.html": ""})
	mine := files{
		"results/latest/notes.txt": "mine", "results/latest/pages/index.html": "mine", "results/latest/charts/copy.svg": chart,
		"profiles/latest/Search_49c266ba/before.cpu.pb.gz": "mine",
	}
	put(t, dir, mine)
	d, err := NewDraft(dir, record.Latest, false)
	must(t, err)
	d.Close()
	publish(t, dir, record.Latest, newRun)
	wantContents(t, dir, newRun, mine)
}
