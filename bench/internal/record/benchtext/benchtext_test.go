package benchtext

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"example.com/hotpath/bench/internal/record"
)

// runOf reads pairs of a path and a text.
func runOf(t *testing.T, key string, pairs ...string) *record.Run {
	t.Helper()
	var files []*File
	for ; len(pairs) > 0; pairs = pairs[2:] {
		f, err := Read(strings.NewReader(pairs[1]), pairs[0])
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, f)
	}
	run, err := Run(files, key)
	if err != nil {
		t.Fatal(err)
	}
	return run
}

// results returns a line for each name, taking 1, 2, 3… nanoseconds.
func results(names string) string {
	var text strings.Builder
	for i, name := range strings.Fields(names) {
		fmt.Fprintf(&text, "Benchmark%s   \t 100\t %d ns/op\n", name, i+1)
	}
	return text.String()
}

func outline(run *record.Run) string {
	var parts []string
	for _, c := range run.Comparisons {
		for _, table := range c.Tables {
			parts = append(parts, c.Name+"["+table.Workload+"]")
			for _, s := range table.Series {
				for _, build := range s.Builds {
					parts = append(parts, fmt.Sprint(s.Impl, "=", build.NsPerOp()))
				}
			}
		}
	}
	return strings.Join(parts, " ")
}

func TestShapes(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("BenchmarkA-2 \t 5\t 7 ns/op\r\n")
	if err != nil {
		t.Fatal(err)
	}
	tests := []struct {
		name, key string
		files     []string
		want      string
	}{
		{"variants", "", []string{"x", results("S/n=1/impl=a-8 S/n=1/impl=ab-8 S/n=1/impl=a-8")}, "S[n=1] a=1 a=3 ab=2"},
		{"another key", "algo", []string{"x", results("S/algo=p S/algo=q")}, "S[] p=1 q=2"},
		{"one processor", "", []string{"x", results("S/size-64 S/size-128 T")}, "S[size-64] S=1 S[size-128] S=2 T[] T=3"},
		{"one large size", "", []string{"x", results("S/size-1024")}, "S[size-1024] S=1"},
		{"-cpu 1,2,4", "", []string{"x", results("S/a S/a-2 S/a-4")}, "S[a/gomaxprocs=1] S=1 S[a/gomaxprocs=2] S=2 S[a/gomaxprocs=4] S=3"},
		{"files", "", []string{"d/old.txt", results("S/impl=a-2"), "new.txt", results("T-2 S/impl=a-2")}, "S[impl=a] old=1 new=2 T[] T=1"},
		{"files of one name", "", []string{"a/b.txt", results("S"), "c/b.txt", results("S")}, "S[] a.b=1 c.b=1"},
		{"a variant a file", "", []string{"x", results("S/impl=a"), "y", results("S/impl=b")}, "S[] a=1 b=1"},
		{"packages", "", []string{"x", "pkg: p\n" + results("S") + "pkg: q\n" + results("S")}, "S[] S=1 S[] S=1"},
		{"printing", "", []string{"x", "BenchmarkS-2 \thello\nno newline     100\t  2.5 ns/op\n" + strings.Repeat("x", 1<<17)}, "S[] S=2.5"},
		{"-cpu 1,2 of names that end in 2", "", []string{"x", results("S/b-2 S/b-2-2")}, "S[b-2/gomaxprocs=1] S=1 S[b-2/gomaxprocs=2] S=2"},
		{"a name that ends in the count", "", []string{"x", results("S/b-8 S/b-8-8 T-8")}, "S[b] S=1 S[b-8] S=2 T[] T=3"},
		{"no pkg line", "", []string{"old", results("S"), "new", "pkg: p\ncpu: C\n" + results("S")}, "S[] old=1 new=1"},
		{"commits", "", []string{"x", "commit: a\n" + results("S S") + "commit: b\n" + results("S S")}, "S[] a=1 a=2 b=1 b=2"},
		{"a chosen key", "go", []string{"x", "go: 1.25\n" + results("S") + "go: 1.26\n" + results("S")}, "S[] 1.25=1 1.26=1"},
		{"PowerShell", "", []string{"x", utf16}, "A[] A=7"},
	}
	for _, tt := range tests {
		if run := runOf(t, tt.key, tt.files...); outline(run) != tt.want || len(run.Warnings) > 0 {
			t.Errorf("%s: got %s and the warnings %v, want %s", tt.name, outline(run), run.Warnings, tt.want)
		}
	}
}

