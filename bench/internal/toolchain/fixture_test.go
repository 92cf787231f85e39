package toolchain

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"example.com/hotpath/bench/internal/record"
)

const goMod = "module m\n\ngo 1.26\n"

// printing returns a test file whose benchmark prints an expression, for [value] to read.
func printing(function, expression string, imports ...string) string {
	text := "package m\nimport (\"fmt\"; \"testing\")\n"
	for _, path := range imports {
		text += fmt.Sprintf("import %q\n", path)
	}
	return text + fmt.Sprintf("func Benchmark%s(*testing.B) { fmt.Println(\"value:\", fmt.Sprint(%s)) }\n", function, expression)
}

// project makes a folder of files the current one. In it, git knows nothing of its user.
func project(t *testing.T, pairs ...string) {
	t.Helper()
	top := filepath.Join(t.TempDir(), "a space")
	write(t, filepath.Join(top, "gitconfig"), "[user]\nname = Test\nemail = test@example.com\n", filepath.Join(top, "repo", "go.mod"), goMod)
	t.Setenv("GIT_CONFIG_GLOBAL", filepath.Join(top, "gitconfig"))
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	t.Setenv("GOWORK", "")
	t.Chdir(filepath.Join(top, "repo"))
	write(t, pairs...)
}

// write writes pairs of a path and a text.
func write(t *testing.T, pairs ...string) {
	t.Helper()
	for pair := range slices.Chunk(pairs, 2) {
		check(t, os.MkdirAll(filepath.Dir(pair[0]), 0o755))
		check(t, os.WriteFile(pair[0], []byte(pair[1]), 0o644))
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func command(t *testing.T, name string, args ...string) string {
	t.Helper()
	if _, err := exec.LookPath(name); err != nil {
		t.Skip(name, "is not installed")
	}
	out, err := exec.CommandContext(t.Context(), name, args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%s %v: %v\n%s", name, args, err, out)
	}
	return string(out)
}

func commit(t *testing.T) {
	t.Helper()
	command(t, "git", "init", "-q")
	command(t, "git", "add", "-A")
	command(t, "git", "commit", "-qm", "change")
}

func workingTree(t *testing.T, patterns ...string) *Side {
	t.Helper()
	tool, err := Open(t.Context())
	check(t, err)
	t.Cleanup(tool.Close)
	tree, err := tool.WorkingTree(t.Context(), patterns)
	check(t, err)
	return tree
}

// againstHead returns the sides of --base HEAD.
func againstHead(t *testing.T, patterns ...string) []*Side {
	t.Helper()
	tree := workingTree(t, patterns...)
	base, err := tree.At(t.Context(), "HEAD", record.Base)
	check(t, err)
	head, err := tree.Beside(t.Context(), base)
	check(t, err)
	return []*Side{base, head}
}

// value runs a benchmark of [printing] in one build, and returns what it printed.
func value(t *testing.T, p *Package, function string, build int) string {
	t.Helper()
	cmd, err := p.Command(t.Context(), build, "-test.bench=^"+function+"$", "-test.benchtime=1x")
	check(t, err)
	out, err := cmd.Run(t.Context())
	printed := regexp.MustCompile(`value: (.*)`).FindStringSubmatch(out.Stdout)
	if err != nil || printed == nil {
		t.Fatalf("%s: %v%s", function, err, out.Excerpt())
	}
	return printed[1]
}

// wantValues checks what each benchmark prints on each side, or why it is absent there.
func wantValues(t *testing.T, sides []*Side, want ...string) {
	t.Helper()
	var got []string
	for _, b := range Benchmarks(sides) {
		for i, p := range b.Packages {
			if p == nil {
				got = append(got, b.Absent[i])
			} else {
				got = append(got, value(t, p, b.Function, 0))
			}
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func wantWarnings(t *testing.T, sides []*Side, want ...string) {
	t.Helper()
	var got []string
	for _, w := range Warnings(sides) {
		got = append(got, w.Message)
	}
	if !slices.Equal(got, want) {
		t.Errorf("warnings %q, want %q", got, want)
	}
}
