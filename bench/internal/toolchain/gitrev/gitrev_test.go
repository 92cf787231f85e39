package gitrev

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// sandbox returns an empty folder, in which git knows nothing of its user.
func sandbox(t *testing.T) string {
	t.Helper()
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
	dir := filepath.Join(t.TempDir(), "a space")
	write(t, dir, "gitconfig", "[user]\nname = Test\nemail = test@example.com\n[protocol \"file\"]\nallow = always\n")
	t.Setenv("GIT_CONFIG_GLOBAL", filepath.Join(dir, "gitconfig"))
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	t.Setenv("GOWORK", "")
	return dir
}

// write writes pairs of a path and a text.
func write(t *testing.T, dir string, pairs ...string) {
	t.Helper()
	for ; len(pairs) > 0; pairs = pairs[2:] {
		path := filepath.Join(dir, pairs[0])
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(pairs[1]), 0o755); err != nil {
			t.Fatal(err)
		}
	}
}

func runGit(t *testing.T, dir string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "git", args...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("git %v: %v\n%s", args, err, out)
	}
	return strings.TrimSpace(string(out))
}

func commit(t *testing.T, repo string, pairs ...string) string {
	t.Helper()
	write(t, repo, pairs...)
	runGit(t, repo, "init", "-q")
	runGit(t, repo, "add", "-A")
	runGit(t, repo, "commit", "-qm", "change")
	return runGit(t, repo, "rev-parse", "HEAD")
}

func tryExport(t *testing.T, dir, ref string) (copied, commit string, err error) {
	t.Helper()
	repo, err := Open(t.Context(), dir)
	if err != nil {
		return "", "", err
	}
	if commit, _, err = repo.Resolve(t.Context(), ref); err != nil {
		return "", "", err
	}
	copied = t.TempDir()
	_, err = repo.Export(t.Context(), commit, copied, t.TempDir())
	return copied, commit, err
}

func export(t *testing.T, dir, ref string) (copied, commit string) {
	t.Helper()
	copied, commit, err := tryExport(t, dir, ref)
	if err != nil {
		t.Fatal(err)
	}
	return copied, commit
}