func TestFigures(t *testing.T) {
	run := runOf(t, "", "/home/me/saved.txt", `goos: linux
goarch: arm64
cpu: Some CPU
BenchmarkS-4 	 10	 500 ns/op	 128.00 MB/s	 3 hits/op	 16 B/op	 1 allocs/op
BenchmarkS-4 	 20	 250 ns/op	 256.00 MB/s	 4 hits/op	 32 B/op	 2 allocs/op
BenchmarkT-4 	 20	 9 hits/op
BenchmarkU-4 	--- FAIL: BenchmarkU-4
`)
	want := []record.Table{{Method: record.Unpaired, Bytes: 64, Series: []record.Series{{
		Impl: "S", Builds: []record.Sample{
			{Slices: record.Slices{Ops: []int64{10}, NS: []int64{5000}}, Values: map[record.Unit]float64{"hits/op": 3, "B/op": 16, "allocs/op": 1}},
			{Slices: record.Slices{Ops: []int64{20}, NS: []int64{5000}}, Values: map[record.Unit]float64{"hits/op": 4, "B/op": 32, "allocs/op": 2}},
		},
	}}}}
	if diff := cmp.Diff(want, run.Comparisons[0].Tables); diff != "" {
		t.Error(diff)
	}
	origin := record.Origin{Name: "saved", Machine: record.Machine{CPU: "Some CPU", OS: "linux", Arch: "arm64", GOMAXPROCS: 4}}
	if diff := cmp.Diff([]record.Origin{origin}, run.Origins); diff != "" {
		t.Error(diff)
	}
	warnings := fmt.Sprint(run.Warnings)
	for _, text := range []string{"saved.txt: line 7 records a failure (BenchmarkU-4)", "line 6: no usable ns/op"} {
		if !strings.Contains(warnings, text) {
			t.Errorf("no %q in %s", text, warnings)
		}
	}
}

func TestDifferentMachinesAreWarnedOf(t *testing.T) {
	run := runOf(t, "", "old", "cpu: A\n"+results("S"), "new", "cpu: B\n"+results("S"))
	if len(run.Warnings) != 1 || !strings.Contains(run.Warnings[0].Message, "differ in CPU") {
		t.Errorf("warnings = %v", run.Warnings)
	}
}

func TestUnusableText(t *testing.T) {
	for text, want := range map[string]string{
		"":                          "x.txt: no benchmark results",
		"\x1f\x8b\x00\xff":          "x.txt: no benchmark results",
		"\nBenchmarkS 10 12":        "x.txt: line 2: missing units",
		"+BenchmarkS 10 5 ns/op":    `x.txt: line 1: the result has the prefix "+"`,
		"BenchmarkS 10 NaN ns/op":   "x.txt: line 1: no usable ns/op",
		"BenchmarkS 10 1e300 ns/op": "x.txt: line 1: no usable ns/op",
	} {
		if _, err := Read(strings.NewReader(text), "x.txt"); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: error = %v, want %s", text, err, want)
		}
	}
}

func TestMachinesWithinOneFile(t *testing.T) {
	first := "cpu: one\n" + results("S/impl=a")
	if run := runOf(t, "", "x", first+first); len(run.Warnings) > 0 {
		t.Errorf("one machine gives warnings: %v", run.Warnings)
	}
	run := runOf(t, "", "x", first+"cpu: two\n"+results("S/impl=b S/impl=b"))
	if len(run.Warnings) != 1 || !strings.Contains(run.Warnings[0].Message, "changes before line 4") {
		t.Errorf("two machines give warnings: %v", run.Warnings)
	}
}

func TestAnAbsentKeyIsMentioned(t *testing.T) {
	for key, want := range map[string]int{"impl": 0, "algo": 0, "lgo": 1, "algo=": 1} {
		if run := runOf(t, key, "x", results("S/algo=p S/algo=q")); len(run.Warnings) != want {
			t.Errorf("the key %q gives the warnings %v", key, run.Warnings)
		}
	}
}

