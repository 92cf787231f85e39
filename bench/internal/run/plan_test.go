package run

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"example.com/hotpath/bench/internal/harness/worker"
	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/stats"
	"example.com/hotpath/bench/internal/toolchain/proc"
)

func seeded() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

// costing returns a leaf whose operation takes ns and allocates objects of 64 bytes.
func costing(ns, objects float64) *leaf {
	return &leaf{site: site{procs: 1}, cost: cost{ns: ns, bytes: 64 * objects, allocs: objects, Heap: worker.Heap{Memory: 8 << 20, Cycle: 4 << 20}}}
}

func TestTheOrderIsBalanced(t *testing.T) {
	for n := 1; n <= 7; n++ {
		const squares = 3
		places, follows := map[[2]int]int{}, map[[2]int]int{}
		for _, turns := range balancedOrder(n, squares*n, seeded()) {
			for place, player := range turns {
				if places[[2]int{place, player}]++; place > 0 {
					follows[[2]int{turns[place-1], player}]++
				}
			}
		}
		for pair, times := range places {
			if times != squares {
				t.Errorf("n=%d: place and player %v meet %d times, want %d", n, pair, times, squares)
			}
		}
		for pair, times := range follows {
			if n%2 == 0 && times != squares {
				t.Errorf("n=%d: players %v follow each other %d times, want %d", n, pair, times, squares)
			}
		}
	}
}

func TestLeavesThatCostAlikeGetTheSameCounts(t *testing.T) {
	a, b, far := costing(100, 0), costing(140, 0), costing(10_000, 0)
	quotas := planBuild([]*leaf{a, b, far}, record.Turns, earlyEffort, seeded())
	if quotas[a] != quotas[b] || quotas[far].ops != 4000 {
		t.Errorf("quotas = %+v, %+v and %+v", quotas[a], quotas[b], quotas[far])
	}
}

func TestEveryLeafMakesWholePassesThroughTheSameInputs(t *testing.T) {
	for _, tt := range []struct {
		fast, slow float64
		window     int64
	}{
		{100, 1000, 1000},      // all fit
		{100_000, 1e6, 40},     // few fit, and they are too long to learn
		{100, 1_000_000, 1000}, // few fit, but the predictor would learn them
	} {
		fast, slow := costing(tt.fast, 0), costing(tt.slow, 0)
		fast.inputs, slow.inputs = 1000, 1000
		quotas := planBuild([]*leaf{fast, slow}, record.Turns, earlyEffort, seeded())
		if q := quotas[fast]; q.window != tt.window || q.ops%q.window != 0 || quotas[slow].first != q.first || quotas[slow].window != q.window {
			t.Errorf("%+v: quotas = %+v and %+v", tt, q, quotas[slow])
		}
		var next int64
		for turn := range quotas[fast].turns {
			order := quotas[fast].order(fast, turn)
			if order.At != next {
				t.Errorf("%+v: turn %d starts at %d, want %d", tt, turn, order.At, next)
			}
			next += order.Ops
		}
	}
}

func TestEachTableGetsASoundMethod(t *testing.T) {
	with := func(change func(*leaf)) *leaf {
		l := costing(1000, 10)
		change(l)
		return l
	}
	shared := record.Turns
	if canShareCore() {
		shared = record.Shared
	}
	for name, tt := range map[string]struct {
		rival *leaf
		want  record.Method
	}{
		"alike":      {costing(1050, 10), shared},
		"no garbage": {costing(1000, 0), record.Turns},
		"far faster": {costing(300, 3), record.Turns},
		"waits":      {with(func(l *leaf) { l.waits = true }), record.Solo},
		"threads":    {with(func(l *leaf) { l.threaded = true }), record.Solo},
		"too large":  {with(func(l *leaf) { l.Memory = 1 << 30 }), record.Launched},
		"own time":   {with(func(l *leaf) { l.metrics = map[record.Unit]float64{record.Time: 5} }), record.Launched},
	} {
		table := &table{leaves: []*leaf{costing(1000, 10), tt.rival}}
		if (&runner{Config: Config{MaxMemory: 1 << 30}}).chooseMethod(table); table.Method != tt.want {
			t.Errorf("%s: measured by %s, want %s", name, table.Method, tt.want)
		}
	}
}

