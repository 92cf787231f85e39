package bench

import (
	"math/rand/v2"
	"strings"
	"testing"
)

// explainSweep checks a rival of len at size 1000, on lists of at least 3 digits.
func explainSweep(t *testing.T, rival func([]int) int) string {
	t.Helper()
	digits := func(r *rand.Rand, size int) []int {
		list := make([]int, size)
		list[2] = r.IntN(10)
		return list
	}
	c := Comparison[[]int, int]{
		Variants:  []Variant[[]int, int]{{Name: "base", Run: func(in []int) int { return len(in) }}, {Name: "rival", Run: rival}},
		Workloads: []Workload[[]int]{Sizes(digits, 1000).Named("it's").Count(100)},
	}
	s := settings{benchmark: "BenchmarkLen", seed: 7}
	failed := selectSources(c.Workloads, s)[0]
	inputs, _ := failed.inputs(s)
	_, err := c.newChecker(c.Variants).check(inputs, false)
	if err == nil {
		t.Fatal("the check passes")
	}
	return c.explain(err, failed, s)
}

func TestTheSmallestSizeIsFound(t *testing.T) {
	wrongIf := func(is func([]int) bool) func([]int) int {
		return func(in []int) int {
			if is(in) {
				return -1
			}
			return len(in)
		}
	}
	for want, rival := range map[string]func([]int) int{
		"is 3\n":  wrongIf(func([]int) bool { return true }),
		"is 37\n": wrongIf(func(in []int) bool { return len(in) > 36 }),
		"is 6\n":  wrongIf(func(in []int) bool { return len(in)%7 == 6 }),
		"is 20\n": wrongIf(func(in []int) bool { return len(in) >= 20 && in[2] == 4 }),
		"is 50\n": wrongIf(func(in []int) bool { return in[9] == 0 && len(in) >= 50 }), // its panics are another fault
		"is 17\n": func(in []int) int { return copy(make([]int, 16)[:len(in)], in) },
	} {
		if got := explainSweep(t, rival); !strings.Contains(got, "smallest size that shows the fault "+want) {
			t.Errorf("want %q in:\n%s", want, got)
		}
	}
}

func TestTheCommandToRepeatAFault(t *testing.T) {
	const want = `HOTPATH_SEED=7 HOTPATH_SIZE=3 go test -run '^$' -benchtime 1x -bench '^BenchmarkLen$/^input=it'\''s$/^size=3$'`
	if got := explainSweep(t, func([]int) int { return 0 }); !strings.Contains(got, want) || !strings.HasSuffix(got, " example.com/hotpath/bench") {
		t.Errorf("want %s and the package in:\n%s", want, got)
	}
}
