package results

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/hotpath/bench/internal/record"
)

func TestWritingAgainRemovesOnlyStaleFiles(t *testing.T) {
	t.Setenv("PATH", "") // spares the build of benchstat
	text := strings.NewReader("BenchmarkSum/impl=a 10 200 ns/op\nBenchmarkSum/impl=b 10 100 ns/op\n")
	_, at, err := Report(t.Context(), []string{stdin}, Options{Out: t.TempDir(), Stdin: text, Stderr: io.Discard})
	if err != nil {
		t.Fatal(err)
	}
	stays := map[string]bool{"pages/old.html": false, "charts/old.svg": false, "charts/notes.txt": true, "charts/headline-speed-ups.svg": true}
	for name := range stays {
		path := filepath.Join(at.Results, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, nil, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if _, _, err := Report(t.Context(), []string{at.Results}, Options{Stderr: io.Discard}); err != nil {
		t.Fatal(err)
	}
	for name, want := range stays {
		if got := exists(filepath.Join(at.Results, name)); got != want {
			t.Errorf("%s exists: %v, want %v", name, got, want)
		}
	}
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
