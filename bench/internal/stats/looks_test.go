package stats

import (
	"math"
	"slices"
	"testing"

	"example.com/hotpath/bench/internal/record"
)

// stopping runs a table by the rule, as the engine does, until it settles or the
// clock ends it. layout draws the factor by which a build slows one variant.
func (w world) stopping(slowdown float64, clock int, layout func() float64) Row {
	t := record.Table{Method: record.Shared, Rule: &record.Rule{Looks: Looks}, Series: []record.Series{{Impl: "base"}, {Impl: "head"}}}
	for builds := 1; builds <= clock && !t.Rule.Settled; builds++ {
		machine := 100 * w.factor(w.drift)
		for i, truth := range []float64{1, slowdown} {
			t.Series[i].Builds = append(t.Series[i].Builds, series("", truth*machine*layout()).Builds...)
		}
		if slices.ContainsFunc(Looks, func(l record.Look) bool { return l.Builds == builds }) {
			t.Rule.Settled = true
			t.Rule.Settled = Settled(&record.Comparison{}, &t)
		}
	}
	return analyzed(t).Rows[1]
}

// sometimes is a layout effect that is mostly slight, and with some chance 30%.
func (w world) sometimes(chance float64) float64 {
	if w.Float64() < chance {
		return 1.3 * w.factor(0.01)
	}
	return w.factor(0.01)
}

func TestTheStoppingRuleKeepsItsErrorRate(t *testing.T) {
	const trials = 1500
	w := newWorld(1)
	// The two variants draw by turns from different distributions of one mean.
	against := func(skewed func() float64, mean float64) func() float64 {
		isHead := true
		return func() float64 {
			if isHead = !isHead; isHead {
				return skewed() / mean
			}
			return w.factor(0.01)
		}
	}
	for _, tt := range []struct {
		name   string
		layout func() float64
		most   float64 // false wins in 100
	}{
		{"even", func() float64 { return w.factor(0.02) }, 1},
		{"wide", func() float64 { return w.factor(0.15) }, 1},
		{"two speeds", func() float64 { return w.sometimes(0.5) }, 1},
		{"both skewed", func() float64 { return w.sometimes(0.1) }, 1},
		{"one has two speeds", against(func() float64 { return w.sometimes(0.5) }, 1.15), 1},
		// The limit that docs/method.md states: a run may never meet the rare layout.
		{"one is skewed", against(func() float64 { return w.sometimes(0.1) }, 1.03), 20},
	} {
		wins := 0.0
		for range trials {
			if v := w.stopping(1, 40, tt.layout).Verdict; v == Faster || v == Slower {
				wins++
			}
		}
		t.Logf("%s: %.2f false wins in 100", tt.name, 100*wins/trials)
		if allowed := tt.most * trials / 100; wins > allowed+2*math.Sqrt(allowed) {
			t.Errorf("%s: %v false wins in %d", tt.name, wins, trials)
		}
	}
}

func TestTheStoppingRuleFindsSmallChanges(t *testing.T) {
	w := newWorld(2)
	for slowdown, want := range map[float64]Verdict{1: Same, 1.03: Slower, 0.9: Faster} {
		hits := 0
		for range 100 {
			if w.stopping(slowdown, 40, func() float64 { return w.factor(0.015) }).Verdict == want {
				hits++
			}
		}
		if hits < 90 {
			t.Errorf("a slowdown of %v was called %s in %d of 100", slowdown, want, hits)
		}
	}
}

func TestTheLooksShareAllOfTheRisk(t *testing.T) {
	total := 0.0
	for _, look := range Looks {
		total += (&record.Rule{Looks: Looks, Settled: true}).Risk(look.Builds)
	}
	if math.Abs(total-1) > 1e-9 {
		t.Errorf("the shares add up to %v", total)
	}
}

func TestSoloRunsOverruleAVerdict(t *testing.T) {
	for alone, want := range map[float64]Verdict{100: Unclear, 119: Slower} {
		table := newWorld(3).table(100, 120)
		for i, ns := range []float64{100, alone} {
			for build := range WantedBuilds {
				table.Series[i].Solo = append(table.Series[i].Solo, series("", ns+float64((build+i)%3)).Builds[0].Slices)
			}
		}
		got := analyzed(table)
		if contradicted := want == Unclear; got.Rows[1].Verdict != want || Contradicted(&table) != contradicted || (warned(got, record.Contradicted) != nil) != contradicted {
			t.Errorf("with %v alone: %s and %v, want %s", alone, got.Rows[1].Verdict, got.Warnings, want)
		}
	}
}
