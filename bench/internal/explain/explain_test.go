package explain

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/hotpath/bench/internal/profile"
	"example.com/hotpath/bench/internal/profile/stack"
	"example.com/hotpath/bench/internal/profile/store"
	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/stats"
)

func measured(rival string, speedup float64, verdict stats.Verdict) *stats.Table {
	return &stats.Table{Rows: []stats.Row{{}, {Impl: rival, Speedup: stats.Interval{Value: speedup}, Verdict: verdict}}}
}

func TestTheFasterVariantIsCheaperThoughItHasAsManySamples(t *testing.T) {
	m := newMachine(t)
	c := m.load(m.slowAndFast()...)
	d := c.Variant("fast").Against(c.Baseline)
	equal(t, d.Total.Delta(), stack.Cost{NS: -200, Bytes: -64, Allocs: -1})
	equal(t, d.Activities, []Change{
		{"allocation", stack.Cost{NS: 120}, stack.Cost{}, true},
		{"garbage collection", stack.Cost{NS: 60}, stack.Cost{}, true},
		{"copying memory", stack.Cost{NS: 20}, stack.Cost{}, true},
		{"own code", stack.Cost{NS: 100}, stack.Cost{NS: 100}, false},
	})
	equal(t, d.Functions[0], Change{"runtime.mallocgc", stack.Cost{NS: 120}, stack.Cost{}, true})
}

