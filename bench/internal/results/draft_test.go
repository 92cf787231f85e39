package results

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/hotpath/bench/internal/record"
)

// draftWith returns a draft that holds one file of that name in each folder.
func draftWith(t *testing.T, dir, name, file string) *Draft {
	t.Helper()
	d, err := NewDraft(dir, name, true)
	if err != nil {
		t.Fatal(err)
	}
	for _, folder := range both(d.Folders) {
		if err := os.WriteFile(filepath.Join(folder, file), nil, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return d
}

func publish(t *testing.T, dir, name, file string) {
	t.Helper()
	d := draftWith(t, dir, name, file)
	defer d.Close()
	if _, err := d.Publish(); err != nil {
		t.Fatal(err)
	}
}

func wantOnly(t *testing.T, dir, file string) {
	t.Helper()
	var got []string
	err := fs.WalkDir(os.DirFS(dir), ".", func(path string, _ fs.DirEntry, err error) error {
		got = append(got, path)
		return err
	})
	want := []string{".", "profiles", "profiles/latest", "profiles/latest/" + file, "results", "results/latest", "results/latest/" + file}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("the folder holds %v (%v), want %v", got, err, want)
	}
}

func TestPublishReplacesTheWholeRun(t *testing.T) {
	dir := t.TempDir()
	publish(t, dir, record.Latest, "old")
	publish(t, dir, record.Latest, "new")
	wantOnly(t, dir, "new")
}

func TestAnAbandonedDraftLeavesNoTrace(t *testing.T) {
	dir := t.TempDir()
	draftWith(t, filepath.Join(dir, "a", "b"), record.Latest, "lost").Close()
	publish(t, dir, record.Latest, "old")
	draftWith(t, dir, record.Latest, "lost").Close()
	wantOnly(t, dir, "old")
}

func TestARunKilledWhilePublishingIsRolledBack(t *testing.T) {
	dir := t.TempDir()
	publish(t, dir, record.Latest, "old")
	killed := draftWith(t, dir, record.Latest, "half")
	for _, err := range []error{
		os.Rename(killed.final.Profiles, hidden(killed.final.Profiles, ".old")),
		os.Rename(killed.Profiles, killed.final.Profiles),
		killed.lock.Close(),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	draftWith(t, dir, record.Latest, "lost").Close()
	wantOnly(t, dir, "old")
}

func TestASecondWriterIsRefusedAndHarmsNothing(t *testing.T) {
	dir := t.TempDir()
	first := draftWith(t, dir, record.Latest, "first")
	if _, err := NewDraft(dir, record.Latest, false); err == nil || !strings.Contains(err.Error(), "another hotpath is writing") {
		t.Errorf("the second writer got %v", err)
	}
	draftWith(t, dir, "other", "lost").Close()
	if _, err := first.Publish(); err != nil {
		t.Fatal(err)
	}
	first.Close()
	wantOnly(t, dir, "first")
}

func TestOnlyLatestIsReplacedUnasked(t *testing.T) {
	dir := t.TempDir()
	publish(t, dir, "kept", "file")
	publish(t, dir, record.Latest, "not-a-run")
	for name, want := range map[string]string{"kept": "--force", record.Latest: "--force", "../kept": "cannot name a run", "..": "cannot name a run", "": "cannot name a run"} {
		if _, err := NewDraft(dir, name, false); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("name %q: got %v, want %q", name, err, want)
		}
	}
	if !exists(filepath.Join(dir, "results", "kept", "file")) {
		t.Error("the kept run has gone")
	}
	publish(t, dir, record.Latest, record.SamplesFile)
	d, err := NewDraft(dir, record.Latest, false)
	if err != nil {
		t.Fatal(err)
	}
	d.Close()
}
