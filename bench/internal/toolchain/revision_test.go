package toolchain

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/toolchain/mirror"
)

func TestABrokenBaseIsAnErrorOnlyWhereItIsMeasured(t *testing.T) {
	for name, tt := range map[string]struct{ file, text, want string }{
		"another package":      {"tools/b.go", "package main", ""},
		"another's test":       {"tools/b_test.go", "package tools; func {", ""},
		"two packages in one":  {"b.go", "package other", "found packages"},
		"a test does not read": {"a_test.go", "package m; func {", "does not compile"},
		"a type is wrong":      {"b.go", `package m; var _ int = ""`, "does not compile"},
		"go.mod does not read": {"go.mod", "modul m", "go.mod"},
	} {
		t.Run(name, func(t *testing.T) {
			sound := []string{"go.mod", goMod, "a.go", "package m", "a_test.go", printing("V", "1"), "tools/a.go", "package tools"}
			project(t, append(sound, tt.file, tt.text)...)
			commit(t)
			check(t, os.Remove(tt.file))
			write(t, sound...)
			base, err := workingTree(t, "./...").At(t.Context(), "HEAD", record.Base)
			if err == nil {
				err = base.holder("m", "BenchmarkV").Link(t.Context(), 0)
			}
			if tt.want == "" {
				check(t, err)
				return
			}
			if _, ok := errors.AsType[*BuildError](err); !ok || !strings.HasPrefix(err.Error(), "at HEAD, ") || !strings.Contains(err.Error(), tt.want) {
				t.Errorf("error %v, want a BuildError with %q", err, tt.want)
			}
		})
	}
}

func TestARenamedModuleIsStillCompared(t *testing.T) {
	project(t, "a_test.go", printing("V", "1"))
	commit(t)
	write(t, "go.mod", "module m/v2\n\ngo 1.26\n", "a_test.go", printing("V", "2"))
	wantValues(t, againstHead(t, "."), "1", "2")
}

func TestANewBenchmarkIsMeasuredAtTheBaseWhereItCompiles(t *testing.T) {
	project(t, "a.go", "package m; const V = 1", "old_test.go", printing("Old", "V, size"), "size_test.go", "package m; const size = 10",
		"sub/a.go", "package m")
	commit(t)
	write(t, "a.go", "package m; const V = 2", "size_test.go", "package m; const size, extra = 20, 5",
		"new_test.go", printing("New", "V, extra"), "sub/a.go", "package m; const Added = 3", "sub/a_test.go", printing("Added", "Added"),
		"young/a_test.go", printing("Young", "4"))
	sides := againstHead(t, "./...")
	wantValues(t, sides, "1 5", "2 5", "1 10", "2 20", "it is new, and does not compile at HEAD", "3", "it does not exist at HEAD", "4")
	wantWarnings(t, sides, "New: new, and so measured at HEAD with the working tree's new_test.go, old_test.go, size_test.go")
}

func TestTheBaseBorrowsNoTestThatWasEditedDuringTheRun(t *testing.T) {
	project(t, "a_test.go", printing("V", "1"))
	commit(t)
	sides := againstHead(t, ".")
	check(t, sides[1].Packages[0].Link(t.Context(), 0))
	write(t, "a_test.go", printing("V", "22"))
	if _, err := sides[0].Packages[0].WithNewTests(t.Context(), "BenchmarkV"); err == nil || !strings.Contains(err.Error(), "a_test.go changed during the run") {
		t.Errorf("borrowing after the edit: %v", err)
	}
}

func TestTheBaseHasWhatNoRevisionHolds(t *testing.T) {
	project(t, ".gitignore", "site/*\n!site/keep\ngenerated.go\ncorpus\n", "site/keep", "", "site/app.js", "", "generated.go", "package m; const G = 7",
		"a.go", "package m\nimport \"embed\"\n//go:embed site\nvar site embed.FS\nfunc count[T any](list []T, _ error) int { return len(list) }",
		"a_test.go", printing("V", `G, count(site.ReadDir("site")), count(os.ReadDir(fmt.Sprintf("corpus/%d", 1))), count(os.ReadDir("testdata"))`, "os"), "corpus/1/a", "")
	commit(t)
	write(t, "testdata/untracked", "", "node_modules/heavy", "", "untracked.go", "package m")
	sides := againstHead(t, ".")
	wantValues(t, sides, "7 2 1 1", "7 2 1 1")
	wantWarnings(t, sides, "every side is built with the working tree's generated.go, "+filepath.Join("site", "app.js")+", which git ignores")
	for _, unwanted := range []string{"node_modules", "untracked.go"} {
		if _, err := os.Stat(filepath.Join(sides[0].Dir, unwanted)); err == nil {
			t.Errorf("the base has %s", unwanted)
		}
	}
}

