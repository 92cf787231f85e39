package report_test

import (
	"bytes"
	"fmt"
	"io/fs"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	pprof "github.com/google/pprof/profile"

	"example.com/hotpath/bench/internal/profile"
	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/report"
	"example.com/hotpath/bench/internal/report/terminal"
	"example.com/hotpath/bench/internal/report/view"
	"example.com/hotpath/bench/internal/stats"
)

// A timing is a variant's true time on a synthetic workload.
type timing struct {
	impl string
	ns   float64
}

// table draws samples around the true times, with a control.
func table(workload string, builds int, timings ...timing) record.Table {
	random := rand.New(rand.NewPCG(uint64(len(workload)), uint64(timings[0].ns)))
	series := func(v timing) record.Series {
		s := record.Series{Impl: v.impl}
		for range builds {
			var slices record.Slices
			layout := 1 + 0.004*random.NormFloat64()
			for range 8 {
				slices.Ops = append(slices.Ops, 1000)
				slices.NS = append(slices.NS, int64(1000*v.ns*layout*(1+0.004*random.NormFloat64())))
			}
			s.Builds = append(s.Builds, record.Sample{Slices: slices, Values: map[record.Unit]float64{record.Bytes: 0, record.Allocs: 0}})
		}
		return s
	}
	t := record.Table{Workload: workload, Method: record.Turns, Checked: true, Inputs: 4096, Control: new(series(timings[0]))}
	for _, v := range timings {
		t.Series = append(t.Series, series(v))
	}
	return t
}

func comparison(name string, tables ...record.Table) record.Comparison {
	c := record.Comparison{Name: name, Package: "example.com/demo", Tables: tables}
	for _, s := range tables[0].Series {
		c.Variants = append(c.Variants, record.Variant{Name: s.Impl, Reference: s.Impl == "memmove"})
	}
	return c
}

func newRun(comparisons ...record.Comparison) *record.Run {
	machine := record.Machine{CPU: "Example CPU", Cores: 2, OS: "linux", Arch: "amd64", Go: "go1.26.0", GOMAXPROCS: 1}
	return &record.Run{Format: record.Format, Origins: []record.Origin{{Name: "demo", Machine: machine}}, Comparisons: comparisons}
}

// sweep has a crossover, a variant that declines the largest size, and a reference.
func sweep(name, first, second string) record.Comparison {
	var tables []record.Table
	for _, size := range []int{4, 16, 64, 256, 1024} {
		n := float64(size)
		timings := []timing{{first, 3 * n * n}, {second, 900 + 0.4*n*n}, {"memmove", 0.05 * math.Pow(n, 2.1)}, {"dense", n * n}}
		var declined []record.Declined
		if size == 1024 {
			timings, declined = timings[:3], []record.Declined{{Impl: "dense", Reason: "it needs 8 GiB"}}
		}
		t := table(fmt.Sprint("size=", size), 12, timings...)
		t.Size, t.Bytes, t.Declined = size, n*n, declined
		tables = append(tables, t)
	}
	return comparison(name, tables...)
}

// suite has a kernel with its whole, a sweep and a tie. Slow and fast name the
// variants that withProfiles expects.
func suite(kernelName, slow, fast string) *record.Run {
	kernel := comparison(kernelName, table("input=mixed", 12, timing{slow, 300}, timing{fast, 100}))
	kernel.About = "Add up " + kernelName
	kernel.Variants[0].Idea, kernel.Variants[1].Idea = "the idea of "+slow, "the idea of "+fast
	for _, build := range kernel.Tables[0].Series[0].Builds {
		build.Values[record.Bytes], build.Values[record.Allocs], build.Values[record.Unit(slow+"/op")] = 64, 0.9, 7
	}
	whole := comparison("Whole", table("input=mixed", 12, timing{slow, 2200}, timing{fast, 2000}))
	whole.Kernel = kernelName
	tie := comparison("Tie", table("", 12, timing{slow, 500}, timing{"left", 200}, timing{"right", 200}))
	run := newRun(kernel, whole, sweep("Turn", slow, fast), tie)
	run.Warnings = []record.Warning{{Kind: record.Skipped, Message: "Skipper was skipped: " + slow, Advice: "look into " + fast}}
	return run
}

// revisions has n ordinary benchmarks, of which the fourth got slower.
func revisions(n int) *record.Run {
	run := newRun()
	for i := range n {
		head := 100.0
		if i == 3 {
			head = 125
		}
		t := table("", 12, timing{"base", 100 + float64(i)}, timing{"head", head + float64(i)})
		t.Method, t.Checked, t.Inputs = record.Turns, false, 0
		run.Comparisons = append(run.Comparisons, comparison(fmt.Sprint("Parse", i), t))
	}
	run.Origins[0].Seconds = 30
	run.Origins[0].Settings = record.Settings{
		Kind: record.KindBase, BaseCommit: "0123456789abcdef", Commit: "feedfacefeedface", Flags: []string{"./...", "--base=main"},
		Sides: []record.Side{side(record.Base), side(record.Head)},
	}
	return run
}

