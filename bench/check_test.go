package bench

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"
	"time"
)

type listComparison = Comparison[[]int, []int]

func sorted(in []int) []int { return slices.Sorted(slices.Values(in)) }

func sortInPlace(in []int) []int { slices.Sort(in); return in }

func copyList(dst, src []int) []int { return append(dst[:0], src...) }

func checkLists(c listComparison, rival Variant[[]int, []int]) error {
	rival.Name = "rival"
	variants := append(slices.Clone(c.Variants), rival)
	if len(variants) == 1 {
		variants = []Variant[[]int, []int]{{Name: "base", Run: sorted}, rival}
	}
	_, err := c.newChecker(variants).check([][]int{{1, 2}, {7, 3, 5}}, false)
	return err
}

func TestCheckCatches(t *testing.T) {
	var shared []int
	intoShared := func(in []int) []int { shared = append(shared[:0], in...); return shared }
	tests := []struct {
		name       string
		comparison listComparison
		rival      func([]int) []int
		want       []string
	}{
		{"a wrong answer", listComparison{}, slices.Clone[[]int], []string{"input 2 of 2", "rival disagrees with base", "[3 5 7]", "input:\n[7 3 5]"}},
		{"a panic", listComparison{}, func([]int) []int { panic("broken") }, []string{"rival panics: broken", "check_test.go", "input:\n[1 2]"}},
		{"a changed input", listComparison{}, sortInPlace, []string{"set Comparison.Copy"}},
		{"a shallow copy", listComparison{Copy: func(_, src []int) []int { return src }}, sortInPlace, []string{"deep"}},
		{
			"a shared buffer",
			listComparison{Variants: []Variant[[]int, []int]{{Name: "base", Run: func(in []int) []int { return sortInPlace(intoShared(in)) }}}},
			intoShared,
			[]string{"overwrote the result of rival"},
		},
		{
			"a rival that lives off the baseline's buffer",
			listComparison{Variants: []Variant[[]int, []int]{{Name: "base", Run: intoShared}}},
			func([]int) []int { return shared },
			[]string{"overwrote the result of rival"},
		},
		{
			"wrong work in place, with no result",
			listComparison{Copy: copyList, Variants: []Variant[[]int, []int]{{Name: "base", Run: func(in []int) []int { slices.Sort(in); return nil }}}},
			func([]int) []int { return nil },
			[]string{"base leaves:\n[3 5 7]\nrival leaves:\n[7 3 5]"},
		},
		{"with the input's own format", listComparison{Show: func([]int) string { return "my format" }}, slices.Clone[[]int], []string{"my format"}},
	}
	for _, tt := range tests {
		err := checkLists(tt.comparison, Variant[[]int, []int]{Run: tt.rival})
		for _, want := range tt.want {
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s: got %v, want %q", tt.name, err, want)
			}
		}
	}
}

func TestCheckAllows(t *testing.T) {
	sameLength := func(_, want, got []int) bool { return len(want) == len(got) }
	for name, err := range map[string]error{
		"a changed copy":      checkLists(listComparison{Copy: copyList}, Variant[[]int, []int]{Run: sortInPlace}),
		"an equality of own":  checkLists(listComparison{Equal: sameLength}, Variant[[]int, []int]{Run: slices.Clone[[]int]}),
		"other use of a copy": checkLists(listComparison{Copy: copyList}, Variant[[]int, []int]{Run: func(in []int) []int { defer clear(in); return sorted(in) }}),
		"a reference":         checkLists(listComparison{}, Variant[[]int, []int]{Run: slices.Clone[[]int], Reference: true}),
	} {
		if err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestResultsThatPrintAlikeGetAHint(t *testing.T) {
	nan := func(int) float64 { return math.NaN() }
	variants := []Variant[int, float64]{{Name: "a", Run: nan}, {Name: "b", Run: nan}}
	_, err := new(Comparison[int, float64]).newChecker(variants).check([]int{0}, false)
	if err == nil || !strings.Contains(err.Error(), "Comparison.Equal") {
		t.Errorf("got %v", err)
	}
}

func TestLongResultsAreShownWhereTheyDiffer(t *testing.T) {
	same := strings.Repeat("x", 10_000)
	a, b := aroundDifference(same+"A"+same, same+"B"+same)
	if len(a) > 500 || !strings.Contains(a, "xAx") || !strings.Contains(b, "xBx") {
		t.Errorf("got %q and %q", a, b)
	}
}

func TestTheFirstRivalThatTakesAllInputsIsTheBaseline(t *testing.T) {
	small := func(in int) error {
		if in > 5 {
			return errors.New("too large")
		}
		return nil
	}
	c := Comparison[int, int]{Variants: []Variant[int, int]{{Name: "small", Decline: small}, {Name: "yardstick", Reference: true}, {Name: "any"}}}
	admitted, declined := c.admit([]int{1, 9})
	if len(admitted) != 2 || admitted[0].Name != "any" || len(declined) != 1 || declined[0].Reason != "too large" {
		t.Errorf("admitted %+v, declined %+v", admitted, declined)
	}
}

func TestTheSecondPassIsNeverSkippedAndIsCounted(t *testing.T) {
	stale := func() func(int) int {
		seen := map[int]int{}
		return func(in int) int { seen[in]++; return seen[in] }
	}
	one := Variant[int, int]{Name: "one", Run: func(int) int { return 1 }}
	check := func(rival Variant[int, int], limit time.Duration) (int, error) {
		k := new(Comparison[int, int]).newChecker([]Variant[int, int]{one, rival})
		k.recheckTime = limit
		_, err := k.check([]int{1, 2, 3}, false)
		return k.rechecked, err
	}
	if _, err := check(Variant[int, int]{Name: "stale", New: stale}, 0); err == nil || !strings.Contains(err.Error(), "second pass") {
		t.Errorf("with no time for a second pass: got %v", err)
	}
	for limit, want := range map[time.Duration]int{0: 1, time.Hour: 3} {
		if got, err := check(one, limit); got != want || err != nil {
			t.Errorf("in %v, %d inputs were checked again (%v), want %d", limit, got, err, want)
		}
	}
}
