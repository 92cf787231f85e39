package stats

import (
	"math"
	"slices"
	"testing"

	"example.com/hotpath/bench/internal/record"
)

func near(got Interval, want float64) bool { return math.Abs(got.Value/want-1) < 0.02 }

func TestAPairHasItsRatioItsFlipsAndItsWorth(t *testing.T) {
	w := newWorld(1)
	got := Analyze(&record.Run{Comparisons: []record.Comparison{
		{
			Name:   "Kernel",
			Pairs:  []record.Pair{{Before: "v1", After: "v2"}, {Before: "v1", After: "declined"}},
			Tables: []record.Table{w.table(900, 400, 100), w.table(900, 400), w.table(900, 400, 400), w.table(900, 400, 800)},
		},
		{Name: "Whole", Kernel: "Kernel", Tables: []record.Table{w.table(2000, 1300, 1000)}},
	}}).Comparisons[0].Pairs
	if len(got) != 1 {
		t.Fatalf("got %+v, want the one pair that was measured", got)
	}
	pair := got[0]
	if headline := pair.Results[pair.Headline]; len(pair.Results) != 3 || !near(headline.Speedup, 4) || headline.Verdict != Faster {
		t.Errorf("got %+v, want three results, led by a speed-up of 4", pair)
	}
	if flips := pair.Flips(); len(flips) != 1 || flips[0].Table != 3 || !near(flips[0].Speedup, 0.5) {
		t.Errorf("it flips at %+v, want table 3 alone", flips)
	}
	if pair.Whole == nil || !near(pair.Whole.Whole, 1.3) {
		t.Errorf("it is worth %+v, want 1.3", pair.Whole)
	}
}

func TestAWholeFindsItsOwnKernelAmongNamesakes(t *testing.T) {
	w := newWorld(1)
	kernel := func(pkg string, origin int) record.Comparison {
		return record.Comparison{Name: "Kernel", Package: pkg, Origin: origin, Tables: []record.Table{w.table(1000, 100)}}
	}
	whole := record.Comparison{Name: "Whole", Kernel: "Kernel", Package: "a", Origin: 1, Tables: []record.Table{w.table(1100, 1000)}}
	qualified := func(pkg string) record.Comparison {
		c := kernel(pkg, 1)
		c.Name = pkg + ".Kernel"
		return c
	}
	qualifiedWhole := whole
	qualifiedWhole.Name, qualifiedWhole.Kernel = "a.Whole", "a.Kernel"
	for _, comparisons := range [][]record.Comparison{
		{kernel("b", 1), kernel("a", 1), kernel("a", 0), whole},
		{kernel("a", 0), kernel("a", 1), whole},
		{kernel("b", 1), kernel("a", 0), whole}, // in another shard
		{qualified("b"), qualified("a"), whole},
		{kernel("b", 1), kernel("a", 1), qualifiedWhole},
	} {
		for i, c := range Analyze(&record.Run{Comparisons: comparisons}).Comparisons {
			if (len(c.Worth) > 0) != (i == 1) {
				t.Errorf("comparison %d, of package %s and origin %d, has worth %v", i, c.Record.Package, c.Record.Origin, c.Worth)
			}
		}
	}
}

func TestTwoNamesForOneCodeAreOneRival(t *testing.T) {
	for name, sameAs := range map[string][]string{"a delegate": {"", "", "v1", ""}, "a chain": {"", "", "v3", "v1"}, "a circle": {"", "v2", "v1", "v2"}} {
		truths := []float64{1000, 100, 99, 100}
		if sameAs[3] == "" {
			truths[3] = 500
		}
		table := newWorld(1).table(truths...)
		for i := range sameAs {
			table.Series[i].SameAs = sameAs[i]
		}
		if got := analyzed(table); got.Winner != "v1" || !slices.Equal(got.Leaders, []string{"v1"}) || got.Lead.Value < 4 {
			t.Errorf("%s: winner %q of %v, over %q; want v1, over other code", name, got.Winner, got.Leaders, got.RunnerUp)
		}
	}
}

func TestThePlainRival(t *testing.T) {
	table := newWorld(1).table(10000, 1000, 200, 100)
	if got := analyzed(table); got.Plain != "v2" || !near(got.OverPlain, 2) {
		t.Errorf("got %q at %v, want the runner-up", got.Plain, got.OverPlain)
	}
	table.Series[1].Impl = "plain"
	if got := analyzed(table); got.Plain != "plain" || !near(got.OverPlain, 10) {
		t.Errorf("got %q at %v, want the variant of that name", got.Plain, got.OverPlain)
	}
	if got := analyzed(newWorld(1).table(1000, 100)); got.Plain != "" {
		t.Errorf("got %q beside the baseline alone", got.Plain)
	}
}

func TestEachCountOfProcessorsHasItsOwnCurve(t *testing.T) {
	w := newWorld(1)
	var c record.Comparison
	for _, size := range []int{10, 100, 1000} {
		for _, procs := range []int{1, 4} {
			table := w.table(float64(100 * size / procs))
			table.Size, table.Procs = size, procs
			c.Tables = append(c.Tables, table)
		}
	}
	got := AnalyzeComparison(&c).Scalings
	if len(got) != 2 || got[1].Procs != 4 || !slices.Equal(got[1].Tables, []int{1, 3, 5}) {
		t.Errorf("got %+v", got)
	}
}