// oddities merges two runs of the kinds of table that have little to say.
func oddities() *record.Run {
	alone := comparison("Alone", table("a", 12, timing{"", 50}), table("b", 12, timing{"", 0}))
	alone.Tables[0].Series[0].Builds[0].Values = map[record.Unit]float64{"hits/op": math.NaN(), "misses/op": math.Inf(1)}
	text := comparison("FromText", table("", 1, timing{"old", 10}, timing{"size-1024", 5}))
	text.Origin, text.Tables[0].Method, text.Tables[0].Control, text.Tables[0].Checked = 1, record.Unpaired, nil, false
	orphan := comparison("Orphan", table("", 2, timing{"a", 10}, timing{"b", 0}))
	orphan.Kernel = "NotRun"
	reference := comparison("Yardstick", table("", 12, timing{"only", 10}, timing{"memmove", 1}))
	run := newRun(alone, comparison("Lone", table("", 12, timing{"Lone", 70})), text, orphan, reference)
	run.Origins = append(run.Origins, record.Origin{Name: "old.txt", Machine: record.Machine{CPU: "Other CPU"}})
	return run
}

const plantedSource = `package demo

func slow(in []int) (total int) {
	buffer := make([]int, len(in))
	for _, n := range in {
		total += n % 7 // "<script>alert(1)</script>" | 'q'
	}
	return total + len(buffer)
}

func fast(in []int) int {
	return len(in)
}
`

// withProfiles profiles the first comparison: its baseline allocates on line 4
// of plantedSource, and spends most of its time on line 6.
func withProfiles(t *testing.T, run *record.Run, at record.Folders, samples int64) {
	t.Helper()
	source := t.TempDir()
	check(t, os.WriteFile(filepath.Join(source, "demo.go"), []byte(plantedSource), 0o644))
	c := &run.Comparisons[0]
	capture := func(i int, ns float64, cpu, allocs map[string]int64) profile.Capture {
		return profile.Capture{
			Impl: c.Variants[i].Name, Workload: c.Tables[0].Workload, NsPerOp: ns, Sources: map[string]string{source: "demo"},
			CPU:    rawProfile(t, source, "samples", "cpu", 1e6, cpu),
			Allocs: rawProfile(t, source, "alloc_objects", "alloc_space", 64, allocs),
		}
	}
	var err error
	c.Profiles, err = profile.Save(at.Profiles, c.Name, []profile.Capture{
		capture(0, 300, map[string]int64{"demo.slow 6": 7 * samples, "runtime.mallocgc 1 demo.slow 4": 3 * samples}, map[string]int64{"demo.slow 4": 1000}),
		capture(1, 100, map[string]int64{"demo.fast 12": 10 * samples}, nil),
	})
	check(t, err)
}

// rawProfile writes a profile of 1000 operations. A stack lists functions and
// lines, the innermost first.
func rawProfile(t *testing.T, source, count, amount string, each int64, stacks map[string]int64) profile.RawProfile {
	t.Helper()
	p := &pprof.Profile{SampleType: []*pprof.ValueType{{Type: count}, {Type: amount}}}
	for stack, n := range stacks {
		sample := &pprof.Sample{Value: []int64{n, n * each}}
		for frames := strings.NewReader(stack); frames.Len() > 0; {
			id := uint64(len(p.Function) + 1)
			line := pprof.Line{Function: &pprof.Function{ID: id, Filename: "/go/src/runtime/malloc.go"}}
			_, err := fmt.Fscan(frames, &line.Function.Name, &line.Line)
			check(t, err)
			if start, own := map[string]int64{"demo.slow": 3, "demo.fast": 11}[line.Function.Name]; own {
				line.Function.Filename, line.Function.StartLine = filepath.Join(source, "demo.go"), start
			}
			location := &pprof.Location{ID: id, Line: []pprof.Line{line}}
			p.Function, p.Location = append(p.Function, line.Function), append(p.Location, location)
			sample.Location = append(sample.Location, location)
		}
		p.Sample = append(p.Sample, sample)
	}
	var packed bytes.Buffer
	check(t, p.Write(&packed))
	file := filepath.Join(t.TempDir(), "raw")
	check(t, os.WriteFile(file, packed.Bytes(), 0o644))
	return profile.RawProfile{Path: file, Ops: 1000}
}

// write returns the files of the run's report, by their path in its results folder.
func write(t *testing.T, run *record.Run, at record.Folders) map[string]string {
	t.Helper()
	save(t, stats.Analyze(run), at)
	return readAll(t, at.Results)
}

func save(t *testing.T, s *stats.Summary, at record.Folders) {
	t.Helper()
	pages, flames, err := report.Files(s, at)
	check(t, err)
	for dir, files := range map[string]map[string][]byte{at.Results: pages, at.Profiles: flames} {
		for name, content := range files {
			check(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
			check(t, os.WriteFile(filepath.Join(dir, name), content, 0o644))
		}
	}
}

func readAll(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	check(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(filepath.Join(dir, name))
		files[name] = string(content)
		return err
	}))
	return files
}

// printed returns every table as the terminal shows it.
func printed(t *testing.T, s *stats.Summary, colour bool) string {
	t.Helper()
	var out strings.Builder
	check(t, terminal.Write(&out, view.New(s), terminal.Options{Colour: colour, Verbose: true}))
	return out.String()
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
