package stats

import (
	"math"
	"slices"
	"testing"

	"example.com/hotpath/bench/internal/record"
)

var testSizes = []int{8, 32, 128, 512, 2048}

func linear(size float64) float64 { return 100 * size }

func TestGrowthAgreesWithSciPy(t *testing.T) {
	var c record.Comparison
	for size, ns := range map[int]float64{8: 20, 64: 170, 512: 1500, 4096: 14000} {
		c.Tables = append(c.Tables, record.Table{Size: size, Series: []record.Series{series("a", ns)}})
	}
	const want = 1.049832972824751 // stats.linregress of the logarithms
	if got := AnalyzeComparison(&c).Scalings[0].Growths[0]; math.Abs(got.Exponent-want) > 1e-9 {
		t.Errorf("got %+v, want %v", got, want)
	}
}

func TestGrowthIsWithheldAtACliff(t *testing.T) {
	cliff := func(size float64) float64 {
		if size > 200 {
			return 5 * linear(size)
		}
		return linear(size)
	}
	got := newWorld(1).sweep(testSizes, func(size float64) float64 { return size * size }, cliff).Growths
	if math.Abs(got[0].Exponent-2) > 0.05 || got[0].Withheld != "" || got[1].Withheld == "" {
		t.Errorf("got %+v, want an exponent of 2 and one withheld", got)
	}
	if got := newWorld(1).sweep(testSizes[:2], linear).Growths[0]; got.Withheld == "" {
		t.Errorf("two sizes gave an exponent: %+v", got)
	}
}

func TestCrossoverSpansTheSizesTooCloseToCall(t *testing.T) {
	for crossing, want := range map[float64]Crossover{
		200: {Before: "v0", After: "v1", UpTo: 128, From: 512},
		128: {Before: "v0", After: "v1", UpTo: 32, From: 512},
	} {
		got := newWorld(1).sweep(testSizes, linear, func(float64) float64 { return linear(crossing) }).Crossovers
		if !slices.Equal(got, []Crossover{want}) {
			t.Errorf("crossing at %v: got %+v, want %+v", crossing, got, want)
		}
	}
}

func TestNoCrossoverComesOfNoise(t *testing.T) {
	w := newWorld(2)
	w.placement = 0.15
	for range 300 {
		if got := w.sweep(testSizes, linear, linear, linear).Crossovers; len(got) > 0 {
			t.Fatalf("equal variants cross: %+v", got)
		}
	}
}
