package toolchain

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/hotpath/bench/internal/record"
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

func TestTheBaseGetsNoTestThatWasEditedDuringTheRun(t *testing.T) {
	project(t, "a_test.go", printing("V", "1"))
	commit(t)
	sides := againstHead(t, ".")
	check(t, sides[1].Packages[0].Link(t.Context(), 0))
	write(t, "a_test.go", printing("V", "22"))
	if _, err := sides[0].Packages[0].WithNewTests(t.Context(), "BenchmarkV"); err == nil || !strings.Contains(err.Error(), "a_test.go changed during the run") {
		t.Errorf("copying after the edit: %v", err)
	}
}

func TestTheBaseHasWhatNoRevisionHolds(t *testing.T) {
	project(t, ".gitignore", "site/*\n!site/keep\ngenerated.go\ncorpus\n", "site/keep", "", "site/app.js", "", "generated.go", "package m; const G = 7",
		"a.go", "package m\nimport \"embed\"\n//go:embed site\nvar site embed.FS\nfunc count[T any](list []T, _ error) int { return len(list) }",
		"a_test.go", printing("V", `G, count(site.ReadDir("site")), count(os.ReadDir(fmt.Sprintf("corpus/%d", 1))), count(os.ReadDir("testdata"))`, "os"), "corpus/1/a", "")
	commit(t)
	write(t, "testdata/untracked", "", "untracked.go", "package m", "tool/untracked.c", "")
	sides := againstHead(t, ".")
	wantValues(t, sides, "7 2 1 1", "7 2 1 1")
	wantWarnings(t, sides, "every side is built with the working tree's generated.go, "+filepath.Join("site", "app.js")+", which git ignores")
	for _, unwanted := range []string{"tool/untracked.c", "untracked.go"} {
		if _, err := os.Stat(filepath.Join(sides[0].Dir, unwanted)); err == nil {
			t.Errorf("the base has %s", unwanted)
		}
	}
}

func TestTheSidesDifferInTheirCodeAlone(t *testing.T) {
	project(t, ".gitignore", "ignored", "in.txt", "old", "../corpus/in.txt", "beside",
		"read_test.go", `package m
import ("os"; "path/filepath"; "runtime")
func here() string { _, file, _, _ := runtime.Caller(0); return filepath.Dir(file) }
func read(name string) string { text, _ := os.ReadFile(here() + "/" + name); return string(text) + " " }`,
		"a_test.go", printing("Data", `read("in.txt") + read("ign" + "ored/a.go") + read("untracked") + read("../corpus/in.txt")`),
		"b_test.go", printing("Path", "len(here())"))
	commit(t)
	write(t, "in.txt", "new", "ignored/a.go", "ignored", "untracked", "untracked")
	sides := againstHead(t, ".")
	length := fmt.Sprint(len(sides[0].Root()))
	wantValues(t, sides, "old ignored untracked beside ", "new ignored untracked beside ", length, length)
}

func TestAnEditToAnIncludedFileIsCompiled(t *testing.T) {
	for name, files := range map[string][]string{
		"cgo":      {"a.go", "package m\n// #cgo CFLAGS: -I${SRCDIR}/native\n// #include <outer.h>\nimport \"C\"\nfunc V() int { return C.VALUE }", "native/outer.h", `#include "../deep/value.h"`},
		"macro":    {"a.go", "package m\n// #define FILE_NAME \"deep/value.h\"\n// #include FILE_NAME\nimport \"C\"\nfunc V() int { return C.VALUE }"},
		"assembly": {"a.go", "package m; var v int32; func V() int32 { return v }", "a.s", "#include \"deep/value.h\"\nDATA ·v(SB)/4, $VALUE\nGLOBL ·v(SB), 16, $4\n"},
	} {
		t.Run(name, func(t *testing.T) {
			if name != "assembly" && strings.TrimSpace(command(t, "go", "env", "CGO_ENABLED")) != "1" {
				t.Skip("cgo is off")
			}
			project(t, append(files, "a_test.go", printing("V", "V()"))...)
			for _, want := range []string{"1", "2"} {
				write(t, "deep/value.h", "#define VALUE "+want+"\n")
				wantValues(t, []*Side{workingTree(t, ".")}, want)
			}
		})
	}
}

func TestAMovedPackageIsComparedAndAReplacedOneIsNot(t *testing.T) {
	project(t, "codec/a.go", "package m\nconst V = 1", "codec/a_test.go", printing("V", "V"),
		"xml/a.go", strings.Repeat("// of one thing\n", 20)+"package m", "xml/a_test.go", printing("Parse", "3"))
	commit(t)
	check(t, errors.Join(os.RemoveAll("codec"), os.RemoveAll("xml")))
	write(t, "internal/codec/a.go", "package m\nconst V = 2", "internal/codec/a_test.go", printing("V", "V"), "internal/codec/b_test.go", printing("W", "-V"),
		"json/a.go", strings.Repeat("// of another\n", 20)+"package m", "json/a_test.go", printing("Parse", "4"))
	wantValues(t, againstHead(t, "./internal/codec", "./json"), "1", "2", "-1", "-2", "it does not exist at HEAD", "4")
}

func TestTheBaseHasWhatTheWorkingTreeHasOfGitLFS(t *testing.T) {
	pointer := func(content string) string {
		return fmt.Sprintf("version https://git-lfs.github.com/spec/v1\noid sha256:%s\nsize %d\n", checksum([]byte(content)), len(content))
	}
	project(t, ".gitattributes", "*.bin filter=lfs", "a_test.go", printing("V", "1"),
		"same.bin", pointer("same"), "stored.bin", pointer("old"), "lost.bin", pointer("lost"), "unpulled.bin", pointer("old"))
	commit(t)
	sum := checksum([]byte("old"))
	write(t, "same.bin", "same", "stored.bin", "new", "lost.bin", "new", filepath.Join(".git", "lfs", "objects", sum[:2], sum[2:4], sum), "old")
	base := againstHead(t, ".")[0]
	for name, want := range map[string]string{"same.bin": "same", "stored.bin": "old", "lost.bin": "", "unpulled.bin": pointer("old")} {
		if got, err := os.ReadFile(filepath.Join(base.Dir, name)); string(got) != want || (err != nil) != (want == "") {
			t.Errorf("the base's %s: %q, %v", name, got, err)
		}
	}
	wantWarnings(t, []*Side{base}, "Git LFS has not fetched lost.bin for commit "+base.Commit[:12]+", so a benchmark that reads it fails there and is not compared")
}

func TestTheSourceThatGitIgnoresIsNotHandedOut(t *testing.T) {
	project(t, ".gitignore", "keys.go", "keys.go", "package m", "a_test.go", printing("V", "1"))
	commit(t)
	for _, s := range append(againstHead(t, "."), workingTree(t, ".")) {
		p := s.Packages[0]
		_, ignored := p.ReadSource(filepath.Join(p.Dir, "keys.go"))
		if _, tracked := p.ReadSource(filepath.Join(p.Dir, "a_test.go")); !errors.Is(ignored, ErrIgnored) || errors.Is(tracked, ErrIgnored) {
			t.Errorf("%s: %v for the ignored file, and %v for the tracked one", s.Where, ignored, tracked)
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
