package suite

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// run is the body of every benchmark function here: it runs the comparison that
// has the function's name.
func run(b *testing.B) {
	b.Helper()
	for _, c := range comparisons() {
		if b.Name() == "Benchmark"+c.Name {
			c.run(b)
			return
		}
	}
	b.Fatal("no comparison of this name is listed")
}

func TestEveryComparisonHasItsBenchmarkFunction(t *testing.T) {
	listed, err := exec.CommandContext(t.Context(), os.Args[0], "-test.list=^Benchmark").Output()
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range List() {
		if !slices.Contains(strings.Fields(string(listed)), "Benchmark"+entry.Name) {
			t.Errorf("add: func Benchmark%s(b *testing.B) { run(b) }", entry.Name)
		}
	}
}
