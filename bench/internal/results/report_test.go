package results

import (
	"context"
	"errors"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/hotpath/bench/internal/record"
)

// smallRun saves a run, with the attached files given.
func smallRun(t *testing.T, dir, name string, attached files) record.Folders {
	t.Helper()
	t.Setenv("PATH", "") // spares the build of benchstat
	text := strings.NewReader("BenchmarkSum/impl=a 10 200 ns/op\nBenchmarkSum/impl=b 10 100 ns/op\n")
	parts, err := load([]input{{path: stdin}}, "", text)
	must(t, err)
	d := draftOf(t, dir, name, files{"results/" + name + "/pages/stale.html": ""})
	defer d.Close()
	for name, content := range attached {
		must(t, d.Attach(name, []byte(content)))
	}
	_, at, err := d.Save(t.Context(), parts[0].run, io.Discard)
	must(t, err)
	return at
}

func writeAgain(t *testing.T, args ...string) error {
	t.Helper()
	_, _, err := Report(t.Context(), args, Options{Stderr: io.Discard})
	return err
}

func TestWritingAgainRemovesOnlyItsOwnStalePages(t *testing.T) {
	at := smallRun(t, t.TempDir(), record.Latest, files{"code.tar": "code"})
	put(t, at.Results, files{"pages/index.html": "mine", "charts/sales.svg": "mine"})
	want := contents(t, at.Results)
	delete(want, "pages/stale.html")
	must(t, os.Remove(filepath.Join(at.Results, "report.html")))
	must(t, writeAgain(t, at.Results))
	wantContents(t, at.Results, want)
}

func TestSamplesAmongTheUsersFiles(t *testing.T) {
	at, dir := smallRun(t, t.TempDir(), record.Latest, nil), t.TempDir()
	samples := contents(t, at.Results)[record.SamplesFile]
	mine := files{record.SamplesFile: samples, "pages/index.html": "mine", "charts/sales.svg": "mine", "report.md": "mine"}
	put(t, dir, mine)
	wantError(t, writeAgain(t, dir), "report.md is in the way")
	wantContents(t, dir, mine)

	must(t, os.Remove(filepath.Join(dir, "report.md")))
	for range 2 {
		must(t, writeAgain(t, dir))
	}
	if got := contents(t, dir); got["pages/index.html"] != "mine" || got["charts/sales.svg"] != "mine" || got["report.html"] == "" {
		t.Errorf("the folder holds %v", slices.Sorted(maps.Keys(got)))
	}
}

func TestAMergeKeepsTheAttachedFilesThatAllShare(t *testing.T) {
	dir := t.TempDir()
	a := smallRun(t, dir, "a", files{"code": "same", "profile": "a", "only": "a"})
	b := smallRun(t, dir, "b", files{"code": "same", "profile": "b"})
	_, _, err := Report(t.Context(), []string{a.Results, b.Results}, Options{Out: dir, Name: "both", Stderr: io.Discard})
	must(t, err)
	wantContents(t, filepath.Join(record.At(dir, "both").Results, attachedFolder), files{"code": "same"})
}

func TestASignalEndsAReportThatWaits(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	text, writer := io.Pipe()
	defer writer.Close()
	go func() {
		_, _ = writer.Write([]byte("Benchmark")) // returns once it has been read
		cancel()
	}()
	dir := t.TempDir()
	if _, _, err := Report(ctx, []string{stdin}, Options{Out: dir, Stdin: text}); !errors.Is(err, context.Canceled) {
		t.Errorf("got the error %v", err)
	}
	wantContents(t, dir)
}

func TestABackupNeverTakesALaterRunsProfiles(t *testing.T) {
	dir := t.TempDir()
	for _, c := range []struct {
		parent, samples string
		own             bool
	}{{"results", "later", true}, {"copy", "later", true}, {"backup", "earlier", false}} {
		results := filepath.Join(dir, c.parent, record.Latest)
		if err := os.MkdirAll(results, 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(results, record.SamplesFile), []byte(c.samples), 0o644); err != nil {
			t.Fatal(err)
		}
		at, err := foldersOf(results)
		if own := at.Profiles == record.At(dir, record.Latest).Profiles; err != nil || own != c.own {
			t.Errorf("%s has its profiles in %s (%v)", c.parent, at.Profiles, err)
		}
	}
}
