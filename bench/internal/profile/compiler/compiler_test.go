package compiler

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
)

const source = `package demo

var kept []byte

func at(s []int, i int) int { return s[i] }

func deferring() { defer func() {}() }

func F(s []int, i int, use func(*int)) *int {
	buf := make([]byte, 64)
	kept = buf
	huge := make([]int, 1e6)
	x, y := 1, at(s, i)
	use(&x)
	y += huge[0]
	return &y
}
`

func TestDecisionsOfTheInstalledCompiler(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{"go.mod": "module demo\n\ngo 1.26\n", "demo.go": source} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	log := filepath.Join(dir, "log")
	build := exec.Command("go", "build", "-gcflags=-json=0,"+log)
	build.Dir = dir
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	decisions, err := Read(log, "demo.go")
	if err != nil {
		t.Fatal(err)
	}
	describe := func(kind Kind, subject, reason string, lines ...int) string {
		return fmt.Sprintf("%d %v %s: %s", kind, lines, subject, reason)
	}
	var got []string
	for _, d := range decisions {
		var lines []int
		for _, at := range d.At {
			if lines = append(lines, at.Line); at.File != d.At[0].File {
				t.Errorf("one file has two names in %+v", d)
			}
		}
		got = append(got, describe(d.Kind, d.Subject, d.Reason, lines...))
	}
	for _, want := range []string{
		describe(Escape, "buf", "it is stored by `kept = buf` on line 11", 10),
		describe(Escape, "make([]int, 1000000)", "it is too large for the stack", 12),
		describe(Escape, "x", "it is passed to `use` on line 14", 13),
		describe(Escape, "y", "it is returned on line 16", 13),
		describe(BoundsCheck, "", "", 13, 5),
		describe(NotInlinable, "", "unhandled op DEFER", 7),
	} {
		if !slices.Contains(got, want) {
			t.Errorf("%q is not among %q", want, got)
		}
	}
}

func TestQuotedCodeHasNoNamesOfTheCompilers(t *testing.T) {
	for code, want := range map[string]string{
		"make([]go.shape.[4]int32, budget.n)":              "make([]T, budget.n)",
		"make([]go.shape.struct { A, B func(int) }, 0, n)": "make([]T, 0, n)",
		"&Pair[go.shape.int,go.shape.*uint8]{...}":         "&Pair[T,T]{...}",
		"[]go.shape.string{...}":                           "[]T{...}",
		"make([]int, .autotmp_4)":                          "make([]int, …)",
		"*budget.buf = budget.~r0":                         "*budget.buf = …",
		"words.dict":                                       "words.dict",
	} {
		if got := Quote(code); got != "`"+want+"`" {
			t.Errorf("%s is quoted as %s, want %s", code, got, want)
		}
	}
}
