package reach

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/hotpath/bench/internal/record"
)

func all(string) bool { return true }

// Each kind of change has a benchmark of its name. A seeded half of them is
// planted, and then the other half: just those must be measured.
func TestEachKindOfChangeIsMeasured(t *testing.T) {
	archive := repository(t, "kinds.txtar")
	random, first := rand.New(rand.NewPCG(1, 2)), map[string]bool{}
	for _, file := range archive.Files {
		for _, m := range edit.FindAllSubmatch(file.Data, -1) {
			first[string(m[1])] = random.IntN(2) == 0
		}
	}
	for _, half := range []bool{true, false} {
		planted := func(kind string) bool { return first[kind] == half }
		writeFiles(t, archive, planted)
		result, benchmarks := analyze(t)
		if len(benchmarks) != len(first) {
			t.Fatalf("%d benchmarks for %d kinds", len(benchmarks), len(first))
		}
		for _, b := range benchmarks {
			kind := strings.TrimPrefix(b.Function, "Benchmark")
			if why := result.Unaffected(b.ImportPath, b.Function); planted(kind) != (why == "") {
				t.Errorf("%s: planted is %v, and the reason to leave it out is %q", kind, planted(kind), why)
			}
		}
	}
}

// Each package has a change that no function of its benchmark shows.
func TestChangesToAWholeBinaryAreMeasured(t *testing.T) {
	writeFiles(t, repository(t, "whole.txtar"), all)
	result, benchmarks := analyze(t)
	for _, b := range benchmarks {
		if why := result.Unaffected(b.ImportPath, b.Function); (b.ImportPath == "m/same") != (why != "") {
			t.Errorf("%s: the reason to leave it out is %q", b.ImportPath, why)
		}
	}
}

func TestSubBenchmarksAndUncoveredFunctions(t *testing.T) {
	archive := repository(t, "parts.txtar")
	for _, harmless := range []string{"Comment", "Harmless"} {
		writeFiles(t, archive, func(kind string) bool { return kind == harmless })
		result, benchmarks := analyze(t)
		for _, b := range benchmarks {
			if why := result.Unaffected(b.ImportPath, b.Function); why != whyUnreachable {
				t.Errorf("%s: the reason to leave out %s is %q", harmless, b.Function, why)
			}
		}
	}

	writeFiles(t, archive, all)
	result, _ := analyze(t)
	for name, want := range map[string]string{
		"BenchmarkCodec":              "",
		"BenchmarkCodec/int":          whyNotRun,
		"BenchmarkCodec/int/deeper":   whyNotRun,
		"BenchmarkCodec/text":         "",
		"BenchmarkCodec/a.(b)_c":      whyNotRun,
		"BenchmarkCodec/unknown":      "",
		"BenchmarkOnce/first":         "",
		"BenchmarkOnce/second":        "", // it finds the work done, unless it runs alone
		"BenchmarkSetUp/child":        "",
		"BenchmarkSlash/a":            "",
		"BenchmarkFails":              "",
		"BenchmarkNumbers":            whyNotRun,
		"BenchmarkLibrary":            "", // the engine may call Show, which go test would not
		"BenchmarkLibrary/size=1":     "",
		"BenchmarkLibraryOfOtherCode": whyUnreachable,
		"BenchmarkRandomNames":        whyNotRun,
		"BenchmarkWriteRead/read":     "",
		"BenchmarkFillUse/fill":       "",
		"BenchmarkFillUse/use":        "",
	} {
		pkg := "m"
		if strings.Contains(name, "Library") || name == "BenchmarkFails" {
			pkg = "m/other"
		}
		if why := result.Unaffected(pkg, name); why != want {
			t.Errorf("the reason to leave out %s is %q, want %q", name, why, want)
		}
	}
	if why := result.Unaffected("m/native", "BenchmarkX"); why != "" {
		t.Errorf("a benchmark for which C calls the change is left out: %s", why)
	}
	want := []record.Uncovered{
		{Function: "m.(*Codec).Explain", File: "m.go", Line: 22},
		{Function: "m.Other", File: "m.go", Line: 27},
		{Function: "main.main", File: "tool/main.go", Line: 3},
	}
	if diff := cmp.Diff(want, result.Uncovered); diff != "" {
		t.Errorf("uncovered (-want +got):\n%s", diff)
	}
}

func TestChangedLines(t *testing.T) {
	for _, c := range []struct {
		old, now string
		want     []record.LineRange
	}{
		{"a b c", "a B c", []record.LineRange{{First: 2, Last: 2}}},
		{"a b c", "a c", []record.LineRange{{First: 2, Last: 2}}},
		{"", "a b", []record.LineRange{{First: 1, Last: 2}}},
		{"a b c d e f g h i j", "++ a b c d e f g h i @@ --", []record.LineRange{{First: 1, Last: 1}, {First: 11, Last: 12}}},
	} {
		lines := func(words string) []byte { return []byte(strings.ReplaceAll(words, " ", "\n")) }
		if got := changedLines(lines(c.old), lines(c.now)); !slices.Equal(got, c.want) {
			t.Errorf("%q to %q: %v, want %v", c.old, c.now, got, c.want)
		}
	}
}

func TestTokensKeepWhatTheCompilerReads(t *testing.T) {
	const plain = "func f() int {\n\treturn 1\n}\n"
	for text, same := range map[string]bool{
		"// f is one.\nfunc f() int {\n\n\treturn /* just */ 1 // one\n}\n": true,
		"//go:noinline\n" + plain:                false,
		"//line f.y:1\n" + plain:                 false,
		"func f() int {\n\treturn /*\n*/ 1\n}\n": false,
	} {
		if got := tokens([]byte(text)) == tokens([]byte(plain)); got != same {
			t.Errorf("%q: the same is %v", text, got)
		}
	}
}