func TestTextAsPeopleSaveItGivesTheCleanResult(t *testing.T) {
	const clean = "goos: linux\npkg: p\ncpu: C\nUnit hits/op better=higher\nBenchmarkS/impl=a-4  \t 10\t 2.5 ns/op\t 3 hits/op\n" +
		"BenchmarkS/impl=b-4  \tprinted\n  20\t 1.5 ns/op\t 4 hits/op\nPASS\n"
	event := func(output string) string {
		text, _ := json.Marshal(map[string]string{"Action": "output", "Output": output})
		return string(text) + "\n"
	}
	want := runOf(t, "", "x", clean)
	if table := want.Comparisons[0].Tables[0]; outline(want) != "S[] a=2.5 b=1.5" || table.Better["hits/op"] != record.Higher || len(want.Warnings) > 0 {
		t.Fatalf("the clean text gives %+v", want)
	}
	for name, dress := range map[string]func(line string) string{
		"GitHub":   func(l string) string { return "2031-05-06T07:08:09.0123456Z " + l },
		"Jenkins":  func(l string) string { return "[2031-05-06T07:08:09.012+02:00] " + l },
		"a clock":  func(l string) string { return "07:08:09  " + l },
		"Markdown": func(l string) string { return "    " + strings.ReplaceAll(l, "\t", "    ") },
		"mail":     func(l string) string { return "> > " + strings.ReplaceAll(l, "\n", "\r\n") },
		"comment":  func(l string) string { return "\t// " + l },
		"colours":  func(l string) string { return "\x1b[32m" + strings.ReplaceAll(l, "\n", "\x1b[0m\n") },
		"-json": func(l string) string {
			at := strings.Index(l, "\t") + 1
			return event(l[:at]) + `{"Action":"run"}` + "\n" + event(l[at:])
		},
		"-json in a log": func(l string) string { return "2031-05-06T07:08:09Z " + event(l) },
	} {
		text := "Benchmarks of today\nUnit tests pass\n"
		for line := range strings.Lines(clean) {
			text += dress(line)
		}
		if diff := cmp.Diff(want, runOf(t, "", "x", text)); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
}

func TestWhatIsAmbiguousIsNamed(t *testing.T) {
	for want, files := range map[string][]string{
		"the seed: line changes before line 4": {"x", "seed: 1\n" + results("S") + "seed: 2\n" + results("S")},
		`pkg: lines differ: "p" and "p/v2"`:    {"x", "pkg: p\n" + results("S"), "y", "pkg: p/v2\n" + results("S")},
		"BenchmarkS comes again at line 4":     {"x", "Before:\n" + results("S") + "After:\nBenchmarkS 10 9 ns/op\n"},
		`line 2: the result has the prefix`:    {"x", results("S") + "job2 | " + results("S")},
		"line 2: the result has no benchmark":  {"x", results("S") + " 100\t 2 ns/op\n"},
		"BenchmarkS/b-2 may be either":         {"x", results("S/b S/b-2 S/b-2 S/b-2-2")},
	} {
		if run := runOf(t, "", files...); len(run.Warnings) != 1 || !strings.Contains(run.Warnings[0].Message, want) {
			t.Errorf("got %v, want %s", run.Warnings, want)
		}
	}
}

func TestUnitsThatOneSideLacksAreUnknown(t *testing.T) {
	run := runOf(t, "", "old", "BenchmarkS 10 5 ns/op\n", "new", "BenchmarkS 10 5 ns/op 200 MB/s 96 B/op\n")
	for _, unit := range []record.Unit{record.Bytes, record.Throughput} {
		for i, s := range run.Comparisons[0].Tables[0].Series {
			if _, known := s.Mean(unit); known != (i == 1) {
				t.Errorf("%s of %s is known: %v", unit, s.Impl, known)
			}
		}
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return len(p), nil }

func TestTextPastALimitIsRefused(t *testing.T) {
	var variants strings.Builder
	for i := range record.MaxSeries + 1 {
		variants.WriteString(results(fmt.Sprint("S/impl=", i)))
	}
	for want, text := range map[string]io.Reader{"more than 64 MiB": endless{}, "more than 1000 variants": strings.NewReader(variants.String())} {
		f, err := Read(text, "x")
		if err == nil {
			_, err = Run([]*File{f}, "")
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