func TestABudgetAdmitsNoMoreThanFits(t *testing.T) {
	for budget := time.Minute; budget < time.Hour; budget *= 2 {
		r := &runner{Config: Config{MaxMemory: 1 << 30}, clock: clock{deadline: proc.Awake() + budget}}
		var tables []*table
		for _, op := range []time.Duration{time.Minute, time.Microsecond, 3 * time.Second, 20 * time.Millisecond} {
			tables = append(tables, &table{leaves: []*leaf{costing(float64(op), 0), costing(float64(op), 0)}, Table: record.Table{Series: make([]record.Series, 2)}})
		}
		r.admit(tables)
		var total time.Duration
		for _, table := range slices.DeleteFunc(slices.Clone(tables), func(t *table) bool { return t.done }) {
			builds := table.most
			if builds == 0 {
				builds = stats.FirstLook
			}
			total += time.Duration(builds) * table.buildTime(leastEffort)
		}
		if quick := tables[1]; total > budget || quick.done || quick.most != 0 {
			t.Errorf("%v was admitted to %v, and the quickest table has the course %+v", total, budget, quick.course)
		}
	}
}

func TestMidpoints(t *testing.T) {
	sizes := []int{10, 40, 160, 170, 640}
	for want, crossover := range map[[2]int]stats.Crossover{{20}: {UpTo: 10, From: 40}, {}: {UpTo: 160, From: 170}, {20, 330}: {UpTo: 10, From: 640}} {
		var got [2]int
		if copy(got[:], midpoints(sizes, []stats.Crossover{crossover})); got != want {
			t.Errorf("%+v: got %v, want %v", crossover, got, want)
		}
	}
}

func TestExtraBuildsLeaveTheReserveAlone(t *testing.T) {
	now := proc.Awake()
	r := &runner{Config: Config{Full: true}, clock: clock{deadline: now + 10*time.Hour}}
	s := &schedule{runner: r, end: r.deadline}
	s.end -= s.reserve()
	withBuilds := func(n int) *table {
		return &table{Table: record.Table{Series: []record.Series{{Builds: make([]record.Sample, n)}}}}
	}
	const intoTheReserve = 9*time.Hour + 30*time.Minute
	if s.hasRoomFor(withBuilds(stats.WantedBuilds), intoTheReserve) {
		t.Error("an extra build may take the time for narrowing")
	}
	if !s.hasRoomFor(withBuilds(stats.WantedBuilds), time.Hour) || !s.hasRoomFor(withBuilds(stats.WantedBuilds-1), intoTheReserve) {
		t.Error("a build that fits, or that the table needs, is refused")
	}
}

func TestAFirstBuildThatFellShortIsMadeAgain(t *testing.T) {
	for _, test := range []struct {
		planned []float64
		want    bool
	}{
		{[]float64{1000, 1000}, false},
		{[]float64{1500, 1000}, false},
		{[]float64{5000, 1000}, true},
		{[]float64{1000, 5000}, false}, // with no garbage, a short build is only noisier
	} {
		r := &runner{Config: Config{MaxMemory: 1 << 30}}
		tb := &table{leaves: []*leaf{costing(1000, 10), costing(1000, 0)}}
		tb.Method, tb.Series = record.Turns, []record.Series{{Builds: make([]record.Sample, 1)}, {Builds: make([]record.Sample, 1)}}
		if got := r.review(tb, test.planned); got != test.want || got != (tb.builds() == 0) {
			t.Errorf("planned for %v: afresh = %v, with %d builds kept", test.planned, got, tb.builds())
		}
		if r.review(tb, test.planned) {
			t.Errorf("planned for %v: made again twice", test.planned)
		}
	}
}
