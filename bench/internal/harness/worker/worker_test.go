package worker

import (
	"runtime"
	"strings"
	"testing"
	"time"
)

func TestOnlyAThreadThatNeverBlockedHasTimeStolen(t *testing.T) {
	const ms = time.Millisecond
	for name, tt := range map[string]struct {
		after usage
		want  Timing
	}{
		"preempted":            {usage{4 * ms, 4 * ms, 7, 3}, Timing{CPU: 4 * ms, Busy: 4 * ms, Stolen: 6 * ms}},
		"undisturbed":          {usage{10*ms + 500, 10*ms + 500, 7, 3}, Timing{CPU: 10 * ms, Busy: 10 * ms}},
		"slept":                {usage{4 * ms, 4 * ms, 7, 4}, Timing{CPU: 4 * ms, Busy: 4 * ms, Blocks: 1}},
		"was helped":           {usage{18 * ms, 10 * ms, 7, 3}, Timing{CPU: 18 * ms, Busy: 10 * ms, Aside: 8 * ms}},
		"other thread":         {usage{4 * ms, 4 * ms, 8, 3}, Timing{CPU: 4 * ms, Busy: 4 * ms, Uncounted: true}},
		"only a process clock": {usage{cpu: 4 * ms}, Timing{CPU: 4 * ms, Busy: 4 * ms, Uncounted: true}},
		"no such clock":        {usage{}, Timing{CPU: 10 * ms, Busy: 10 * ms, Uncounted: true}},
	} {
		var got Timing
		got.add(10*ms, usage{thread: 7, blocks: 3}, tt.after)
		if tt.want.Wall = 10 * ms; got != tt.want {
			t.Errorf("%s: got %+v, want %+v", name, got, tt.want)
		}
	}
}

func TestMessagesSurviveTheirLines(t *testing.T) {
	sent := Reply{Kind: Failed, Name: "a\tb", Text: "one\n\"two\"\xff", Value: 0.1, Batch: Batch{Ops: 3, Timing: Timing{Wall: time.Hour}, Heap: Heap{Held: -1}}}
	line := string(Encode(sent))
	if got, err := Decode[Reply](line); err != nil || got != sent || strings.Count(line, "\n") != 1 {
		t.Errorf("%q gave %+v, %v", line, got, err)
	}
	if got, err := Decode[Order]("2\t5\t\n"); err == nil {
		t.Errorf("a line that is cut short gave %+v", got)
	}
}

func TestABatchStartsWithNothingForTheScavenger(t *testing.T) {
	for _, order := range []Order{{Trim: true}, {Trim: true, Prefault: true}} {
		block = make([]byte, 128<<20)
		block = nil
		runtime.GC()
		var h heapWatch
		h.begin(order)
		if m := memStats(); m.HeapIdle-m.HeapReleased > 32<<20 {
			t.Errorf("%+v: %d free bytes are yet to be returned", order, m.HeapIdle-m.HeapReleased)
		}
	}
}
