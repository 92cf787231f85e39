package reach

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/toolchain"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// An edit is written «kind|at the base|at head».
var edit = regexp.MustCompile(`(?s)«(\w+)\|(.*?)\|(.*?)»`)

// writeFiles writes an archive into the current folder, with the edits of some kinds made.
func writeFiles(t *testing.T, archive *txtar.Archive, planted func(kind string) bool) {
	t.Helper()
	for _, file := range archive.Files {
		text := edit.ReplaceAllFunc(file.Data, func(match []byte) []byte {
			parts := edit.FindSubmatch(match)
			if planted(string(parts[1])) {
				return parts[3]
			}
			return parts[2]
		})
		check(t, os.MkdirAll(filepath.Dir(file.Name), 0o755))
		if len(text) > 1 { // or the edit is to add the file
			check(t, os.WriteFile(file.Name, text, 0o644))
		} else {
			check(t, os.RemoveAll(file.Name))
		}
	}
	git(t, "add", ".") // the base would get untracked data too
}

func git(t *testing.T, args ...string) {
	t.Helper()
	if out, err := exec.CommandContext(t.Context(), "git", args...).CombinedOutput(); err != nil {
		t.Fatalf("git %v: %v\n%s", args, err, out)
	}
}

// repository makes a new current folder, in which a fixture is committed without its edits.
func repository(t *testing.T, fixture string) *txtar.Archive {
	t.Helper()
	archive, err := txtar.ParseFile(filepath.Join("testdata", fixture))
	check(t, err)
	checkout, err := filepath.Abs("../../..")
	check(t, err)
	for i, file := range archive.Files {
		archive.Files[i].Data = regexp.MustCompile(`\$HOTPATH_SRC`).ReplaceAllLiteral(file.Data, []byte(checkout))
	}
	t.Chdir(t.TempDir())
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	t.Setenv("GOWORK", "off")
	git(t, "init")
	writeFiles(t, archive, func(string) bool { return false })
	git(t, "-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "-m", "base")
	return archive
}

func workingTree(t *testing.T) (*toolchain.Go, *toolchain.Side) {
	t.Helper()
	tool, err := toolchain.Open(t.Context())
	check(t, err)
	t.Cleanup(tool.Close)
	tree, err := tool.WorkingTree(t.Context(), []string{"./..."})
	check(t, err)
	return tool, tree
}

// analyze does what --base HEAD does.
func analyze(t *testing.T) (*Result, []Benchmark) {
	t.Helper()
	tool, tree := workingTree(t)
	defer tool.Close() // the next gets the same folders, and so finds the base in the build cache
	base, err := tree.At(t.Context(), "HEAD", record.Base)
	check(t, err)
	head, err := tree.Beside(t.Context(), base)
	check(t, err)
	diff, err := Compare(base.Root(), head.Root())
	check(t, err)
	var benchmarks []Benchmark
	for _, b := range toolchain.Benchmarks([]*toolchain.Side{base, head}) {
		benchmarks = append(benchmarks, Benchmark{b, true})
	}
	result, err := Analyze(t.Context(), diff, benchmarks, 5*time.Minute, Options{Scratch: tool.Scratch}, io.Discard)
	check(t, err)
	return result, benchmarks
}

func TestMain(m *testing.M) {
	watchTotal = 0
	os.Exit(m.Run())
}
