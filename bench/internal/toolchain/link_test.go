package toolchain

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/hotpath/bench/internal/toolchain/probe"
	"example.com/hotpath/bench/internal/toolchain/proc"
)

func TestLayoutsDifferAndCanBeMadeAgain(t *testing.T) {
	project(t, "a_test.go", printing("Address", "reflect.ValueOf(fmt.Sprint).Pointer() - reflect.ValueOf(testing.Short).Pointer()", "reflect"))
	p := workingTree(t, ".").Packages[0]
	const builds = 4
	var links sync.WaitGroup
	for build := range 2 * builds {
		links.Go(func() {
			if err := p.Link(t.Context(), build/2); err != nil {
				t.Error(err)
			}
		})
	}
	links.Wait()
	buildOf := map[string]int{}
	for build := range builds {
		buildOf[value(t, p, "BenchmarkAddress", build)] = build
	}
	if len(buildOf) != builds {
		t.Errorf("%d builds have only these distances between two functions: %v", builds, buildOf)
	}

	binary, err := p.Binary(t.Context(), 2)
	check(t, err)
	p.Discard(2)
	if _, err := os.Stat(binary); err == nil {
		t.Error("a discarded binary is still there")
	}
	if again := value(t, p, "BenchmarkAddress", 2); buildOf[again] != 2 {
		t.Errorf("build 2 has another layout the second time: %s, not one of %v", again, buildOf)
	}
}

func TestAnEditChangesNoLayoutAndStopsACompile(t *testing.T) {
	project(t, "a_test.go", printing("V", "1"))
	compiled, waiting := workingTree(t, ".").Packages[0], workingTree(t, ".").Packages[0]
	check(t, compiled.Link(t.Context(), 0))
	write(t, "a_test.go", printing("V", "22"))
	if got := value(t, compiled, "BenchmarkV", 1); got != "1" {
		t.Errorf("a later layout prints %s", got)
	}
	if err := waiting.Link(t.Context(), 0); err == nil || !strings.Contains(err.Error(), "a_test.go changed during the run") {
		t.Errorf("compiling after the edit: %v", err)
	}
}

func TestGOFLAGSCountAsUnderGoTest(t *testing.T) {
	project(t, "a.go", `package m; var Mode = "debug"`, "a_test.go", printing("V", "Mode, testing.Short()"))
	for flags, want := range map[string]string{
		`'-ldflags=-s -X "m.Mode=two words, " ' -short`:             "two words, true",
		"-ldflags=all=-X=m.Mode=all, -ldflags=other=-X=m.Mode=none": "all,false",
		"-ldflags=other=-X=m.Mode=none -json -x":                    "debugfalse",
	} {
		t.Setenv("GOFLAGS", flags)
		p := workingTree(t, ".").Packages[0]
		for build := range 2 {
			if got := value(t, p, "BenchmarkV", build); got != want {
				t.Errorf("%s, build %d: %q, want %q", flags, build, got, want)
			}
		}
	}
}

func TestTheBuiltInSourcesKeepGOFLAGS(t *testing.T) {
	project(t)
	t.Setenv("GOFLAGS", "-mod=vendor -tags=purego")
	suite := workingTree(t)
	if !suite.Carried() || suite.describe().Env["GOFLAGS"] != "-mod=vendor -tags=purego" {
		t.Errorf("carried %v, with %v", suite.Carried(), suite.describe())
	}
	for _, file := range suite.files() {
		if filepath.Ext(file) == ".s" {
			t.Errorf("%s is built in spite of the tag", file)
		}
	}
}

func TestCgoLinksInEveryLayout(t *testing.T) {
	if strings.TrimSpace(command(t, "go", "env", "CGO_ENABLED")) != "1" {
		t.Skip("cgo is off")
	}
	project(t, "a.go", "package m\n// static int seven(void) { return 7; }\nimport \"C\"\nfunc Seven() int { return int(C.seven()) }", "a_test.go", printing("V", "Seven()"))
	p := workingTree(t, ".").Packages[0]
	if got := value(t, p, "BenchmarkV", 1); got != "7" || !p.UsesCgo {
		t.Errorf("it prints %s; UsesCgo is %v", got, p.UsesCgo)
	}
}

