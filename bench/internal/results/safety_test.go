package results

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/hotpath/bench/internal/record"
)

func TestNoLinkInARunIsFollowed(t *testing.T) {
	t.Setenv("PATH", "") // spares the build of benchstat
	const profiles = "profiles/latest/Search_49c266ba"
	for link, target := range map[string]string{
		profiles + "/scan.cpu.html": "notes.txt", "profiles/latest/flame.js": "notes.txt", "profiles/latest": "", "profiles": "",
		"results/latest/attached": "", "results/latest/pages": "", "results/latest/report.html": "notes.txt",
		"results/latest/" + stageName: "", "profiles/latest/" + stageName: "",
		"results/latest/" + oldFiles: "old", "results/latest/" + stageName + "/lock": "absent",
	} {
		t.Run(link, func(t *testing.T) {
			run, mine, merged := t.TempDir(), t.TempDir(), t.TempDir()
			must(t, os.CopyFS(run, os.DirFS("../../cmd/hotpath/testdata/runs/format2")))
			put(t, mine, files{"notes.txt": "private", "old/a.txt": "private", "new/a.txt": "private"})
			at := filepath.Join(run, link)
			if exists(at) { // the run can still be read through the link
				must(t, os.CopyFS(mine, os.DirFS(at)))
				must(t, os.RemoveAll(at))
			}
			if strings.HasSuffix(link, oldFiles) {
				put(t, record.At(run, record.Latest).Results, files{swapMark: ""})
			}
			must(t, os.MkdirAll(filepath.Dir(at), 0o755))
			if err := os.Symlink(filepath.Join(mine, target), at); err != nil {
				t.Skip(err)
			}
			before := contents(t, mine)
			// Either may refuse the run.
			_ = writeAgain(t, run)
			_, _, _ = Report(t.Context(), []string{run}, Options{Out: merged, Stderr: io.Discard})
			wantContents(t, mine, before)
			for name, content := range contents(t, merged) {
				if content == "private" {
					t.Errorf("the merged run has a file from outside as %s", name)
				}
			}
		})
	}
}

func TestEveryReaderRecoversAKilledRun(t *testing.T) {
	for name, read := range map[string]func(dir string) error{
		"profile":  func(dir string) error { _, err := Find(dir, record.Latest); return err },
		"base run": func(dir string) error { _, err := CodeOf(record.Latest, dir); return err },
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			smallRun(t, dir, record.Latest, files{earlierCodeFile: "code"})
			put(t, dir, files{"profiles/notes.txt": "mine"})
			before := contents(t, dir)
			kill(t, draftOf(t, dir, record.Latest, newRun), 2)
			must(t, read(dir))
			wantContents(t, dir, before)
		})
	}
}

func TestAMissingRunIsAnsweredWithThoseThatExist(t *testing.T) {
	dir := t.TempDir()
	smallRun(t, dir, "after", nil)
	smallRun(t, dir, "before", nil)
	_, err := Find(dir, record.Latest)
	wantError(t, err, "are after, before")
	wantError(t, writeAgain(t, dir), "are after, before")
	t.Chdir(dir)
	wantError(t, writeAgain(t, record.Latest), "are after, before")
}

func TestGitIgnoresARunUnlessTheUserSaysOtherwise(t *testing.T) {
	dir := t.TempDir()
	at := smallRun(t, dir, record.Latest, nil)
	if got := contents(t, at.Results)[ignoreFile]; !strings.HasSuffix(got, "\n*\n") {
		t.Errorf("%s is %q", ignoreFile, got)
	}
	put(t, at.Results, files{ignoreFile: ""})
	for range 2 {
		smallRun(t, dir, record.Latest, nil)
		if got, kept := contents(t, at.Results)[ignoreFile]; got != "" || !kept {
			t.Errorf("the emptied %s has become %q", ignoreFile, got)
		}
	}
}

func TestTheCodeOfARunStaysOutsideIt(t *testing.T) {
	newCache := func() {
		for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
			t.Setenv(name, t.TempDir())
		}
	}
	newCache()
	dir := t.TempDir()
	for name, commit := range map[string]string{"clean": "abc", "edited": ""} {
		d := draftOf(t, dir, name, files{"results/" + name + "/" + record.SamplesFile: ""})
		must(t, d.KeepCode([]byte("private"), commit))
		must(t, d.publish(keepNothing, io.Discard))
		d.Close()
		if code, err := CodeOf(name, dir); string(code.Snapshot) != "private" {
			t.Errorf("%s: %+v, %v", name, code, err)
		}
	}
	for name, content := range contents(t, dir) {
		if strings.Contains(content, "private") {
			t.Errorf("%s holds the code", name)
		}
	}
	newCache()
	if code, err := CodeOf("clean", dir); code.Commit != "abc" || code.Snapshot != nil || err != nil {
		t.Errorf("on another machine: %+v, %v", code, err)
	}
	_, err := CodeOf("edited", dir)
	wantError(t, err, "uncommitted code")
}
