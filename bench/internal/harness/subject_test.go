package harness

import (
	"slices"
	"testing"
	"time"

	"example.com/hotpath/bench/internal/harness/worker"
)

var garbage []byte

func TestASubjectCyclesThroughItsWindow(t *testing.T) {
	var seen []int
	subject := Bind(NewFeed([]int{0, 1, 2, 3, 4, 5, 6}, nil), func(in int) int { seen = append(seen, in); return 0 })
	subject.confine(12, 4)
	subject.seek(-1)
	Steady(subject, 6)
	if want := []int{1, 5, 6, 0, 1, 5}; !slices.Equal(seen, want) {
		t.Errorf("the calls saw %v, want %v", seen, want)
	}
}

func TestEveryCallGetsAFreshCopy(t *testing.T) {
	inputs := [][]int{{1}, {2}, {3}}
	total := 0
	subject := Bind(NewFeed(inputs, func(dst, src []int) []int { return append(dst[:0], src...) }), func(in []int) int {
		total, in[0] = total+in[0], 0
		return 0
	})
	Steady(subject, 3*maxBatch)
	if want := 6 * maxBatch; total != want {
		t.Errorf("the calls saw a total of %d, want %d", total, want)
	}
}

func TestAllocationsAreExactAndLeaveOutTheCopy(t *testing.T) {
	allocating := func(_, src int) int { garbage = make([]byte, 1024); return src }
	subject := Bind(NewFeed([]int{0, 1, 1, 1}, allocating), func(in int) int {
		if in == 0 {
			garbage = make([]byte, 64)
		}
		return 0
	})
	// The count is of the whole process, so the runtime may add to it now and then.
	want, got := Allocated{Bytes: 16, Objects: 0.25}, Allocated{}
	for try := 0; try < 5 && got != want; try++ {
		got = Allocations(subject, 8)
	}
	if got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestSleepIsTheVariantsOwnTime(t *testing.T) {
	const nap = 2 * time.Millisecond
	var m worker.Meter
	timeOps(Bind(NewFeed([]int{0}, nil), func(int) int { time.Sleep(nap); return 0 }), 5, &m)
	if m.Net() < 5*nap || worker.HasCPUClock() && m.Busy > m.Net()/2 {
		t.Errorf("five naps of %v were counted as %+v", nap, m.Timing)
	}
}

func TestABurstOfStrayAllocationsIsNotTheVariants(t *testing.T) {
	const inputs = 4096
	subject := Bind(NewFeed(make([]int, inputs), nil), func(n int) int { return n })
	if got := settled(Allocated{Bytes: 2.3, Objects: 24.0 / inputs}, subject, inputs, inputs); got.Objects > 4.0/inputs {
		t.Errorf("got %+v, want the second count", got)
	}
}

func TestAStrayAllocationAmongManyPassesIsNotTheVariants(t *testing.T) {
	const inputs, ops = 4, 400_000
	counted := Allocated{Bytes: (8*ops + 112.0) / ops, Objects: (ops/4 + 1.0) / ops}
	worse := Bind(NewFeed(make([]int, inputs), nil), func(int) int { garbage = make([]byte, 32); return 0 }) // so that the first count stands
	if got, want := settled(counted, worse, ops, inputs), (Allocated{Bytes: 8, Objects: 0.25}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
