package harness

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"example.com/hotpath/bench/internal/harness/wire"
)

func TestScheduleIsBalanced(t *testing.T) {
	for n := 1; n <= 7; n++ {
		const blocks = 3
		places := map[[2]int]int{}
		follows := map[[2]int]int{}
		for _, turns := range schedule(n, blocks*n, rand.New(rand.NewPCG(1, 0))) {
			for place, subject := range turns {
				places[[2]int{place, subject}]++
				if place > 0 {
					follows[[2]int{turns[place-1], subject}]++
				}
			}
		}
		for pair, times := range places {
			if times != blocks {
				t.Errorf("n=%d: place and subject %v meet %d times, want %d", n, pair, times, blocks)
			}
		}
		for pair, times := range follows {
			if n%2 == 0 && times != blocks {
				t.Errorf("n=%d: subjects %v follow each other %d times, want %d", n, pair, times, blocks)
			}
		}
	}
}

// A spy notes which inputs are given to a subject's timed calls.
type spy struct {
	Subject
	timed   []int
	current []int
	runs    int
}

func (s *spy) seek(position int) { s.Subject.seek(position); s.runs = 0 }

func (s *spy) run(ops int) {
	s.current = nil
	s.Subject.run(ops)
	if s.runs++; s.runs == 2 { // after a seek come the lead-in, then the slice
		s.timed = append(s.timed, s.current...)
	}
}

func TestEveryVariantIsTimedOnEveryInputEquallyOften(t *testing.T) {
	inputs := []int{0, 1, 2, 3, 4, 5, 6}
	plan := &wire.Rounds{Window: len(inputs), Count: 5, Series: []wire.SeriesPlan{
		{Ops: 7, Slices: 5, LeadIn: 1, WarmUp: 3},
		{Ops: 70, Slices: 3, LeadIn: 9, WarmUp: 1, BytesPerOp: 8},
	}}
	feed := NewFeed(inputs, nil)
	spies := []*spy{{}, {}}
	for _, s := range spies {
		s.Subject = Bind(feed, func(in int) int { s.current = append(s.current, in); return in })
	}
	samples := Rounds([]Subject{spies[0], spies[1]}, plan, rand.New(rand.NewPCG(1, 0)))

	for i, s := range spies {
		want := slices.Repeat(inputs, plan.Series[i].Ops/len(inputs))
		if slices.Sort(want); !slices.Equal(slices.Sorted(slices.Values(s.timed)), want) {
			t.Errorf("series %d was timed on %v", i, s.timed)
		}
	}
	if want := []int64{2, 2, 1, 1, 1}; !slices.Equal(samples[0].Ops, want) {
		t.Errorf("slices hold %v operations, want %v", samples[0].Ops, want)
	}
}

func TestTheCollectorIsBilledByBytes(t *testing.T) {
	plan := &wire.Rounds{Count: 1, Series: []wire.SeriesPlan{{Ops: 100}, {Ops: 100, BytesPerOp: 1}, {Ops: 10, Slices: 1, LeadIn: 5, BytesPerOp: 60}}}
	// The last variant's lead-in allocates 300 bytes, which is a whole cycle or just short of one.
	for cycle, want := range map[float64][]int64{301: {0, 100, 600}, 300: {0, 100, 0}} {
		var samples []wire.Slices
		for _, series := range plan.Series {
			samples = append(samples, wire.Slices{Ops: []int64{int64(series.Ops)}, NS: []int64{0}})
		}
		bill(samples, plan, 1000, cycle)
		if got := []int64{samples[0].NS[0], samples[1].NS[0], samples[2].NS[0]}; !slices.Equal(got, want) {
			t.Errorf("of 1000 ns, with a cycle of %v bytes, the bills are %v, want %v", cycle, got, want)
		}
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

func TestOnlyAThreadThatNeverBlockedIsRobbed(t *testing.T) {
	before := threadState{id: 7, cpu: time.Second, blocks: 3}
	const ms = time.Millisecond
	tests := []struct {
		name string
		now  threadState
		want time.Duration
	}{
		{"preempted", threadState{7, time.Second + 4*ms, 3}, 6 * ms},
		{"undisturbed", threadState{7, time.Second + 11*ms, 3}, 0},
		{"slept", threadState{7, time.Second + 4*ms, 4}, 0},
		{"moved to another thread", threadState{8, time.Second + 4*ms, 3}, 0},
		{"unknown", threadState{}, 0},
	}
	for _, tt := range tests {
		if got := tt.now.stolenSince(before, 10*ms); got != tt.want {
			t.Errorf("%s: %v stolen, want %v", tt.name, got, tt.want)
		}
	}
}

func TestSleepIsTheVariantsOwnTime(t *testing.T) {
	const nap = 2 * time.Millisecond
	sleeper := Bind(NewFeed([]int{0}, nil), func(int) int { time.Sleep(nap); return 0 })
	if got := timeSlice(sleeper, 5).net(); got < nap {
		t.Errorf("five naps of %v were counted as %v", nap, got)
	}
}
