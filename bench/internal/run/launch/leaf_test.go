package launch

import (
	"testing"
	"time"

	"example.com/hotpath/bench/internal/toolchain/probe"
)

// A model is a b.N benchmark on a machine without noise.
type model struct {
	startup, timedSetUp, firstUse time.Duration // of a process, of a call, and once inside the timer
	op, paused                    time.Duration // of an operation, with the timer on and off
	bytes, heapGoal               float64
}

func (m model) launch(r request) (result, time.Duration) {
	call := func(ops int64) (timed, wall time.Duration) {
		timed = m.timedSetUp + time.Duration(ops)*m.op
		return timed, timed + time.Duration(ops)*m.paused
	}
	timed, wall := call(r.ops)
	if r.ops > 1 {
		_, first := call(1)
		wall += first
	} else if r.repeats == 1 {
		timed += m.firstUse
	}
	values := map[string]float64{"ns/op": float64(timed) / float64(r.ops), "B/op": m.bytes, probe.UnitHeapGoal: m.heapGoal}
	return result{ops: r.ops, values: values}, m.startup + m.firstUse + time.Duration(r.repeats)*wall
}

func TestCalibrate(t *testing.T) {
	const us, ms = time.Microsecond, time.Millisecond
	tests := []struct {
		name          string
		model         model
		least, most   time.Duration // of the timed stretch
		launch, whole time.Duration // limits for one launch, and for calibrating
		repeats       int
	}{
		{"tiny", model{startup: 3 * ms, op: 1}, 6 * ms, 10 * ms, 30 * ms, 100 * ms, 2},
		{"allocating", model{startup: 3 * ms, op: 100, bytes: 16}, 30 * ms, 45 * ms, 100 * ms, 200 * ms, 2},
		{"hardly allocating", model{startup: 3 * ms, op: 1000, bytes: 16}, 6 * ms, 10 * ms, 30 * ms, 100 * ms, 2},
		{"allocating on a large heap", model{startup: 3 * ms, op: 100, bytes: 64, heapGoal: 400 << 20}, 750 * ms, 1100 * ms, 2300 * ms, 5 * time.Second, 2},
		{"StopTimer in a tiny loop", model{startup: 3 * ms, op: 20, paused: 30 * us}, 0, ms, 150 * ms, 400 * ms, 2},
		{"StopTimer round dear set-up", model{startup: 3 * ms, op: 20, paused: 200 * ms}, 0, ms, 2500 * ms, 6 * time.Second, 2},
		{"set-up inside the timer", model{startup: 3 * ms, timedSetUp: 10 * ms, op: 10}, 375 * ms, 550 * ms, 1200 * ms, 3 * time.Second, 2},
		{"slow first use", model{startup: 3 * ms, firstUse: 300 * ms, op: 10}, 6 * ms, 10 * ms, 350 * ms, 3 * time.Second, 2},
		{"slow start", model{startup: time.Second, op: 10}, 6 * ms, 10 * ms, 1100 * ms, 8 * time.Second, 2},
		{"longer than a slice", model{startup: 3 * ms, op: 20 * ms}, 20 * ms, 20 * ms, 50 * ms, 250 * ms, 2},
		{"slow", model{startup: 3 * ms, op: 400 * ms}, 400 * ms, 400 * ms, 410 * ms, 810 * ms, 1},
		{"seconds", model{startup: 3 * ms, op: 3 * time.Second}, 3 * time.Second, 3 * time.Second, 3010 * ms, 0, 1},
	}
	for _, tt := range tests {
		l := &leaf{ops: 1, repeats: 1}
		l.sample, l.cost = tt.model.launch(request{ops: 1, repeats: 1})
		var spent time.Duration
		err := l.calibrate(func(r request) (result, time.Duration, error) {
			sample, wall := tt.model.launch(r)
			spent += wall
			return sample, wall, nil
		})
		if err != nil {
			t.Fatal(err)
		}
		sample, wall := tt.model.launch(request{ops: l.ops, repeats: l.repeats})
		timed := time.Duration(sample.elapsed())
		if timed < tt.least || timed > tt.most || wall > tt.launch || spent > tt.whole || l.repeats != tt.repeats {
			t.Errorf("%s: %d times %d operations, timed for %v in a launch of %v, found in %v", tt.name, l.repeats, l.ops, timed, wall, spent)
		}
		if l.cost < wall*4/5 || l.cost > wall*3/2 {
			t.Errorf("%s: a launch of %v is said to cost %v", tt.name, wall, l.cost)
		}
	}
}

func TestRivalsOfLikeSpeedShareACount(t *testing.T) {
	var rivals table
	for _, ops := range []int64{100, 130, 90, 5000} {
		rivals.entries = append(rivals.entries, &entry{leaf: &leaf{ops: ops, repeats: 2, sample: result{ops: ops}}})
	}
	rivals.shareCount()
	for i, want := range []int64{130, 130, 130, 5000} {
		if got := rivals.entries[i].leaf.ops; got != want {
			t.Errorf("rival %d runs %d operations, want %d", i, got, want)
		}
	}
}
