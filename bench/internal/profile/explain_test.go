package profile

import (
	"math/rand/v2"
	"testing"

	"example.com/hotpath/bench/internal/stats"
)

func measured(rival string, speedup float64, verdict stats.Verdict) *stats.Table {
	return &stats.Table{Rows: []stats.Row{{}, {Impl: rival, Speedup: stats.Interval{Value: speedup}, Verdict: verdict}}}
}

func TestTheFasterVariantIsCheaperThoughItHasAsManySamples(t *testing.T) {
	m := newMachine(t)
	c := m.load(m.slowAndFast()...)
	d := c.Variant("fast").Against(c.Baseline)
	equal(t, d.Total.Delta(), Cost{-200, -64, -1})
	equal(t, d.Activities, []Change{
		{"allocation", Cost{NS: 120}, Cost{}, true},
		{"garbage collection", Cost{NS: 60}, Cost{}, true},
		{"copying memory", Cost{NS: 20}, Cost{}, true},
		{"own code", Cost{NS: 100}, Cost{NS: 100}, false},
	})
	equal(t, d.Functions[0], Change{"runtime.mallocgc", Cost{NS: 120}, Cost{}, true})
}

func TestExplain(t *testing.T) {
	m := newMachine(t)
	c := m.load(m.slowAndFast()...)
	equal(t, c.Explain(measured("fast", 3, stats.Faster)), []string{
		"slow spends about 40% of its time in allocation, 33% in its own code and 20% in garbage collection; demo.go:4 alone takes 40%.",
		"It allocates 64 B per operation, 100% of that at demo.go:4.",
		"fast spends about 100% of its time in its own code; demo.go:11 alone takes 100%.",
		"Against slow, fast saves about 200 ns per operation: 120 ns in allocation, 60 ns in garbage collection and 20 ns in copying memory.",
	})
}

func TestExplainNeverOutrunsTheEvidence(t *testing.T) {
	m := newMachine(t)
	slowAndFast := m.slowAndFast()
	adding := counts{harness + "demo.add:11": 150, harness + "demo.slow:5 runtime.memmove:1": 150}
	c := m.load(slowAndFast...)
	for want, sentences := range map[string][]string{
		"take the same time":        c.Explain(measured("fast", 1, stats.Same)),
		"is unclear, so no cause":   c.Explain(measured("fast", 3, stats.Unclear)),
		"do not reproduce":          c.Explain(measured("fast", 0.5, stats.Slower)),
		"so they cannot explain it": c.Explain(measured("fast", 1.1, stats.Faster)),
		"slow loses about 200 ns":   m.load(slowAndFast[1], slowAndFast[0]).Explain(measured("slow", 0.33, stats.Slower)),
		"too few to say what makes b faster than a": m.load(m.capture("a", 105, adding, nil), m.capture("b", 100, adding, nil)).
			Explain(measured("b", 1.05, stats.Faster)),
		"b has too few samples": m.load(slowAndFast[0], m.capture("b", 100, counts{harness + "demo.add:11": 9}, nil)).
			Explain(measured("b", 3, stats.Faster)),
		"empty has too few samples": m.load(slowAndFast[0], m.capture("empty", 100, nil, nil)).
			Explain(measured("empty", 3, stats.Faster)),
	} {
		contains(t, sentences[len(sentences)-1], want)
	}
}

func TestExplainLeavesOutAllocationsThatWereNotMeasured(t *testing.T) {
	m := newMachine(t)
	dir, saved := m.save(m.slowAndFast()...)
	saved.Tables[0].Series[0].Builds[0].Values["B/op"] = 16
	c, err := Load(dir, saved)
	check(t, err)
	equal(t, len(c.Baseline.Describe()), 1)
}

func TestSamplingErrorIsSeldomCalledAChange(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	sample := func() *Variant {
		v := &Variant{Samples: 300, Total: Cost{NS: 300}}
		for range v.Samples {
			v.Breakdown[min(r.IntN(10), r.IntN(5))]++
		}
		return v
	}
	const trials = 1000
	falseAlarms := 0
	for range trials {
		for _, change := range sample().Against(sample()).Activities {
			if change.Clear {
				falseAlarms++
			}
		}
	}
	if falseAlarms > trials/100 {
		t.Errorf("%d clear changes in %d differentials of equal variants", falseAlarms, trials)
	}
}