func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(path string, d fs.DirEntry, err error) error {
		if err != nil || d.IsDir() {
			return err
		}
		text, err := os.ReadFile(filepath.Join(dir, path))
		files[path] = string(text)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestExportCopiesAllAndTouchesNothing(t *testing.T) {
	repo := filepath.Join(sandbox(t), "repo")
	first := commit(t, repo, ".gitattributes", "*_test.go export-ignore\n", "sub dir/a_test.go", "old", "same", "same")
	commit(t, repo, "sub dir/a_test.go", "new", "sub dir/b.go", "new")
	runGit(t, repo, "config", "core.splitIndex", "true")
	// Writing "same" again leaves the index stale, which git likes to refresh.
	write(t, repo, "sub dir/b.go", "edited", "same", "same", ".git/hooks/post-index-change", "#!/bin/sh\necho >'"+repo+"/hooked'\n")
	before := contents(t, repo)

	copied, got := export(t, filepath.Join(repo, "sub dir"), "HEAD~1")
	if diff := cmp.Diff(map[string]string{"a_test.go": "old"}, contents(t, filepath.Join(copied, "sub dir"))); diff != "" || got != first {
		t.Errorf("commit %s, want %s; files:\n%s", got, first, diff)
	}
	if _, dirty := Describe(t.Context(), repo); !dirty {
		t.Error("an edited tree is called clean")
	}
	if diff := cmp.Diff(before, contents(t, repo)); diff != "" {
		t.Errorf("the repository changed:\n%s", diff)
	}
}

func TestDescribe(t *testing.T) {
	dir := sandbox(t)
	if got, dirty := Describe(t.Context(), dir); got != "" || dirty {
		t.Errorf("outside a repository: %q, %v", got, dirty)
	}
	head := commit(t, dir, "a.go", "")
	write(t, dir, "results/latest/bench.txt", "")
	if got, dirty := Describe(t.Context(), dir); got != head || dirty {
		t.Errorf("with untracked results: %q, %v", got, dirty)
	}
	write(t, dir, "p/b.go", "")
	if _, dirty := Describe(t.Context(), filepath.Join(dir, "results")); !dirty {
		t.Error("untracked code is called clean")
	}
}

func TestExportErrors(t *testing.T) {
	dir := sandbox(t)
	repo := filepath.Join(dir, "repo")
	commit(t, repo, "a", "1")
	commit(t, repo, "a", "2")
	runGit(t, dir, "clone", "-q", "--no-local", "--depth=1", "repo", "shallow")
	for _, tt := range [][3]string{
		{".", "HEAD", "needs a git repository"},
		{"repo", "nowhere", `unknown revision "nowhere"`},
		{"repo", "--all", `unknown revision "--all"`},
		{"repo", "HEAD:a", "unknown revision"},
		{"repo", "^HEAD", "unknown revision"},
		{"repo", "HEAD~1..HEAD", "unknown revision"},
		{"shallow", "HEAD~1", "git fetch --unshallow"},
	} {
		if _, _, err := tryExport(t, filepath.Join(dir, tt[0]), tt[1]); err == nil || !strings.Contains(err.Error(), tt[2]) {
			t.Errorf("%s in %s: error = %v, want %q", tt[1], tt[0], err, tt[2])
		}
	}
}

func TestExportPinsSubmodules(t *testing.T) {
	dir := sandbox(t)
	repo := filepath.Join(dir, "repo")
	commit(t, filepath.Join(dir, "lib"), "f", "old")
	commit(t, repo, "a", "")
	runGit(t, repo, "submodule", "add", "-q", "../lib", "third party/lib")
	commit(t, repo)
	commit(t, filepath.Join(repo, "third party/lib"), "f", "new")
	commit(t, repo)
	before := contents(t, repo)
	copied, _ := export(t, repo, "HEAD~1")
	if got := contents(t, copied)["third party/lib/f"]; got != "old" {
		t.Errorf("the submodule's file holds %q", got)
	}
	if diff := cmp.Diff(before, contents(t, repo)); diff != "" {
		t.Errorf("the repository changed:\n%s", diff)
	}
}

func TestAPartialCloneFetchesOnceAndStaysAsItWas(t *testing.T) {
	dir := sandbox(t)
	origin, clone := filepath.Join(dir, "origin"), filepath.Join(dir, "clone")
	commit(t, origin, "wanted/a", "old a", "wanted/b", "old b", "wanted/c", "old c", "elsewhere/d", "d")
	commit(t, origin, "wanted/a", "new a", "wanted/b", "new b", "wanted/c", "new c")
	runGit(t, origin, "config", "uploadpack.allowFilter", "true")
	runGit(t, dir, "clone", "-q", "--no-local", "--filter=blob:none", "--sparse", "origin", "clone")
	runGit(t, clone, "sparse-checkout", "set", "wanted")
	runGit(t, clone, "config", "gc.autoPackLimit", "1")
	write(t, clone, "wanted/staged", "work")
	runGit(t, clone, "add", "wanted/staged")
	before := contents(t, clone)

	t.Setenv("GIT_TRACE", filepath.Join(dir, "trace"))
	copied, _ := export(t, clone, "HEAD~1")
	if diff := cmp.Diff(map[string]string{"wanted/a": "old a", "wanted/b": "old b", "wanted/c": "old c"}, contents(t, copied)); diff != "" {
		t.Errorf("the copy:\n%s", diff)
	}
	trace := contents(t, dir)["trace"]
	if fetches := strings.Count(trace, "built-in: git fetch"); fetches != 1 || strings.Contains(trace, "git gc") {
		t.Errorf("%d fetches, want one and no gc:\n%s", fetches, trace)
	}
	if diff := cmp.Diff(before, contents(t, clone)); diff != "" {
		t.Errorf("the repository changed:\n%s", diff)
	}
}

func TestASparseCheckoutOfAWholeCloneIsCopiedWhole(t *testing.T) {
	repo := filepath.Join(sandbox(t), "repo")
	commit(t, repo, "wanted/a", "a", "elsewhere/b", "b")
	runGit(t, repo, "sparse-checkout", "set", "--sparse-index", "wanted")
	if copied, _ := export(t, repo, "HEAD"); contents(t, copied)["elsewhere/b"] != "b" {
		t.Errorf("the copy holds %v", contents(t, copied))
	}
}

func TestTheVariablesOfAHookDoNotMoveTheRoot(t *testing.T) {
	dir := sandbox(t)
	repo, linked := filepath.Join(dir, "repo"), filepath.Join(dir, "linked")
	head := commit(t, repo, "module/a.go", "")
	runGit(t, repo, "worktree", "add", "-q", linked)
	t.Setenv("GIT_DIR", filepath.Join(repo, ".git", "worktrees", "linked"))
	t.Setenv("GIT_INDEX_FILE", ".git/index")
	r, err := Open(t.Context(), filepath.Join(linked, "module"))
	if err != nil || filepath.Base(r.Root) != "linked" {
		t.Fatalf("the repository is %v, %v", r, err)
	}
	if got, dirty := Describe(t.Context(), filepath.Join(linked, "module")); got != head || dirty {
		t.Errorf("described as %q, %v", got, dirty)
	}
}

func TestEachCommitOfARangeIsAParentOfTheNext(t *testing.T) {
	dir := filepath.Join(sandbox(t), "repo")
	start := commit(t, dir, "a", "")
	good := commit(t, dir, "b", "")
	later := commit(t, dir, "c", "")
	runGit(t, dir, "checkout", "-q", start)
	topic := commit(t, dir, "d", "")
	runGit(t, dir, "merge", "-q", "--no-edit", later)
	merge := runGit(t, dir, "rev-parse", "HEAD")
	bad := commit(t, dir, "e", "")
	repo, err := Open(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range [][]string{{good, later, merge, bad}, {start, topic, merge, bad}} {
		commits, err := repo.Range(t.Context(), want[0], bad)
		var got []string
		for _, c := range commits {
			got = append(got, c.Hash)
		}
		if diff := cmp.Diff(want, got); diff != "" || err != nil {
			t.Error(err, diff)
		}
	}
}
