package explain

import (
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	pprof "github.com/google/pprof/profile"

	"example.com/hotpath/bench/internal/profile"
	"example.com/hotpath/bench/internal/profile/stack"
	"example.com/hotpath/bench/internal/profile/store"
	"example.com/hotpath/bench/internal/record"
)

const demoSource = `package demo

func slow(in []int) int {
	buffer := make([]int, len(in))
	copy(buffer, in)
	return add(buffer)
}

func add(in []int) (total int) {
	for _, n := range in {
		total += n // "<script>"
	}
	return total
}

func cold() {}
`

// harness is how every stack of a paired run begins.
const harness = "testing.(*B).runN:1 demo.BenchmarkSum:90 " +
	stack.MeasurePackage + ".(*loop[go.shape.int]).run:4 " + stack.MeasurePackage + ".(*loop[go.shape.int]).callEach:5 "

// A machine is where synthetic profiles were taken: it has a GOROOT, a module
// cache and the module demo.
type machine struct {
	*testing.T
	root    string
	noise   float64           // by which every other build is slower
	folders map[string]string // by import path
}

func newMachine(t *testing.T) *machine {
	m := &machine{T: t, root: t.TempDir(), folders: map[string]string{}}
	for _, name := range []string{"runtime", "runtime/pprof", "testing", "sort", "time"} {
		m.folders[name] = filepath.Join(m.root, "go", "src", name)
	}
	m.folders["demo"] = filepath.Join(m.root, "my code")
	m.folders["example.org/lib"] = filepath.Join(m.root, "mod", "lib@v1.0.0")
	m.folders[stack.MeasurePackage] = filepath.Join(m.root, "hotpath", "measure")
	m.write("demo", demoSource)
	return m
}

func (m *machine) file(importPath string) string {
	folder, known := m.folders[importPath]
	if !known {
		folder = filepath.Join(m.root, "elsewhere")
	}
	return filepath.Join(folder, path.Base(importPath)+".go")
}

func (m *machine) write(importPath, text string) {
	check(m.T, os.MkdirAll(m.folders[importPath], 0o755))
	check(m.T, os.WriteFile(m.file(importPath), []byte(text), 0o644))
}

// frames parses "demo.slow:6 +demo.add:11", the outermost first; + marks inlining.
func (m *machine) frames(text string) []stack.Frame {
	starts := map[string]int{"demo.slow": 3, "demo.add": 9, "demo.cold": 16, "main.main": 5, "main.handle": 9}
	var frames []stack.Frame
	for word := range strings.FieldsSeq(text) {
		word, inlined := strings.CutPrefix(word, "+")
		function, number, _ := strings.Cut(word, ":")
		line, _ := strconv.Atoi(number)
		file := filepath.ToSlash(m.file(stack.PackageOf(stack.WithoutTypeArguments(function))))
		frames = append(frames, stack.Frame{Function: function, File: file, Line: line, Start: starts[function], Inlined: inlined})
	}
	return frames
}

// counts gives the number of samples, or of objects, of each stack.
type counts map[string]int64

// raw writes a profile in the runtime's form, in which each count weighs size.
func (m *machine) raw(countType, amountType string, size int64, stacks counts) string {
	var all []stack.Stack
	for text, count := range stacks {
		all = append(all, stack.Stack{Frames: m.frames(text), Samples: float64(count)})
	}
	p := store.WithStacks(all, filepath.Join(m.root, "bench.test"))
	p.Comments = []string{m.root}
	store.AddColumn(p, pprof.ValueType{Type: countType}, func(i int) float64 { return all[i].Samples })
	store.AddColumn(p, pprof.ValueType{Type: amountType}, func(i int) float64 { return all[i].Samples * float64(size) })
	file := filepath.Join(m.TempDir(), "raw")
	check(m.T, store.WriteGzip(file, p.WriteUncompressed))
	return file
}

func (m *machine) cpu(stacks counts) string { return m.raw("samples", "cpu", 1e6, stacks) }

func (m *machine) allocs(stacks counts) string {
	return m.raw("alloc_objects", "alloc_space", 64, stacks)
}

// capture describes 1000 operations, in samples of 1 ms and objects of 64 bytes.
func (m *machine) capture(impl string, nsPerOp float64, cpu, allocs counts) profile.Capture {
	sources := map[string]string{}
	for importPath, folder := range m.folders {
		sources[folder] = importPath
	}
	return profile.Capture{
		Impl: impl, Workload: "size=8", NsPerOp: nsPerOp, Sources: sources,
		CPU:    profile.RawProfile{Path: m.cpu(cpu), Ops: 1000},
		Allocs: profile.RawProfile{Path: m.allocs(allocs), Ops: 1000},
	}
}

// slowAndFast is a variant that allocates and copies before it adds, and one
// that only adds.
func (m *machine) slowAndFast() []profile.Capture {
	return []profile.Capture{
		m.capture("slow", 300, counts{
			harness + "demo.slow:4 runtime.makeslice:1 runtime.mallocgc:1": 120,
			harness + "demo.slow:5 runtime.memmove:1":                      20,
			harness + "demo.slow:6 +demo.add:11":                           100,
			"runtime.gcBgMarkWorker:1 runtime.scanObject:1":                60,
		}, counts{harness + "demo.slow:4": 1000}),
		m.capture("fast", 100, counts{harness + "demo.add:11": 300}, nil),
	}
}

// save returns a new profiles folder and the record of the comparison in it.
func (m *machine) save(captures ...profile.Capture) (string, *record.Comparison) {
	dir := filepath.Join(m.TempDir(), "profiles")
	profiles, err := profile.Save(dir, "Sum", captures)
	check(m.T, err)
	table := record.Table{Workload: "size=8", Method: record.Turns}
	for _, capture := range captures {
		series := record.Series{Impl: capture.Impl}
		for i := range 12 {
			ns := 1000 * max(1, capture.NsPerOp) * (1 + m.noise*float64((i+len(table.Series))%2))
			series.Builds = append(series.Builds, record.Sample{Slices: record.Slices{Ops: []int64{1000}, NS: []int64{int64(ns)}}, Values: map[record.Unit]float64{}})
		}
		table.Series = append(table.Series, series)
	}
	return dir, &record.Comparison{Name: "Sum", Tables: []record.Table{table}, Profiles: profiles}
}

func (m *machine) load(captures ...profile.Capture) *Comparison {
	c, err := Load(m.save(captures...))
	check(m.T, err)
	return c
}

// byCalls returns a quantity of each stack, named by its functions.
func byCalls(stacks []stack.Stack, quantity func(stack.Stack) float64) map[string]float64 {
	named := map[string]float64{}
	for _, s := range stacks {
		var names []string
		for _, f := range s.Frames {
			names = append(names, stack.ShortName(f.Function))
		}
		named[strings.Join(names, " ")] += quantity(s)
	}
	return named
}

func samplesOf(s stack.Stack) float64 { return s.Samples }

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

func contains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}
