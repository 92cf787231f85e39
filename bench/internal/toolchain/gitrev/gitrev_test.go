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

func command(t *testing.T, dir string, env []string, name string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), name, args...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), env...)
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s %v: %v\n%s", name, args, err, out)
	}
	return strings.TrimSpace(string(out))
}

func commit(t *testing.T, repo string, pairs ...string) string {
	t.Helper()
	write(t, repo, pairs...)
	command(t, repo, nil, "git", "init", "-q")
	command(t, repo, nil, "git", "add", "-A")
	command(t, repo, nil, "git", "commit", "-qm", "change")
	return command(t, repo, nil, "git", "rev-parse", "HEAD")
}

func export(t *testing.T, dir, ref string) Checkout {
	t.Helper()
	c, err := Export(t.Context(), dir, ref, t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	return c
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
	command(t, repo, nil, "git", "config", "core.splitIndex", "true")
	// Writing "same" again leaves the index stale, which git likes to mend.
	write(t, repo, "sub dir/b.go", "edited", "same", "same", ".git/hooks/post-index-change", "#!/bin/sh\necho >'"+repo+"/hooked'\n")
	before := contents(t, repo)

	c := export(t, filepath.Join(repo, "sub dir"), "HEAD~1")
	if diff := cmp.Diff(map[string]string{"a_test.go": "old"}, contents(t, c.Dir)); diff != "" || c.Commit != first {
		t.Errorf("commit %s, want %s; files:\n%s", c.Commit, first, diff)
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
	command(t, dir, nil, "git", "clone", "-q", "--no-local", "--depth=1", "repo", "shallow")
	for _, tt := range [][3]string{
		{".", "HEAD", "needs a git repository"},
		{"repo", "nowhere", `unknown revision "nowhere"`},
		{"repo", "--all", `unknown revision "--all"`},
		{"repo", "HEAD:a", "unknown revision"},
		{"repo", "^HEAD", "unknown revision"},
		{"repo", "HEAD~1..HEAD", "unknown revision"},
		{"shallow", "HEAD~1", "git fetch --unshallow"},
	} {
		if _, err := Export(t.Context(), filepath.Join(dir, tt[0]), tt[1], t.TempDir()); err == nil || !strings.Contains(err.Error(), tt[2]) {
			t.Errorf("%s in %s: error = %v, want %q", tt[1], tt[0], err, tt[2])
		}
	}
}

func TestExportPinsSubmodules(t *testing.T) {
	dir := sandbox(t)
	repo := filepath.Join(dir, "repo")
	commit(t, filepath.Join(dir, "lib"), "f", "old")
	commit(t, repo, "a", "")
	command(t, repo, nil, "git", "submodule", "add", "-q", "../lib", "third party/lib")
	commit(t, repo)
	commit(t, filepath.Join(repo, "third party/lib"), "f", "new")
	commit(t, repo)
	before := contents(t, repo)
	if got := contents(t, export(t, repo, "HEAD~1").Dir)["third party/lib/f"]; got != "old" {
		t.Errorf("the submodule's file holds %q", got)
	}
	if diff := cmp.Diff(before, contents(t, repo)); diff != "" {
		t.Errorf("the repository changed:\n%s", diff)
	}
}

// The copy must use its own version of a module inside the repository, and the
// only version of one outside it, however go.mod or go.work leads to them.
func TestExportedModulesBuild(t *testing.T) {
	const module = "module app\ngo 1.26\n"
	const requires = module + "require (\nin v0.0.0\nout v0.0.0\n)\n"
	for name, files := range map[string][]string{
		"replace":           {"repo/app/go.mod", requires + "replace in => ../in\nreplace out => ../../out\n"},
		"vendor":            {"repo/app/go.mod", requires + "replace (\nin => ../in\nout => ../../out\n)\n"},
		"absolute replace":  {"repo/app/go.mod", requires + "replace in => \"$DIR/repo/in\"\nreplace out => \"$DIR/out\"\n"},
		"tracked workspace": {"repo/go.work", "go 1.26\nuse (\n./app\n./in\n../out\n)\n"},
		"ignored workspace": {"repo/go.work", "go 1.26\nuse ./app\nuse ./in\nuse ../out\n", "repo/.gitignore", "go.work"},
		"workspace above":   {"go.work", "go 1.26\nuse (\n./repo/app\n./repo/in\n./out\n)\n"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := sandbox(t)
			repo, app := filepath.Join(dir, "repo"), filepath.Join(dir, "repo", "app")
			write(t, dir, "out/go.mod", "module out\n", "out/a.go", `package out; const V = "outside"`,
				"repo/in/go.mod", "module in\n", "repo/in/a.go", `package in; const V = "old"`,
				"repo/app/go.mod", module, "repo/app/a.go", `package main; import ("in"; "out"); func main() { println(in.V, out.V) }`)
			files[1] = strings.ReplaceAll(files[1], "$DIR", filepath.ToSlash(dir))
			write(t, dir, files...)
			if name == "vendor" {
				command(t, app, nil, "go", "mod", "vendor")
			}
			commit(t, repo)
			write(t, repo, "in/a.go", `package in; const V = "new"`)

			c := export(t, app, "HEAD")
			if got := command(t, c.Dir, c.Env, "go", "run", "."); got != "old outside" {
				t.Errorf("the copy prints %q", got)
			}
		})
	}
}
