package bench

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/hotpath/bench/internal/harness/wire"
)

func randomBytes(r *rand.Rand, size int) []byte {
	data := make([]byte, size)
	data[0] = byte(r.Uint32())
	return data
}

func onePool(*rand.Rand) [][]byte { return [][]byte{{1}} }

func TestSettingsSelectWorkloads(t *testing.T) {
	workloads := []Workload[[]byte]{
		Pool("typical", onePool),
		Sizes(randomBytes, 8),
		Sizes(randomBytes, 64).Named("sorted").FullOnly(),
		File(func(string) ([][]byte, error) { return nil, nil }),
	}
	for want, s := range map[string]settings{
		"[input=typical size=8]":                      {},
		"[input=typical size=8 input=sorted/size=64]": {full: true},
		"[input=file]":                                {full: true, input: "cases.txt"},
	} {
		if got := fmt.Sprint(selectSources(workloads, s)); got != want {
			t.Errorf("%+v selects %s, want %s", s, got, want)
		}
	}
}

func generated(t *testing.T, w Workload[[]byte], seed uint64) [][]byte {
	t.Helper()
	inputs, err := w.sources()[0].inputs(settings{seed: seed})
	if err != nil {
		t.Fatal(err)
	}
	return inputs
}

func TestASweepHasManyInputsWhileTheyAreSmall(t *testing.T) {
	for size, want := range map[int]int{8: 32768, 1 << 16: 63, 1 << 23: 1} {
		if got := len(generated(t, Sizes(randomBytes, size), 1)); got != want {
			t.Errorf("size %d has %d inputs, want %d", size, got, want)
		}
	}
	if got := len(generated(t, Sizes(func(_ *rand.Rand, size int) []byte { return make([]byte, size) }, 8), 1)); got != 1 {
		t.Errorf("a generator that draws nothing gave %d inputs", got)
	}
	if got := len(generated(t, Sizes(randomBytes, 8).Count(3), 1)); got != 3 {
		t.Errorf("Count(3) gave %d inputs", got)
	}
}

func TestInputsFollowFromTheSeed(t *testing.T) {
	w := Sizes(randomBytes, 1).Count(32)
	first := slices.Concat(generated(t, w, 1)...)
	if !slices.Equal(first, slices.Concat(generated(t, w, 1)...)) || slices.Equal(first, slices.Concat(generated(t, w, 2)...)) {
		t.Error("want the same inputs for one seed, and others for another")
	}
}

func TestASizeInBetweenTakesTheCountOfTheNextOneUp(t *testing.T) {
	listed := selectSources([]Workload[[]byte]{Sizes(randomBytes, 8, 64), Sizes(randomBytes, 512).Count(2)}, settings{})
	if got, ok := sourceAt(listed, "", 100); !ok || got.size != 100 || got.count != 2 {
		t.Errorf("got size %d and count %d", got.size, got.count)
	}
	if _, ok := sourceAt(listed, "input=other", 8); ok {
		t.Error("found a sweep that is not listed")
	}
}

func TestMistakesInAComparisonAreNamed(t *testing.T) {
	type variants = []Variant[[]byte, int]
	type workloads = []Workload[[]byte]
	length := func(data []byte) int { return len(data) }
	good, sweep := variants{{Name: "a", Run: length}}, workloads{Sizes(randomBytes, 8)}
	for want, c := range map[string]Comparison[[]byte, int]{
		"no variants":              {Workloads: sweep},
		"only references":          {Variants: variants{{Name: "a", Run: length, Reference: true}}, Workloads: sweep},
		`"a b"`:                    {Variants: variants{{Name: "a b", Run: length}}, Workloads: sweep},
		"two variants":             {Variants: slices.Concat(good, good), Workloads: sweep},
		"either Run or New":        {Variants: variants{{Name: "a"}}, Workloads: sweep},
		"no workloads":             {Variants: good},
		"no function":              {Variants: good, Workloads: workloads{{}}},
		"1 or more":                {Variants: good, Workloads: workloads{Sizes(randomBytes, 0)}},
		`"x/y"`:                    {Variants: good, Workloads: workloads{Pool("x/y", onePool)}},
		"workloads are named size": {Variants: good, Workloads: slices.Concat(sweep, sweep)},
	} {
		if err := c.validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestABadSettingIsNamed(t *testing.T) {
	t.Setenv(wire.EnvSeed, "soon")
	if _, err := readSettings(); err == nil || err.Error() != "HOTPATH_SEED=soon: invalid syntax" {
		t.Errorf("got %v", err)
	}
}
