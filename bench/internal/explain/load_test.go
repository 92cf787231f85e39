package explain

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/hotpath/bench/internal/profile"
	"example.com/hotpath/bench/internal/profile/stack"
	"example.com/hotpath/bench/internal/profile/store"
)

func TestSaveKeepsOnlyTheOperation(t *testing.T) {
	m := newMachine(t)
	const rounds = "testing.(*B).runN:1 " + stack.MeasurePackage + ".timeSlice:3 "
	v := m.load(m.capture("slow", 0, counts{
		harness + "demo.slow:6 +demo.add:11":                        40,
		harness + "demo.slow:6 +demo.add:11 runtime.asyncPreempt:1": 10,
		harness + "demo.restore:20":                                 7, // the user's own, so timed
		harness + "demo.Max[go.shape.[]uint8].func1:2":              6,
		harness:             5,
		"runtime.bgsweep:1": 4,
		"testing.(*B).runN:1 demo.BenchmarkOld:3": 3,

		rounds + stack.MeasurePackage + ".(*loop[go.shape.int]).restore:8 demo.clone:30": 100,
		stack.MeasurePackage + ".Allocations:1 " + harness + "demo.add:11":               100,
		rounds + "time.Now:1":                          100,
		"testing.(*B).runN:1 runtime.GC:1":             100,
		"runtime/pprof.profileWriter:1 runtime.read:1": 100,
	}, counts{
		harness + "demo.slow:4":    10,
		harness:                    100,
		rounds + "os.WriteFile:1":  100,
		"runtime.gcBgMarkWorker:1": 100,
		rounds + "runtime/pprof.writeHeap:1 sort.Slice:1":    100,
		"runtime.main:1 testing.(*M).Run:1 regexp.Compile:1": 100,
	})).Baseline

	equal(t, byCalls(v.stacks.CPU, samplesOf), map[string]float64{
		"demo.slow demo.add": 50, "demo.restore": 7, "demo.Max[...].func1": 6,
		"measure.(*loop[...]).callEach": 5, "runtime.bgsweep": 4, "demo.BenchmarkOld": 3,
	})
	equal(t, byCalls(v.stacks.Allocs, samplesOf), map[string]float64{"demo.slow": 10})
	equal(t, v.Samples, 75)
	equal(t, v.Total, stack.Cost{NS: 75e6 / 1000, Bytes: 0.64, Allocs: 0.01})
}

func TestSaveTakesAwaySetUp(t *testing.T) {
	m := newMachine(t)
	const benchmark = "testing.(*B).runN:1 demo.BenchmarkOld:"
	capture := m.capture("slow", 0,
		counts{benchmark + "5 demo.add:11": 100},
		counts{benchmark + "5 demo.slow:4": 1001, benchmark + "2 demo.fill:1": 500})
	capture.Allocs.Minus = m.allocs(counts{benchmark + "5 demo.slow:4": 1, benchmark + "2 demo.fill:1": 500})
	v := m.load(capture).Baseline

	equal(t, byCalls(v.stacks.CPU, samplesOf), map[string]float64{"demo.BenchmarkOld demo.add": 100})
	equal(t, v.Total, stack.Cost{NS: 100e3, Bytes: 64, Allocs: 1})
}

func TestEveryUnitOfASavedProfileAddsUp(t *testing.T) {
	m := newMachine(t)
	spread := counts{}
	for line := range 300 {
		spread[fmt.Sprint(harness, "demo.add:", line+1)] = 1
	}
	for _, test := range []struct {
		ns    float64
		shown string
	}{{3, "cpu_ps"}, {3e6, "cpu"}} {
		dir, c := m.save(m.capture("v", test.ns, spread, nil))
		p, err := store.ReadProfile(filepath.Join(dir, c.Profiles[0].CPU))
		check(t, err)
		totals := map[string]float64{}
		for _, sample := range p.Sample {
			for i, value := range sample.Value {
				totals[p.SampleType[i].Type] += float64(value)
			}
		}
		equal(t, totals, map[string]float64{"samples": 300, "cpu": test.ns, "cpu_ps": 1000 * test.ns})
		equal(t, p.DefaultSampleType, test.shown)
	}
}

func TestSavedFilesHoldNoPathOfTheMachine(t *testing.T) {
	m := newMachine(t)
	dir, c := m.save(m.capture("v", 1, counts{harness + "demo.add:11 unlisted.F:1 example.org/lib.G:1 runtime.memmove:1": 1}, nil))
	files, err := filepath.Glob(filepath.Join(dir, "*", "*"))
	check(t, err)
	equal(t, len(files), 3)
	for _, file := range files {
		data, err := store.ReadGzip(file)
		check(t, err)
		if strings.Contains(string(data), t.Name()) { // a part of the machine's root
			t.Errorf("%s holds a path of the machine", file)
		}
	}
	stacks, err := store.CPU.Read(filepath.Join(dir, c.Profiles[0].CPU))
	check(t, err)
	var names []string
	for _, f := range stacks[0].Frames {
		names = append(names, f.File)
	}
	equal(t, names, []string{"demo/demo.go", "unlisted/unlisted.go", "example.org/lib/lib.go", "runtime/runtime.go"})
}

func TestSaveRefusesBadCaptures(t *testing.T) {
	m := newMachine(t)
	good := m.slowAndFast()[0]
	noOps, swapped := good, good
	noOps.CPU.Ops, swapped.CPU = 0, good.Allocs
	for want, captures := range map[string][]profile.Capture{
		"covers no operation":  {noOps},
		`no "samples" values`:  {swapped},
		"two profiles of slow": {good, good},
	} {
		_, err := profile.Save(t.TempDir(), "Sum", captures)
		contains(t, fmt.Sprint(err), want)
	}
}

func TestLoadNamesTheFileAndTheCause(t *testing.T) {
	m := newMachine(t)
	for cause, harm := range map[string]func(string) error{
		"missing": os.Remove,
		"cut off": func(path string) error { return os.Truncate(path, 30) },
		"damaged": func(path string) error { return os.WriteFile(path, []byte("this is no profile"), 0o644) },
	} {
		for _, name := range []string{"fast.cpu.pb.gz", "slow.allocs.pb.gz", store.SourcesFile} {
			dir, c := m.save(m.slowAndFast()...)
			path := filepath.Join(dir, store.HashedName("Sum"), name)
			check(t, harm(path))
			_, err := Load(dir, c)
			contains(t, fmt.Sprint(err), path+": the file is "+cause)
			equal(t, errors.Is(err, ErrNoProfiles), false)
		}
	}
}

func TestLoadWithoutProfiles(t *testing.T) {
	m := newMachine(t)
	dir, c := m.save(m.slowAndFast()...)
	_, err := Load(dir+"-gone", c)
	equal(t, errors.Is(err, ErrNoProfiles), true)
	c.Profiles = nil
	_, err = Load(dir, c)
	equal(t, errors.Is(err, ErrNoProfiles), true)
}

func TestOneVariantOnSeveralWorkloads(t *testing.T) {
	m := newMachine(t)
	captures := m.slowAndFast()
	captures[1].Impl, captures[1].Workload = "slow", "size=2"
	dir, saved := m.save(captures...)
	c, err := Load(dir, saved)
	check(t, err)
	equal(t, []int{len(c.Variants), len(c.Others)}, []int{1, 1})
	equal(t, places(c.Others[0].Variant("slow").HotLines(5)), []string{"demo.go:11"})
}