func TestBinariesRunFromGOTMPDIRAndNothingIsLeft(t *testing.T) {
	project(t, "a_test.go", printing("V", `os.Args[0], "|", os.TempDir()`, "os"))
	forGo, forOthers := t.TempDir(), t.TempDir()
	t.Setenv("GOTMPDIR", forGo)
	t.Setenv("TMPDIR", forOthers)
	t.Setenv("TMP", forOthers)
	tree := workingTree(t, ".")
	binary, temp, _ := strings.Cut(value(t, tree.Packages[0], "BenchmarkV", 1), "|")
	if !strings.HasPrefix(binary, forGo) || !strings.HasPrefix(temp, forOthers) {
		t.Errorf("the binary is %s, and its temporary folder %s", binary, temp)
	}
	tree.tool.Close()
	for _, folder := range []string{forGo, forOthers} {
		if left, _ := os.ReadDir(folder); len(left) > 0 {
			t.Errorf("%v is left", left)
		}
	}
}

// wantProbe checks that every file of the probe is among those of package testing.
func wantProbe(t *testing.T, s *Side) {
	t.Helper()
	path, err := probe.Overlay(s.settings["GOROOT"], t.TempDir())
	check(t, err)
	ours, err := readOverlay(path)
	check(t, err)
	out, err := s.Go(t.Context(), append(append([]string{"list", "-f={{.GoFiles}} {{.IgnoredGoFiles}}"}, s.BuildFlags()...), "testing")...)
	check(t, err)
	for file := range ours.Replace {
		if filepath.Base(filepath.Dir(file)) == "testing" && !strings.Contains(out.Stdout, filepath.Base(file)) {
			t.Errorf("package testing lacks %s", filepath.Base(file))
		}
	}
}

func TestTheProbeJoinsAUsersOverlayOnEverySide(t *testing.T) {
	project(t, "a.go", "package m; const V = 0", "stand-in.txt", "package m; const V = 1", "a_test.go", printing("V", "V"),
		"overlay.json", `{"Replace": {"a.go": "stand-in.txt"}}`)
	commit(t)
	write(t, "stand-in.txt", "package m; const V = 2")
	t.Setenv("GOFLAGS", "-overlay=overlay.json")
	sides := againstHead(t, ".")
	wantValues(t, sides, "1", "2")
	wantProbe(t, sides[0])
	wantProbe(t, sides[1])
}

func TestTheProbeReachesAToolchainInTheModuleCache(t *testing.T) {
	project(t, "a_test.go", printing("V", "1"))
	cache := t.TempDir()
	goroot := filepath.Join(cache, "golang.org", "toolchain@v0")
	check(t, os.Mkdir(filepath.Dir(goroot), 0o755))
	if err := os.Symlink(strings.TrimSpace(command(t, "go", "env", "GOROOT")), goroot); err != nil {
		t.Skip(err)
	}
	t.Setenv("GOMODCACHE", cache)
	t.Setenv("GOROOT", goroot)
	tree := workingTree(t, ".")
	if got := value(t, tree.Packages[0], "BenchmarkV", 1); got != "1" || tree.goPath == "" {
		t.Errorf("it prints %s, built by %q", got, tree.goPath)
	}
	wantProbe(t, tree)
}

func TestTheLinkCommandIsReadBack(t *testing.T) {
	for log, want := range map[string]proc.Command{
		"WORK=/a b\n/go/compile -o x -importcfg y z\n" + `GOAMD64='v3' GOROOT='' wrap /go/link -o $WORK/x -importcfg $WORK/y -X "m.V=\"it's\"" $WORK/z`: {
			Path: "wrap", Args: []string{"/go/link", "-o", "/a b/x", "-importcfg", "/a b/y", "-X", `m.V="it's"`, "/a b/z"}, Env: []string{"GOAMD64=v3", "GOROOT="},
		},
		`WORK=C:\T` + "\n" + `CC="it's" GOROOT='C:\Go 1' "C:\\Go 1\\link.exe" -o "$WORK\\x" -importcfg "$WORK\\y" z`: {
			Path: `C:\Go 1\link.exe`, Args: []string{"-o", `C:\T\x`, "-importcfg", `C:\T\y`, "z"}, Env: []string{"CC=it's", `GOROOT=C:\Go 1`},
		},
	} {
		got, err := linkCommand(log)
		if diff := cmp.Diff(want, got); diff != "" || err != nil {
			t.Errorf("%v\n%s", err, diff)
		}
	}
	if _, err := linkCommand("WORK=/a\ngccgo -o x"); err == nil {
		t.Error("a log without the linker gives a command")
	}
}
