package stats

import (
	"math"
	"slices"
	"strings"
	"testing"

	"example.com/hotpath/bench/internal/record"
)

func TestVerdict(t *testing.T) {
	for want, intervals := range map[Verdict][]Interval{
		Same:    {{1, 0.98, 1.02}, {1.01, 1.005, 1.015}},
		Faster:  {{1.02, 1.001, 1.04}},
		Slower:  {{0.97, 0.95, 0.999}},
		Unclear: {{1, 0.97, 1.01}, {2, 1, 4}, {2, 0, Unbounded}},
	} {
		for _, i := range intervals {
			if got := i.Verdict(); got != want {
				t.Errorf("%v is %s, want %s", i, got, want)
			}
		}
	}
}

func TestAWinnerMustBeatEveryRival(t *testing.T) {
	w := newWorld(1)
	if got := analyzed(w.table(1000, 500, 100)); got.Winner != "v2" || got.RunnerUp != "v1" || math.Abs(got.Lead.Value-5) > 0.1 {
		t.Errorf("a clear lead gave winner %q over %q by %v", got.Winner, got.RunnerUp, got.Lead)
	}
	if got := analyzed(w.table(1000, 100, 100)); got.Winner != "" || len(got.Leaders) != 2 || slices.Contains(got.Leaders, "v0") {
		t.Errorf("a tie gave winner %q and leaders %v", got.Winner, got.Leaders)
	}
	if got := analyzed(w.table(1000, 500, 100), record.Variant{Name: "v2", Reference: true}); got.Winner != "v1" {
		t.Errorf("beside a faster reference the winner is %q, want v1", got.Winner)
	}
	if got := analyzed(w.table(1000)); got.Winner != "" {
		t.Errorf("a lone variant was named the winner")
	}
}

func TestUnclearSaysHowManyBuildsWouldSettleIt(t *testing.T) {
	base := series("a", slices.Repeat([]float64{100}, 12)...)
	row := analyzed(record.Table{Series: []record.Series{base, series("b", slices.Repeat([]float64{88, 102}, 6)...)}}).Rows[1]
	if row.Verdict != Unclear || !strings.Contains(row.Settle, "--builds 3") {
		t.Errorf("got %s, %q; want unclear, and thirty-odd builds", row.Verdict, row.Settle)
	}
}

func TestWarnings(t *testing.T) {
	tests := []struct {
		kind  record.WarningKind
		impl  string
		spoil func(*record.Table)
	}{
		{record.ShortCall, "v1", func(t *record.Table) { t.Overhead = 60 }},
		{record.FewInputs, "", func(t *record.Table) { t.Inputs = 64 }},
		{record.NotPaired, "", func(t *record.Table) { t.Method = record.Unpaired }},
		{record.FewBuilds, "", func(t *record.Table) {
			for _, s := range t.AllSeries() {
				s.Builds = s.Builds[:5]
			}
		}},
		{record.BusyMachine, "", func(t *record.Table) {
			for i, build := range t.Series[0].Builds {
				t.Series[0].Builds[i].Stolen = slices.Clone(build.NS)
				scaleBuild(build, 2)
			}
		}},
		{record.ControlOff, "", func(t *record.Table) {
			for _, build := range t.Control.Builds {
				scaleBuild(build, 1.1)
			}
		}},
		{record.Placement, "v1", func(t *record.Table) {
			for _, build := range t.Series[1].Builds[:6] {
				scaleBuild(build, 1.8)
			}
		}},
	}
	for _, tt := range tests {
		w := newWorld(3)
		w.drift = 0.02
		table := w.table(1000, 500)
		if clean := analyzed(table).Warnings; len(clean) > 0 {
			t.Fatalf("a clean table has warnings: %v", clean)
		}
		tt.spoil(&table)
		got := analyzed(table).Warnings
		if len(got) != 1 || got[0].Kind != tt.kind || got[0].Impl != tt.impl || got[0].Advice == "" {
			t.Errorf("got %+v, want one %s warning on %q, with advice", got, tt.kind, tt.impl)
		}
	}
}

func scaleBuild(build record.Sample, factor float64) {
	for i, ns := range build.NS {
		build.NS[i] = int64(float64(ns) * factor)
	}
}

func TestARareCostCountsButIsNotOverstated(t *testing.T) {
	withPauses := func(truths ...float64) Table {
		table := newWorld(4).table(truths...)
		for i, build := range table.Series[1].Builds {
			for pause := range []int{1, 2, 0, 1, 1, 1}[i%6] {
				build.NS[pause] += 16e6
			}
		}
		return analyzed(table)
	}
	table := withPauses(1000, 1000)
	if row := table.Rows[1]; math.Abs(row.Speedup.Value-0.5) > 0.05 || row.Verdict != Unclear || table.Winner != "" {
		t.Errorf("a doubled mean gave %v, %s, winner %q; want about 0.5, unclear, none", row.Speedup, row.Verdict, table.Winner)
	}
	if got := warned(table, record.RareCost); !slices.Equal(got, []string{"v1"}) {
		t.Errorf("rare-cost warnings on %v, want v1", got)
	}
	if got := withPauses(100, 1000).Rows[1].Verdict; got != Slower {
		t.Errorf("a variant that is far slower even without its pauses is %s", got)
	}
}

func TestWorthJoinsTheKernelAndTheWhole(t *testing.T) {
	w := newWorld(5)
	summary := Analyze(&record.Run{Comparisons: []record.Comparison{
		{Name: "Whole", Kernel: "Kernel", Tables: []record.Table{w.table(1100, 1000)}},
		{Name: "Kernel", Tables: []record.Table{w.table(1000, 100)}},
	}})
	got := summary.Comparisons[1].Worth
	if len(got) != 1 || got[0].Impl != "v1" || math.Abs(got[0].Kernel.Value-10) > 0.2 || math.Abs(got[0].Whole.Value-1.1) > 0.02 {
		t.Errorf("got %+v, want v1 at 10 times in the kernel and 1.1 in the whole", got)
	}
}
