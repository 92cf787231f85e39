package stats

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"example.com/hotpath/bench/internal/record"
)

const testOps = 1000

// series returns a series with one slice per build, of the given ns per operation.
func series(impl string, means ...float64) record.Series {
	s := record.Series{Impl: impl}
	for _, mean := range means {
		s.Builds = append(s.Builds, record.Sample{Slices: record.Slices{Ops: []int64{testOps}, NS: []int64{int64(math.Round(mean * testOps))}}})
	}
	return s
}

// A world draws samples as a noisy machine would give them.
type world struct {
	*rand.Rand
	drift     float64 // of the whole machine, from build to build
	placement float64 // of each variant, from build to build
	noise     float64 // of each slice
}

func newWorld(seed uint64) world {
	return world{Rand: rand.New(rand.NewPCG(seed, 0)), drift: 0.2, noise: 0.02}
}

// factor has a mean of 1.
func (w world) factor(spread float64) float64 {
	return math.Exp(w.NormFloat64()*spread - spread*spread/2)
}

// table measures variants v0, v1, ... whose true times are given.
func (w world) table(truths ...float64) record.Table {
	const rounds = 16
	t := record.Table{Workload: "input=test", Method: record.Turns, Control: &record.Series{Impl: "v0"}}
	for i := range truths {
		t.Series = append(t.Series, record.Series{Impl: fmt.Sprint("v", i)})
	}
	for range WantedBuilds {
		machine := w.factor(w.drift)
		layouts := make([]float64, len(truths))
		for i := range layouts {
			layouts[i] = truths[i] * w.factor(w.placement)
		}
		for i, s := range t.AllSeries() {
			build := record.Slices{Ops: slices.Repeat([]int64{testOps}, rounds)}
			for range rounds {
				build.NS = append(build.NS, int64(testOps*machine*layouts[i%len(layouts)]*w.factor(w.noise)))
			}
			s.Builds = append(s.Builds, record.Sample{Slices: build})
		}
	}
	return t
}

// sweep measures variants whose true times are functions of the size.
func (w world) sweep(sizes []int, curves ...func(size float64) float64) Scaling {
	var c record.Comparison
	for _, size := range sizes {
		var truths []float64
		for _, curve := range curves {
			truths = append(truths, curve(float64(size)))
		}
		t := w.table(truths...)
		t.Size = size
		c.Tables = append(c.Tables, t)
	}
	return AnalyzeComparison(&c).Scalings[0]
}

func analyzed(t record.Table, variants ...record.Variant) Table {
	return analyzeTable(&record.Comparison{Variants: variants}, &t)
}

func warned(t Table, kind record.WarningKind) (impls []string) {
	for _, w := range t.Warnings {
		if w.Kind == kind {
			impls = append(impls, w.Impl)
		}
	}
	return impls
}
