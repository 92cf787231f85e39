package profile

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestListingsNeedNoCheckout(t *testing.T) {
	m := newMachine(t)
	dir, saved := m.save(m.slowAndFast()...)
	check(t, os.RemoveAll(m.root))
	c, err := Load(dir, saved)
	check(t, err)

	allocation := Cost{NS: 180, Bytes: 64, Allocs: 1} // with the collector's 60 ns
	equal(t, len(c.Baseline.Listings), 2)
	equal(t, c.Baseline.Listings[0], Listing{
		Function: "demo.slow", File: "demo/demo.go",
		Self: allocation.plus(Cost{NS: 20}), Cum: allocation.plus(Cost{NS: 120}),
		Lines: []Line{
			{Number: 3, Text: "func slow(in []int) int {"},
			{4, "\tbuffer := make([]int, len(in))", allocation, allocation, Breakdown{Allocation: 120, Collection: 60}},
			{5, "\tcopy(buffer, in)", Cost{NS: 20}, Cost{NS: 20}, Breakdown{Copying: 20}},
			{Number: 6, Text: "\treturn add(buffer)", Cum: Cost{NS: 100}},
			{Number: 7, Text: "}"},
		},
	})
	equal(t, places(c.Baseline.HotLines(2)), []string{"demo.go:4", "demo.go:11"})
	equal(t, places(c.Baseline.AllocatingLines(2)), []string{"demo.go:4"})
	equal(t, c.Baseline.Functions[:2], []Function{
		{"runtime.mallocgc", Cost{NS: 120}, Cost{NS: 120}},
		{"demo.add", Cost{NS: 100}, Cost{NS: 100}},
	})
}

func places(lines []HotLine) []string {
	var all []string
	for _, line := range lines {
		all = append(all, line.Place())
	}
	return all
}

func TestCostsAreShownNearestToTheUser(t *testing.T) {
	m := newMachine(t)
	m.write("sort", "package sort\nfunc Ints() {}\n")
	m.write("example.org/lib", "package lib\nfunc Sort() {}\n")
	for calls, want := range map[string]string{
		"demo.slow:5 example.org/lib.Sort:2 sort.Ints:2 runtime.memmove:1": "demo.go:5",
		"demo.slow:5 sort.Ints:2 demo.add:11":                              "demo.go:11",
		"example.org/lib.Sort:2 sort.Ints:2":                               "lib.go:2",
		"sort.Ints:2 runtime.memmove:1":                                    "sort.go:2",
	} {
		v := m.load(m.capture("v", 1, counts{harness + calls: 1}, nil)).Baseline
		equal(t, places(v.HotLines(5)), []string{want})
	}
}

func TestRecursionCountsOnceAndColdCodeIsNotSaved(t *testing.T) {
	m := newMachine(t)
	v := m.load(m.capture("v", 1000, counts{harness + "demo.slow:6 demo.slow:6 demo.slow:6": 999, harness + "demo.cold:16": 1}, nil)).Baseline
	once := Cost{NS: 999}
	equal(t, v.Functions[0], Function{"demo.slow", once, once})
	equal(t, len(v.Listings), 1)
	equal(t, v.Listings[0].Cum, once)
	equal(t, v.Listings[0].Lines[3], Line{6, "\treturn add(buffer)", once, once, Breakdown{OwnCode: 999}})
}

func TestCut(t *testing.T) {
	for _, test := range []struct {
		name, file, text string
		start, hot       int
		want             []int
	}{
		{"closure", "f.go", "package p\nfunc f() {\n\tg(func() {\n\t\tg(nil)\n\t})\n}\n", 3, 4, []int{3, 4, 5}},
		{"line directive", "f.go", "package p\n//line other.y:100\nfunc f() {\n\tg()\n}\n", 100, 101, nil},
		{"long", "f.go", "package p\nfunc f() {\n" + strings.Repeat("\tg()\n", 200) + "}\n", 2, 50, []int{2, 47, 48, 49, 50, 51, 52, 53}},
		{"assembly", "f.s", "TEXT ·f(SB), 0, $0\r\nloop:\r\n\tJMP loop\r\n\tRET\r\n\r\n// g\r\nTEXT ·g(SB), 0, $0\r\n\tRET\r\n", 1, 3, []int{1, 2, 3, 4}},
		{"grammar", "f.y", strings.Repeat("a\n", 20), 1, 10, []int{7, 8, 9, 10, 11, 12, 13}},
		{"unparsable", "f.go", "not\ngo\nat all\n", 1, 3, []int{1, 3}},
	} {
		t.Run(test.name, func(t *testing.T) {
			lines := cut(&functionLines{file: test.file, start: test.start, lines: map[int]Line{test.hot: {}}}, test.text)
			equal(t, slices.Sorted(maps.Keys(lines)), test.want)
		})
	}
}

