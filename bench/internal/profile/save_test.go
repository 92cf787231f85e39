package profile

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	pprof "github.com/google/pprof/profile"

	"example.com/hotpath/bench/internal/profile/stack"
	"example.com/hotpath/bench/internal/profile/store"
)

func TestAProfileLastsByTheClock(t *testing.T) {
	for _, test := range []struct {
		reported, wall float64
		want           int64
	}{
		{100, 100, 10},
		{100, 0, 10},
		{100, 200, 10}, // with the timer stopped for half of it
		{100, 1500, 2}, // and for nearly all
		{9000, 2, 500}, // it reports a time of its own
	} {
		s := taker{Subject: Subject{Cost: stack.Cost{NS: test.reported}, WallNS: test.wall}}
		equal(t, s.opsIn(time.Microsecond), test.want)
	}
}

func TestCut(t *testing.T) {
	for _, test := range []struct {
		name, file, text string
		start, hot       int
		want             []int
	}{
		{"closure", "f.go", "package p\nfunc f() {\n\tg(func() {\n\t\tg(nil)\n\t})\n}\n", 3, 4, []int{3, 4, 5}},
		{"line directive", "f.go", "package p\n//line other.y:100\nfunc f() {\n\tg()\n}\n", 100, 101, nil},
		{"long", "f.go", "package p\nfunc f() {\n" + strings.Repeat("\tg()\n", 200) + "}\n", 2, 50, []int{2, 47, 48, 49, 50, 51, 52, 53}},
		{"assembly", "f.s", "TEXT ·f(SB), 0, $0\r\nloop:\r\n\tJMP loop\r\n\tRET\r\n\r\n// g\r\nTEXT ·g(SB), 0, $0\r\n\tRET\r\n", 1, 3, []int{1, 2, 3, 4}},
		{"grammar", "f.y", strings.Repeat("a\n", 20), 1, 10, []int{7, 8, 9, 10, 11, 12, 13}},
		{"unparsable", "f.go", "not\ngo\nat all\n", 1, 3, []int{1, 3}},
	} {
		t.Run(test.name, func(t *testing.T) {
			lines := cut(&stack.FunctionLines{File: test.file, Start: test.start, Lines: map[int]stack.LineCost{test.hot: {}}}, test.text)
			equal(t, slices.Sorted(maps.Keys(lines)), test.want)
		})
	}
}

func TestALineDirectiveIsFollowed(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "my code")
	grammar := filepath.Join(folder, "calc.y")
	check(t, os.Mkdir(folder, 0o755))
	check(t, os.WriteFile(grammar, nil, 0o644))
	for _, named := range []string{"calc.y", "../my code/calc.y"} {
		l := newLocator(map[string]string{folder: "demo"})
		equal(t, l.name(named, "demo.Reduce"), "demo/calc.y")
		if got := l.files["demo/calc.y"]; got != (sourceFile{grammar, user}) {
			t.Errorf("%s is taken for %+v", named, got)
		}
	}
}

func TestAnEarlierSnapshotIsSubtractedExactly(t *testing.T) {
	sampled := func(n float64) []stack.Stack {
		return []stack.Stack{{Frames: []stack.Frame{{Function: "demo.shared"}}, Samples: n, Cost: stack.Cost{Bytes: 1000 * n, Allocs: 10 * n}}}
	}
	equal(t, stack.Sum(subtract(sampled(10_005), sampled(10_000))).Cost, stack.Cost{Bytes: 5000, Allocs: 50})
}

func TestSampledAllocationsKeepTheirTrueCount(t *testing.T) {
	stacks, err := store.AllocatedStacks(&pprof.Profile{
		SampleType: []*pprof.ValueType{{Type: "alloc_objects"}, {Type: "alloc_space"}},
		Sample:     []*pprof.Sample{{Value: []int64{25650, 64 * 25650}}},
		Period:     16 << 10, // so about one in 256.5 objects of 64 bytes was recorded
	})
	check(t, err)
	equal(t, stacks[0].Samples, 100)
}

func TestPortableFileNames(t *testing.T) {
	l := newLocator(map[string]string{"/mod/lib@v1.0.0/sub": "example.org/lib/sub"})
	for _, test := range []struct{ function, file, want string }{
		{"example.org/lib/sub.F", "example.org/lib@v1.0.0/sub/f.go", "example.org/lib/sub/f.go"}, // -trimpath
		{"a/b.F", `C:\Users\me\f.go`, "a/b/f.go"},
		{"a/b._Cfunc_f", "_cgo_gotypes.go", "a/b/_cgo_gotypes.go"},
		{"memeqbody", "/go/src/equal_amd64.s", "equal_amd64.s"},
		{"runtime._GC", "", ""},
	} {
		equal(t, l.portable(stack.Frame{Function: test.function, File: test.file}).File, test.want)
	}
	equal(t, l.files["example.org/lib/sub/f.go"].diskPath, filepath.FromSlash("/mod/lib@v1.0.0/sub/f.go"))
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(1e-4, 0), cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}
