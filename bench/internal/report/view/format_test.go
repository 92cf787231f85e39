package view

import (
	"math"
	"testing"

	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/record/figure"
	"example.com/hotpath/bench/internal/stats"
)

func TestFigures(t *testing.T) {
	bounds := func(low, high float64) string { return Bounds(stats.Interval{Low: low, High: high}) }
	for _, c := range [][2]string{
		{Ratio(1.0213), "1.021×"},
		{Ratio(1234.5), "1235×"},
		{Ratio(math.Inf(1)), figure.None},
		{bounds(2.999, 3.001), "2.99–3.01"},
		{bounds(0.9999, 1.0001), "0.999–1.001"},
		{bounds(1.1, 1.1), "1.10–1.10"},
		{bounds(0, stats.Unbounded), "unknown"},
		{Percent(1.146), "+14.6%"},
		{Percent(2), "+100%"},
		{Percent(0.99999), "+0.0%"},
		{Percent(0), "-100%"},
		{percentBounds(stats.Interval{Low: 1.05001, High: 1.1}), "+5.0% to +10.0%"},
		{percentBounds(stats.Interval{Low: 0.9999, High: 1.05001}), "-0.1% to +5.1%"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestSlugsNeverCollide(t *testing.T) {
	slugs := Slugs{}
	for _, c := range [][2]string{{"Sum", "sum"}, {"sum", "sum-2"}, {"Sum 2", "sum-2-2"}, {"../..", "x"}, {"구슬", "x-2"}} {
		if got := slugs.For(c[0]); got != c[1] {
			t.Errorf("the slug of %q is %q, want %q", c[0], got, c[1])
		}
	}
}

func TestANameKeepsOneStyleThatNoRivalHas(t *testing.T) {
	var run record.Run
	for _, names := range [][]string{{"baseline", "plain", "tuned"}, {"tuned", "peer"}, {"heap", "direct"}, {"direct", "plain", "peer"}} {
		var c record.Comparison
		for _, name := range names {
			c.Variants = append(c.Variants, record.Variant{Name: name})
		}
		run.Comparisons = append(run.Comparisons, c)
	}
	styles := assignStyles(&run)
	for _, c := range run.Comparisons {
		holders := map[int]string{}
		for _, v := range c.Variants {
			if other, taken := holders[styles[v.Name]]; taken {
				t.Errorf("%s and %s look alike", other, v.Name)
			}
			holders[styles[v.Name]] = v.Name
		}
	}
}