func TestActivities(t *testing.T) {
	m := newMachine(t)
	for calls, want := range map[string]Activity{
		"demo.f sort.Ints":                                                      OwnCode,
		"demo.f runtime.asyncPreempt":                                           OwnCode,
		"demo.f demo._Cfunc_turn runtime.cgocall":                               OwnCode,
		"demo.f memeqbody":                                                      OwnCode,
		"runtime._ExternalCode":                                                 OwnCode,
		"demo.f runtime.growslice runtime.mallocgc":                             Allocation,
		"demo.f runtime.growslice runtime.memmove":                              Copying,
		"demo.f runtime.mallocgc runtime.memclrNoHeapPointers":                  Clearing,
		"demo.f runtime.mallocgc runtime.gcAssistAlloc runtime.scanObject":      Collection,
		"demo.f runtime.(*mcache).refill runtime.(*sweepLocked).sweep":          Collection,
		"demo.f gcWriteBarrier":                                                 Collection,
		"runtime.bgscavenge runtime.madvise":                                    Collection,
		"runtime.gcBgMarkWorker runtime.memclrNoHeapPointers":                   Collection,
		"demo.f runtime.mapassign aeshashbody":                                  Maps,
		"demo.f runtime.mapassign internal/runtime/maps.grow runtime.newobject": Allocation,
		"demo.f runtime.chansend runtime.futex":                                 Syncing,
		"demo.f sync.(*Mutex).Lock internal/sync.(*Mutex).lockSlow":             Syncing,
		"demo.f runtime.morestack runtime.newstack":                             Other,
		"runtime.mcall runtime.schedule":                                        Other,
	} {
		if got := activityOf(m.frames(calls)); got != want {
			t.Errorf("%s is %s, want %s", calls, got, want)
		}
	}
}

func TestTheSchedulerIsChargedToTheLinesThatBlock(t *testing.T) {
	m := newMachine(t)
	v := m.load(m.capture("v", 100, counts{
		harness + "demo.slow:4 runtime.chanrecv1:1 runtime.chanrecv:1": 30,
		harness + "demo.slow:5 runtime.chansend1:1":                    10,
		harness + "demo.add:11":                                        20,
		"runtime.mcall:1 runtime.park_m:1 runtime.schedule:1":          40,
		// A thread with nothing to run.
		"runtime.mcall:1 runtime.schedule:1 runtime.stopm:1 runtime.futexsleep:1 runtime.futex:1": 500,
	}, nil)).Baseline
	equal(t, v.Breakdown, Breakdown{OwnCode: 20, Syncing: 80})
	equal(t, v.HotLines(1)[0].Line, Line{4, "\tbuffer := make([]int, len(in))", Cost{NS: 60}, Cost{NS: 60}, Breakdown{Syncing: 60}})
}

func TestWaitingIsNotSpreadOverTheLinesThatRan(t *testing.T) {
	m := newMachine(t)
	capture := m.capture("v", 1000, counts{harness + "demo.add:11": 100}, nil)
	capture.Waiting = 0.75
	capture.Block = RawProfile{Path: m.raw("contentions", "delay", 700, counts{harness + "demo.slow:4 runtime.chanrecv1:1": 1000}), Ops: 1000}
	capture.Mutex = RawProfile{Path: m.raw("contentions", "delay", 20, counts{harness + "demo.slow:5 runtime.unlock:1": 1000}), Ops: 1000}
	v := m.load(capture).Baseline
	equal(t, v.Breakdown, Breakdown{OwnCode: 250, Waiting: 750})
	costs := map[string]Cost{}
	for _, line := range v.CostlyLines(4) {
		costs[line.Place()] = line.Self
	}
	equal(t, costs, map[string]Cost{"demo.go:11": {NS: 250}, "demo.go:4": {Blocked: 700}, "demo.go:5": {Contended: 20}})
}

func TestALineDirectiveIsFollowed(t *testing.T) {
	m := newMachine(t)
	grammar := filepath.Join(m.folders["demo"], "calc.y")
	check(t, os.WriteFile(grammar, nil, 0o644))
	for _, named := range []string{"calc.y", "../my code/calc.y"} {
		l := newLocator(m.capture("v", 1, nil, nil).Sources)
		equal(t, l.name(named, "demo.Reduce"), "demo/calc.y")
		if got := l.files["demo/calc.y"]; got != (sourceFile{grammar, user}) {
			t.Errorf("%s is taken for %+v", named, got)
		}
	}
}

func TestALineWithoutItsTextKeepsItsCost(t *testing.T) {
	m := newMachine(t)
	capture := m.slowAndFast()[1]
	capture.ReadSource = func(string) ([]byte, error) { return nil, os.ErrNotExist }
	line := m.load(capture).Baseline.HotLines(1)[0]
	equal(t, []any{line.Place(), line.Text, line.Self.NS}, []any{"demo.go:11", lostText, 100.0})
}
