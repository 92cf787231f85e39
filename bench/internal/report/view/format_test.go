package view

import (
	"math"
	"testing"

	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/stats"
)

func TestFigures(t *testing.T) {
	bounds := func(low, high float64) string { return Bounds(stats.Interval{Low: low, High: high}) }
	for _, c := range [][2]string{
		{Duration(0), "0 ns"},
		{Duration(0.25), "0.250 ns"},
		{Duration(99.96), "100 ns"},
		{Duration(999.6), "1.00 µs"},
		{Duration(7.2e12), "7200 s"},
		{Duration(math.NaN()), None},
		{Bytes(100), "100 B"},
		{Bytes(0.5), "0.5 B"},
		{Bytes(1536), "1.5 KiB"},
		{Count(0.0004), "0.0004"},
		{Count(1200), "1200"},
		{Count(2.5e6), "2.50M"},
		{Ratio(1.0213), "1.021×"},
		{Ratio(1234.5), "1235×"},
		{Ratio(math.Inf(1)), None},
		{Percent(0.0996), "10%"},
		{bounds(2.999, 3.001), "2.99–3.01"},
		{bounds(0.9999, 1.0001), "0.999–1.001"},
		{bounds(1.1, 1.1), "1.10–1.10"},
		{bounds(0, stats.Unbounded), "unbounded"},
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
