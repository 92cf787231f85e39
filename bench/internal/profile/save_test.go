package profile

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestSaveKeepsOnlyTheOperation(t *testing.T) {
	m := newMachine(t)
	const rounds = "testing.(*B).runN:1 " + measurePackage + ".timeSlice:3 "
	v := m.load(m.capture("slow", 0, counts{
		harness + "demo.slow:6 +demo.add:11":                        40,
		harness + "demo.slow:6 +demo.add:11 runtime.asyncPreempt:1": 10,
		harness + "demo.restore:20":                                 7, // the user's own, so timed
		harness + "demo.Max[go.shape.[]uint8].func1:2":              6,
		harness:             5,
		"runtime.bgsweep:1": 4,
		"testing.(*B).runN:1 demo.BenchmarkOld:3": 3,

		rounds + measurePackage + ".(*loop[go.shape.int]).restore:8 demo.clone:30": 100,
		measurePackage + ".Allocations:1 " + harness + "demo.add:11":               100,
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

	equal(t, byCalls(v.cpu, samplesOf), map[string]float64{
		"demo.slow demo.add": 50, "demo.restore": 7, "demo.Max[...].func1": 6,
		"measure.(*loop[...]).callEach": 5, "runtime.bgsweep": 4, "demo.BenchmarkOld": 3,
	})
	equal(t, byCalls(v.allocs, samplesOf), map[string]float64{"demo.slow": 10})
	equal(t, v.Samples, 75)
	equal(t, v.Total, Cost{NS: 75e6 / 1000, Bytes: 0.64, Allocs: 0.01})
}

func TestSaveTakesAwaySetUp(t *testing.T) {
	m := newMachine(t)
	const benchmark = "testing.(*B).runN:1 demo.BenchmarkOld:"
	capture := m.capture("slow", 0,
		counts{benchmark + "5 demo.add:11": 100, benchmark + "2 demo.fill:1": 30, benchmark + "2 demo.fill:2": 4},
		counts{benchmark + "5 demo.slow:4": 1001, benchmark + "2 demo.fill:1": 500})
	// This sampling of the set-up stopped on other lines, and took longer.
	capture.CPU.Minus = m.cpu(counts{benchmark + "2 demo.fill:1": 10, benchmark + "2 demo.fill:3 sort.Ints:1": 45})
	capture.Allocs.Minus = m.allocs(counts{benchmark + "5 demo.slow:4": 1, benchmark + "2 demo.fill:1": 500})
	v := m.load(capture).Baseline

	equal(t, byCalls(v.cpu, samplesOf), map[string]float64{"demo.BenchmarkOld demo.add": 100})
	equal(t, v.Total, Cost{NS: 100e3, Bytes: 64, Allocs: 1})
}

func TestNoNoiseOfASampledSetUpIsLeft(t *testing.T) {
	m := newMachine(t)
	const helper = "testing.(*B).runN:1 demo.BenchmarkOld:2 demo.helper:"
	const collector = "runtime.gcBgMarkWorker:1 runtime.scanObject:"
	for _, filling := range []int64{800, 1200} {
		capture := m.capture("v", 0, counts{
			helper + "9 demo.add:11": 99, helper + "9 demo.add:10": 1,
			helper + "5 demo.fill:1": 1000, helper + "5 demo.fill:2": 3,
			collector + "1": 130,
		}, nil)
		capture.CPU.Minus = m.cpu(counts{helper + "5 demo.fill:1": filling, helper + "5 demo.fill:3": 2, collector + "1": 90, collector + "2": 10})
		equal(t, byCalls(m.load(capture).Baseline.cpu, samplesOf), map[string]float64{
			"demo.BenchmarkOld demo.helper demo.add": 100, "runtime.gcBgMarkWorker runtime.scanObject": 30,
		})
	}
}

func TestAnEarlierSnapshotIsSubtractedExactly(t *testing.T) {
	sampled := func(n float64) []stack {
		return []stack{{frames: []frame{{function: "demo.shared"}}, samples: n, cost: Cost{Bytes: 1000 * n, Allocs: 10 * n}}}
	}
	equal(t, sum(subtract(sampled(10_005), sampled(10_000), 100)).cost, Cost{Bytes: 5000, Allocs: 50})
}

func TestSampledAllocationsKeepTheirTrueCount(t *testing.T) {
	m := newMachine(t)
	p, err := readProfile(m.allocs(counts{"demo.slow:4": 25650}))
	check(t, err)
	p.Period = 16 << 10 // so about one in 256.5 objects of 64 bytes was recorded
	stacks, err := allocationStacks(p)
	check(t, err)
	equal(t, stacks[0].samples, 100)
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
		p, err := readProfile(filepath.Join(dir, c.Profiles[0].CPU))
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
		data, err := readGzip(file)
		check(t, err)
		if strings.Contains(string(data), t.Name()) { // a part of the machine's root
			t.Errorf("%s holds a path of the machine", file)
		}
	}
	stacks, err := cpuLayout.read(filepath.Join(dir, c.Profiles[0].CPU))
	check(t, err)
	var names []string
	for _, f := range stacks[0].frames {
		names = append(names, f.file)
	}
	equal(t, names, []string{"demo/demo.go", "unlisted/unlisted.go", "example.org/lib/lib.go", "runtime/runtime.go"})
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
		equal(t, l.portable(frame{function: test.function, file: test.file}).file, test.want)
	}
	equal(t, l.files["example.org/lib/sub/f.go"].diskPath, filepath.FromSlash("/mod/lib@v1.0.0/sub/f.go"))
}

func TestFileNamesAreSafeAndDistinct(t *testing.T) {
	safe := regexp.MustCompile(`^\w[\w-]{0,59}$`)
	long := strings.Repeat("x", 300)
	names := []string{"a", "A", "a/b", "a|b", "a_b", "", ".", "..", "-rf", "nul", "NUL", "미로", "구슬", "<script>", long, long + "y", fileStem("A")}
	for _, fileName := range []func(string) string{hashedName, fileStem} {
		seen := map[string]bool{}
		for _, name := range names {
			file := strings.ToLower(fileName(name))
			if seen[file] || !safe.MatchString(file) || file == "nul" {
				t.Errorf("%q is saved as %q", name, file)
			}
			seen[file] = true
		}
	}
}

func TestSaveRefusesBadCaptures(t *testing.T) {
	m := newMachine(t)
	good := m.slowAndFast()[0]
	noOps, swapped := good, good
	noOps.CPU.Ops, swapped.CPU = 0, good.Allocs
	for want, captures := range map[string][]Capture{
		"covers no operation":  {noOps},
		`no "samples" values`:  {swapped},
		"two profiles of slow": {good, good},
	} {
		_, err := Save(t.TempDir(), "Sum", captures)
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
		for _, name := range []string{"fast.cpu.pb.gz", "slow.allocs.pb.gz", sourcesFile} {
			dir, c := m.save(m.slowAndFast()...)
			path := filepath.Join(dir, hashedName("Sum"), name)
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