func TestExplain(t *testing.T) {
	m := newMachine(t)
	c := m.load(m.slowAndFast()...)
	equal(t, c.Explain(measured("fast", 3, stats.Faster)), []string{
		"slow spends about 40% of its time in allocation, 33% in its own code and 20% in garbage collection; demo.go:4 alone takes 60%.",
		"It allocates 64 B per operation, 100% of that at demo.go:4.",
		"fast spends about 100% of its time in its own code; demo.go:11 alone takes 100%.",
		"Against slow, fast saves about 200 ns per operation: 120 ns in allocation, 60.0 ns in garbage collection and 20.0 ns in copying memory.",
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
	for _, build := range saved.Tables[0].Series[0].Builds {
		build.Values[record.Bytes] = 16
	}
	c, err := Load(dir, saved)
	check(t, err)
	equal(t, len(c.Baseline.Describe()), 1)
}

func TestSamplingErrorIsSeldomCalledAChange(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	sample := func() *Variant {
		v := &Variant{Samples: 300, Total: stack.Cost{NS: 300}}
		for range v.Samples {
			v.Breakdown[min(r.IntN(10), r.IntN(5))]++
		}
		return v
	}
	const trials = 1000
	falseAlarms := 0
	for range trials {
		a, b := sample(), sample()
		for activity := range stack.Activities {
			if differClearly(a, a.Breakdown[activity], b, b.Breakdown[activity]) {
				falseAlarms++
			}
		}
	}
	if falseAlarms > trials/100 {
		t.Errorf("%d clear changes in %d differentials of equal variants", falseAlarms, trials)
	}
}

func TestAProfileSharesOutTheMeasuredAllocations(t *testing.T) {
	m := newMachine(t)
	measure := func(capture profile.Capture, bytes, allocs float64) *Variant {
		dir, saved := m.save(capture)
		for _, build := range saved.Tables[0].Series[0].Builds {
			build.Values[record.Bytes], build.Values[record.Allocs] = bytes, allocs
		}
		c, err := Load(dir, saved)
		check(t, err)
		return c.Baseline
	}
	capture := m.slowAndFast()[0]
	equal(t, measure(capture, 70, 1.2).HotLines(1)[0].Self, stack.Cost{NS: 180, Bytes: 70, Allocs: 1.2})

	// Four objects of four bytes share each block, and only that is recorded.
	capture.Allocs.Path = m.raw("alloc_objects", "alloc_space", 16, counts{harness + "demo.slow:4": 1000})
	tiny := measure(capture, 16, 4)
	equal(t, []float64{tiny.Total.Allocs, tiny.TinyAllocs}, []float64{1, 3})
}

func TestWhy(t *testing.T) {
	m := newMachine(t)
	captures := append(m.slowAndFast(), m.capture("longer", 150, counts{harness + "demo.add:11": 200, harness + "demo.add:10": 100}, nil))
	c := m.load(captures...)
	c.Baseline.source.Notes = []store.Note{{File: "demo/demo.go", Line: 4, Kind: store.AllocationNote, What: "`buffer` escapes"}}
	const memory = "slow spends 180 ns (60%) allocating, clearing and collecting memory, mostly at demo.go:4, where `buffer` escapes; fast takes 100 ns in all."
	for _, test := range []struct {
		before, after string
		speedup       float64
		verdict       stats.Verdict
		want          string
	}{
		{"slow", "fast", 3, stats.Faster, memory},
		{"fast", "slow", 0.33, stats.Slower, memory},
		{"longer", "fast", 1.5, stats.Faster, "longer spends 150 ns (100%) in demo.add, mostly at demo.go:11; fast spends 100 ns there."},
		{"slow", "fast", 3, stats.Unclear, ""},
		{"slow", "fast", 1.1, stats.Faster, ""},
		{"slow", "absent", 3, stats.Faster, ""},
	} {
		equal(t, c.Why(test.before, test.after, stats.Interval{Value: test.speedup}, test.verdict), test.want)
	}
}

func TestGrownLinesAreMatchedThoughTheyMove(t *testing.T) {
	m := newMachine(t)
	base := m.capture("base", 1000, counts{harness + "demo.add:10": 1000, harness + "demo.add:11": 1000}, nil)
	head := m.capture("head", 1250, counts{harness + "demo.add:11": 1000, harness + "demo.add:12": 1500}, nil)
	head.ReadSource = func(string) ([]byte, error) {
		return []byte(strings.Replace(demoSource, "(total int) {", "(total int) {\n\t// Adds.", 1)), nil
	}
	c := m.load(base, head, m.capture("thin", 100, counts{harness + "demo.add:10": MinSamples - 1}, nil))
	for _, test := range []struct {
		before, after string
		want          []Growth
		known         bool
	}{
		{"base", "head", []Growth{{"demo.add", "demo/demo.go", 12, "\t\ttotal += n // \"<script>\"", 500, 750}}, true},
		{"head", "base", nil, true},
		{"thin", "head", nil, false},
	} {
		lines, known := c.Grown(test.before, test.after, 5)
		equal(t, lines, test.want)
		equal(t, known, test.known)
	}
}

func TestACopiedLineIsNotBlamedOnItsOriginal(t *testing.T) {
	lines := func(texts ...string) (all []Line) {
		for _, text := range texts {
			all = append(all, Line{Text: text})
		}
		return all
	}
	earlier := lines("func f() {", "for range all {", "h++", "}", "return h")
	was, _ := matchLines(earlier, lines("func f() {", "for range all {", "h++", "}", "for range some {", "h++", "}", "return h"))
	equal(t, was, map[int]int{0: 0, 1: 1, 2: 2, 3: 3, 7: 4})
	was, _ = matchLines(earlier, lines("func f() {", "for range some {", "h++", "}", "for range all {", "h++", "}", "return h"))
	equal(t, was, map[int]int{0: 0, 4: 1, 5: 2, 6: 3, 7: 4})
}

func TestMarginsCoverAKnownSplit(t *testing.T) {
	const trials, samples = 1000, 2000
	r := rand.New(rand.NewPCG(3, 4))
	v := &Variant{Samples: samples, Total: stack.Cost{NS: samples}}
	for _, truth := range []float64{0.9, 0.09, 0.01} {
		missed := 0
		for range trials {
			var seen float64
			for range samples {
				if r.Float64() < truth {
					seen++
				}
			}
			if math.Abs(seen/samples-truth) > v.Margin(seen) {
				missed++
			}
		}
		if missed == 0 || missed > trials/40 {
			t.Errorf("the 99%% interval missed a share of %g in %d of %d profiles", truth, missed, trials)
		}
	}
	equal(t, v.Share(1800), "90.0% ±1.7")
}

func TestWhyNamesASecondCauseWhereNoLineStandsOut(t *testing.T) {
	m := newMachine(t)
	spread := counts{}
	for _, line := range []string{"slow:3", "slow:4", "slow:5", "slow:6", "add:11"} {
		spread[harness+"demo."+line+" runtime.mapaccess1:1"], spread[harness+"demo."+line+" runtime.memmove:1"] = 120, 60
	}
	spread[harness+"demo.add:10"] = 100
	c := m.load(m.capture("slow", 1000, spread, nil), m.capture("fast", 100, counts{harness + "demo.add:10": 1000}, nil))
	equal(t, c.Why("slow", "fast", stats.Interval{Value: 10}, stats.Faster),
		"slow spends 600 ns (60%) in maps and 30% copying memory; fast takes 100 ns in all.")
}

func TestALineAllocatesThoughNothingEscapes(t *testing.T) {
	m := newMachine(t)
	slow := m.slowAndFast()[0]
	equal(t, m.load(slow).Baseline.Findings(5), nil) // without the compiler's word, it may have escaped

	slow.Diagnose = func([]string) (string, error) { return t.TempDir(), nil }
	findings := m.load(slow).Baseline.Findings(5)
	equal(t, len(findings), 1)
	equal(t, findings[0].Place()+": "+findings[0].Sentence, "demo.go:4: 60% is allocation here, because `make` has a size that is not a constant.")
}

func TestNoDifferenceIsSureWhereTheVerdictIsUnclear(t *testing.T) {
	m := newMachine(t)
	m.noise = 9
	c := m.load(m.slowAndFast()...)
	fast := c.Variant("fast")
	d := fast.Against(c.Baseline)
	equal(t, d.Verdict, stats.Unclear)
	equal(t, slices.ContainsFunc(slices.Concat(d.Activities, d.Functions, []Change{d.Total}), func(c Change) bool { return c.Clear }), false)
	equal(t, fast.differentialPage(c.Baseline).Graph.Samples, 0)
	contains(t, c.Text(fast, c.Baseline), "The verdict is unclear")
}

func TestAnEditedLineIsSetAgainstTheOneThatItReplaced(t *testing.T) {
	m := newMachine(t)
	base := m.capture("base", 2000, counts{harness + "demo.slow:5": 1000, harness + "demo.slow:6 demo.add:11": 1000}, counts{harness + "demo.slow:4": 1000})
	grown := func(unit record.Unit, ns float64, adding, objects int64) (lines []string) {
		head := m.capture("head", ns, counts{harness + "demo.slow:5": 1000, harness + "demo.slow:6 demo.add:11": adding}, counts{harness + "demo.slow:4": objects})
		head.ReadSource = func(string) ([]byte, error) {
			return []byte(strings.NewReplacer("copy(buffer, in)", "copy(buffer, in[:])", "add(buffer)", "add(buffer) + add(in)").Replace(demoSource)), nil
		}
		all, _ := m.load(base, head).GrownIn(unit, "base", "head", 5)
		for _, g := range all {
			lines = append(lines, fmt.Sprintf("%d: %.0f to %.0f", g.Number, g.Before, g.After))
		}
		return lines
	}
	equal(t, grown(record.Time, 2000, 1000, 1000), nil)
	equal(t, grown(record.Time, 3000, 2000, 1000), []string{"6: 1000 to 2000", "11: 1000 to 2000"})
	equal(t, grown(record.Bytes, 2000, 1000, 3000), []string{"4: 64 to 192"})
}

func TestALeakIsToldFromACache(t *testing.T) {
	m := newMachine(t)
	live := func(leaked int64) string {
		return m.raw("inuse_objects", "inuse_space", 64, counts{harness + "demo.slow:4": 50_000 + leaked/10, harness + "demo.slow:5": leaked})
	}
	capture := m.slowAndFast()[0]
	capture.RetainedPerOp, capture.Live = 64, profile.RawProfile{Path: live(1000), Minus: live(250), Ops: 1000}
	c := m.load(capture)
	contains(t, c.Text(c.Baseline, nil), "Each operation leaves 64 B more in use, 100% of that allocated at demo.go:5.", "retained  hot lines", "64 B  demo.go:5")
}

func TestACheckOrACallExplainsOnlyTheLinesOwnInstructions(t *testing.T) {
	m := newMachine(t)
	v := m.load(m.capture("v", 1000, counts{
		harness + "demo.slow:5": 20, harness + "demo.slow:5 runtime.memmove:1": 370,
		harness + "demo.slow:6": 10, harness + "demo.slow:6 demo.add:11": 600,
	}, nil)).Baseline
	v.source.Notes = []store.Note{
		{File: "demo/demo.go", Line: 5, Kind: store.BoundsNote, What: "2 bounds checks remain"},
		{File: "demo/demo.go", Line: 6, Kind: store.CallNote, What: "`add` is not inlined"},
		{File: "demo/demo.go", Line: 11, Kind: store.BoundsNote, What: "a bounds check remains"},
	}
	findings := v.Findings(5)
	equal(t, len(findings), 1)
	equal(t, findings[0].Sentence, "60% is spent here, where a bounds check remains.")
}
