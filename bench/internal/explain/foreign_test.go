package explain

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/hotpath/bench/internal/profile"
	"example.com/hotpath/bench/internal/profile/store"
)

const serverSource = `package main

var kept *[4]int

func main() {
	handle()
}

func handle() {
	kept = new([4]int)
}
`

// checkout makes a module with the package demo and two commands, and has the
// machine's profiles come from somewhere else.
func (m *machine) checkout(demo string) string {
	dir := m.TempDir()
	for name, text := range map[string]string{
		"go.mod": "module demo\n\ngo 1.26\n", "demo.go": demo,
		"cmd/client/main.go": "package main\n\nfunc main() {}\n", "cmd/server/main.go": serverSource,
	} {
		check(m.T, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
		check(m.T, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644))
	}
	m.folders["main"] = "/build/app"
	return dir
}

func (m *machine) foreign(name, path, dir string) (*Foreign, string) {
	file, err := store.ReadForeign(path)
	check(m.T, err)
	source, warning, err := profile.Match(m.Context(), file, dir)
	check(m.T, err)
	return NewForeign(name, file, source), warning
}

var served = counts{
	"runtime.main:1 main.main:6 main.handle:10 runtime.newobject:1 runtime.mallocgc:1": 100,
	"runtime.main:1 main.main:6 demo.add:11 runtime.asyncPreempt:1":                    250,
	"runtime.main:1 main.main:6 demo.slow:5 example.org/lib.Sort:2 sort.Ints:2":        50,
}

func TestAForeignProfileIsShownInTheCheckout(t *testing.T) {
	m := newMachine(t)
	dir := m.checkout(strings.ReplaceAll(demoSource, "\n", "\r\n"))
	f, warning := m.foreign("cpu.pprof", m.cpu(served), dir)
	equal(t, warning, "")
	contains(t, f.Text(nil, ""), "cpu.pprof: 400 ms of CPU time (400 samples)", "25.0% ±5.5  allocation", "250 ms   62%  demo.add",
		"demo.go:11  total += n", "demo.go:5   copy(buffer, in)", "main.go:10: 25% is allocation here, because `new([4]int)` escapes")
}

func TestSourceThatDoesNotMatchIsNotShown(t *testing.T) {
	for want, demo := range map[string]string{
		"in demo.go, slow begins on line 4, not 3": "// Moved.\n" + demoSource,
		"in demo.go, there is no function add":     strings.ReplaceAll(demoSource, "add(", "sum("),
		"in demo.go, line 5 has no code":           strings.Replace(demoSource, "copy(", "// copy(", 1),
		"demo.go does not parse":                   demoSource + "func {",
		"not in this folder's module":              "",
	} {
		m := newMachine(t)
		dir := m.checkout(demo)
		if demo == "" {
			dir = t.TempDir()
		}
		f, warning := m.foreign("cpu.pprof", m.cpu(counts{"demo.slow:5 example.org/lib.Sort:2 sort.Ints:2": 50, "demo.add:11": 250}), dir)
		contains(t, warning, want)
		contains(t, f.Text(nil, ""), "250 ms  83.3% ±5.5  demo.go:11  (no matching source)", "demo.go:5 ")
	}
}

func TestForeignProfilesAreComparedAsShares(t *testing.T) {
	m := newMachine(t)
	read := func(name, path string) *Foreign {
		f, _ := m.foreign(name, path, t.TempDir())
		return f
	}
	// The later is ten times as long, which must not count.
	before := read("old", m.cpu(counts{"demo.add:11": 100, "demo.slow:5": 200, "demo.cold:16": 100}))
	after := read("</script>", m.cpu(counts{"demo.add:11": 2000, "demo.slow:5": 960, "demo.cold:16": 1040}))
	check(t, after.CheckComparable(before))
	contains(t, after.Text(before, ""), "25%      50%    +25.0    demo.add", "25%      26%     +1.0 ~  demo.cold", "This is no verdict")

	page, err := after.FlamePage(before)
	check(t, err)
	contains(t, string(page), `"unit":"%"`, "This is no verdict")
	equal(t, []int{strings.Count(string(page), "</script>"), strings.Count(string(page), " src=")}, []int{2, 0})

	heap := read("heap", m.allocs(counts{"demo.slow:4": 16}))
	contains(t, heap.Text(nil, ""), "1 KiB        100%        16         .  demo.go:4")
	contains(t, after.CheckComparable(heap).Error(), "is a CPU profile and heap is a profile of allocations")
}