func TestBothSidesLieOnOneFileSystem(t *testing.T) {
	project(t, "a_test.go", printing("V", `1, fmt.Sprint(os.ReadFile("testdata/in"))`, "os"), "testdata/in", "a")
	commit(t)
	const elsewhere = "/dev/shm"
	other, err := os.MkdirTemp(elsewhere, "test") //nolint:usetesting // it must be another file system
	if err != nil {
		t.Skip(err)
	}
	t.Cleanup(func() { os.RemoveAll(other) })
	if mirror.SameFileSystem(".", other) {
		t.Skip("no second file system")
	}
	write(t, "testdata/in", "b", "added.go", "package m")
	t.Setenv("GOTMPDIR", other)
	sides := againstHead(t, ".")
	if base, head := sides[0].Packages[0].Dir, sides[1].Packages[0].Dir; !mirror.SameFileSystem(base, head) {
		t.Errorf("the sides run in %s and %s", base, head)
	}
	for path, want := range map[string]string{"testdata/in": "b", "added.go": "package m"} {
		if got, err := os.ReadFile(filepath.Join(sides[1].Dir, path)); string(got) != want {
			t.Errorf("head's %s: %q, %v", path, got, err)
		}
	}
}

func TestDifferentToolchainsAreSaid(t *testing.T) {
	base := &Side{Where: "at main", copy: &treeCopy{}, settings: map[string]string{"GOVERSION": "go1.26.0"}}
	head := &Side{Where: "in the working tree", settings: map[string]string{"GOVERSION": "go1.26.1"}}
	wantWarnings(t, []*Side{base, head}, "the sides use different toolchains: go1.26.0 at main, and go1.26.1 in the working tree")
	wantWarnings(t, []*Side{base, base})
}

// The copy must use its own version of a module inside the repository, and the
// only version of one outside it, however go.mod or go.work leads to them.
func TestACopyUsesTheRightModules(t *testing.T) {
	const requires = goMod + "require (\nin v0.0.0\nout v0.0.0\n)\n"
	for name, files := range map[string][]string{
		"replace":           {"app/go.mod", requires + "replace in => ../in\nreplace out => ../../out\n"},
		"vendor":            {"app/go.mod", requires + "replace (\nin => ../in\nout => ../../out\n)\n"},
		"absolute replace":  {"app/go.mod", requires + "replace in => \"$DIR/repo/in\"\nreplace out => \"$DIR/out\"\n"},
		"tracked workspace": {"go.work", "go 1.26\nuse (\n./app\n./in\n../out\n)\n"},
		"ignored workspace": {"go.work", "go 1.26\nuse ./app\nuse ./in\nuse ../out\n", ".gitignore", "go.work"},
		"workspace above":   {"../go.work", "go 1.26\nuse (\n./repo/app\n./repo/in\n./out\n)\n"},
	} {
		t.Run(name, func(t *testing.T) {
			project(t, "../out/go.mod", "module out\n", "../out/a.go", `package out; const V = " outside"`,
				"in/go.mod", "module in\n", "in/a.go", `package in; const V = "old"`,
				"app/go.mod", goMod, "app/a_test.go", printing("V", "in.V + out.V", "in", "out"))
			top, err := filepath.Abs("..")
			check(t, err)
			files[1] = strings.ReplaceAll(files[1], "$DIR", filepath.ToSlash(top))
			write(t, files...)
			if name == "vendor" {
				command(t, "go", "-C", "app", "mod", "vendor")
			}
			commit(t)
			write(t, "in/a.go", `package in; const V = "new"`)
			t.Chdir("app")
			wantValues(t, againstHead(t, ".")[:1], "old outside")
		})
	}
}
