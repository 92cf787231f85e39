package explain

import (
	"os"
	"testing"

	"example.com/hotpath/bench/internal/profile"
	"example.com/hotpath/bench/internal/profile/stack"
)

func TestListingsNeedNoCheckout(t *testing.T) {
	m := newMachine(t)
	dir, saved := m.save(m.slowAndFast()...)
	check(t, os.RemoveAll(m.root))
	c, err := Load(dir, saved)
	check(t, err)

	allocation := stack.Cost{NS: 180, Bytes: 64, Allocs: 1} // with the collector's 60 ns
	equal(t, len(c.Baseline.Listings), 2)
	equal(t, c.Baseline.Listings[0], Listing{
		Function: "demo.slow", File: "demo/demo.go",
		Self: allocation.Plus(stack.Cost{NS: 20}), Cum: allocation.Plus(stack.Cost{NS: 120}),
		Lines: []Line{
			{Number: 3, Text: "func slow(in []int) int {"},
			{4, "\tbuffer := make([]int, len(in))", allocation, allocation, stack.Breakdown{stack.Allocation: 120, stack.Collection: 60}},
			{5, "\tcopy(buffer, in)", stack.Cost{NS: 20}, stack.Cost{NS: 20}, stack.Breakdown{stack.Copying: 20}},
			{Number: 6, Text: "\treturn add(buffer)", Cum: stack.Cost{NS: 100}},
			{Number: 7, Text: "}"},
		},
	})
	equal(t, places(c.Baseline.HotLines(2)), []string{"demo.go:4", "demo.go:11"})
	equal(t, places(c.Baseline.AllocatingLines(2)), []string{"demo.go:4"})
	equal(t, c.Baseline.Functions[:2], []Function{
		{"runtime.mallocgc", stack.Cost{NS: 120}, stack.Cost{NS: 120}},
		{"demo.add", stack.Cost{NS: 100}, stack.Cost{NS: 100}},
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
	once := stack.Cost{NS: 999}
	equal(t, v.Functions[0], Function{"demo.slow", once, once})
	equal(t, len(v.Listings), 1)
	equal(t, v.Listings[0].Cum, once)
	equal(t, v.Listings[0].Lines[3], Line{6, "\treturn add(buffer)", once, once, stack.Breakdown{stack.OwnCode: 999}})
}

func TestActivities(t *testing.T) {
	m := newMachine(t)
	for calls, want := range map[string]stack.Activity{
		"demo.f sort.Ints":                                                      stack.OwnCode,
		"demo.f runtime.asyncPreempt":                                           stack.OwnCode,
		"demo.f demo._Cfunc_turn runtime.cgocall":                               stack.OwnCode,
		"demo.f memeqbody":                                                      stack.OwnCode,
		"runtime._ExternalCode":                                                 stack.OwnCode,
		"demo.f runtime.growslice runtime.mallocgc":                             stack.Allocation,
		"demo.f runtime.growslice runtime.memmove":                              stack.Copying,
		"demo.f runtime.mallocgc runtime.memclrNoHeapPointers":                  stack.Clearing,
		"demo.f runtime.mallocgc runtime.gcAssistAlloc runtime.scanObject":      stack.Collection,
		"demo.f runtime.(*mcache).refill runtime.(*sweepLocked).sweep":          stack.Collection,
		"demo.f gcWriteBarrier":                                                 stack.Collection,
		"runtime.bgscavenge runtime.madvise":                                    stack.Collection,
		"runtime.gcBgMarkWorker runtime.memclrNoHeapPointers":                   stack.Collection,
		"demo.f runtime.mapassign aeshashbody":                                  stack.Maps,
		"demo.f runtime.mapassign internal/runtime/maps.grow runtime.newobject": stack.Allocation,
		"demo.f runtime.chansend runtime.futex":                                 stack.Syncing,
		"demo.f sync.(*Mutex).Lock internal/sync.(*Mutex).lockSlow":             stack.Syncing,
		"demo.f runtime.morestack runtime.newstack":                             stack.Other,
		"runtime.mcall runtime.schedule":                                        stack.Other,
	} {
		if got := stack.ActivityOf(m.frames(calls)); got != want {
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
	equal(t, v.Breakdown, stack.Breakdown{stack.OwnCode: 20, stack.Syncing: 80})
	equal(t, v.HotLines(1)[0].Line, Line{4, "\tbuffer := make([]int, len(in))", stack.Cost{NS: 60}, stack.Cost{NS: 60}, stack.Breakdown{stack.Syncing: 60}})
}

func TestWaitingIsNotSpreadOverTheLinesThatRan(t *testing.T) {
	m := newMachine(t)
	capture := m.capture("v", 1000, counts{harness + "demo.add:11": 100}, nil)
	capture.Waiting = 0.75
	capture.Block = profile.RawProfile{Path: m.raw("contentions", "delay", 700, counts{harness + "demo.slow:4 runtime.chanrecv1:1": 1000}), Ops: 1000}
	capture.Mutex = profile.RawProfile{Path: m.raw("contentions", "delay", 20, counts{harness + "demo.slow:5 runtime.unlock:1": 1000}), Ops: 1000}
	v := m.load(capture).Baseline
	equal(t, v.Breakdown, stack.Breakdown{stack.OwnCode: 250, stack.Waiting: 750})
	costs := map[string]stack.Cost{}
	for _, line := range v.CostlyLines(4) {
		costs[line.Place()] = line.Self
	}
	equal(t, costs, map[string]stack.Cost{"demo.go:11": {NS: 250}, "demo.go:4": {Blocked: 700}, "demo.go:5": {Contended: 20}})
}

func TestALineWithoutItsTextKeepsItsCost(t *testing.T) {
	m := newMachine(t)
	capture := m.slowAndFast()[1]
	capture.ReadSource = func(string) ([]byte, error) { return nil, os.ErrNotExist }
	line := m.load(capture).Baseline.HotLines(1)[0]
	equal(t, []any{line.Place(), line.Text, line.Self.NS}, []any{"demo.go:11", "(no matching source)", 100.0})
}
