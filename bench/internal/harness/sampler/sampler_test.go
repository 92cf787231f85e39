package sampler

import (
	"io"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"runtime/pprof"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/pprof/profile"
)

type runtimeProfiles struct{}

func (runtimeProfiles) StartCPUProfile(w io.Writer) error { return pprof.StartCPUProfile(w) }
func (runtimeProfiles) StopCPUProfile()                   { pprof.StopCPUProfile() }
func (runtimeProfiles) WriteProfileTo(name string, w io.Writer, debug int) error {
	return pprof.Lookup(name).WriteTo(w, debug)
}

//go:noinline
func spin(n int) {
	var h uint32
	for i := range n {
		h = h*h + uint32(i)
	}
	spun.Store(h)
}

var spun atomic.Uint32

func ninety(unit int) { spin(90 * unit) }
func nine(unit int)   { spin(9 * unit) }
func one(unit int)    { spin(unit) }
func untimed()        { spin(50_000) }

var splits atomic.Uint32

// split takes another time in each call. Of one length, it could keep step with the timer.
func split() {
	const scatter = 0x9e3779b9 // Fibonacci hashing
	unit := 500 + int(splits.Add(1)*scatter>>22)
	ninety(unit)
	nine(unit)
	one(unit)
}

// record samples work with so many processors, and returns how its files begin.
func record(t *testing.T, kind Kind, procs int, work func(*Sampler)) (string, Usage) {
	t.Helper()
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(procs))
	stem := filepath.Join(t.TempDir(), "a profile")
	s := New(Request{Kind: kind, AllocRate: 1, Stem: stem}.String(), runtimeProfiles{})
	s.Begin()
	s.Resume()
	work(s)
	if err := s.End(7); err != nil {
		t.Fatal(err)
	}
	usage, err := ReadUsage(stem)
	if err != nil || usage.Ops != 7 {
		t.Fatalf("the usage is %+v: %v", usage, err)
	}
	return stem, usage
}

// count adds up the first value of the samples under a function of this file.
func count(t *testing.T, path, function string) (n float64) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	p, err := profile.ParseData(data)
	if err != nil {
		t.Fatal(err)
	}
	for _, sample := range p.Sample {
		if slices.ContainsFunc(sample.Location, func(l *profile.Location) bool {
			return slices.ContainsFunc(l.Line, func(l profile.Line) bool { return strings.HasSuffix(l.Function.Name, "sampler."+function) })
		}) {
			n += float64(sample.Value[0])
		}
	}
	return n
}

// forCPUTime repeats work until the process has run for a time, however slow or busy the machine.
func forCPUTime(length time.Duration, work func()) {
	for start := processCPU(); processCPU()-start < length; {
		work()
	}
}

func deep(frames int, work func()) {
	if frames == 0 {
		work()
		return
	}
	deep(frames-1, work)
}

func TestDenseProfileOfAKnownSplit(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux has the timers")
	}
	const length = 300 * time.Millisecond
	for name, test := range map[string]struct {
		procs int
		work  func(*Sampler)
	}{
		"plain": {1, func(*Sampler) { forCPUTime(length, split) }},
		// Deep stacks fill the runtime's buffer, whose reader then takes the thread.
		"changing threads": {1, func(*Sampler) { deep(60, func() { forCPUTime(2*length, split) }) }},
		"two threads": {2, func(*Sampler) {
			var workers sync.WaitGroup
			workers.Go(func() { forCPUTime(8*length, split) })
			workers.Go(func() { forCPUTime(8*length, split) })
			workers.Wait()
		}},
		"reset and paused": {1, func(s *Sampler) {
			forCPUTime(length/10, untimed)
			s.Begin()
			forCPUTime(3*length, func() { s.Resume(); split(); s.Pause(); untimed() })
		}},
	} {
		t.Run(name, func(t *testing.T) {
			stem, usage := record(t, Dense, test.procs, test.work)
			if usage.Period == 0 {
				t.Skip("this kernel refuses the timers")
			}
			// The runtime may start a thread that has no timer. Such a profile says so, and is not used.
			const mostUnsampled = 0.2
			for try := 0; try < 5 && usage.Unsampled > mostUnsampled; try++ {
				stem, usage = record(t, Dense, test.procs, test.work)
			}
			total := count(t, stem+".cpu", "split")
			if total < 2000 || usage.Unsampled > mostUnsampled {
				t.Fatalf("%.0f samples, and %.0f%% of the CPU time unsampled", total, 100*usage.Unsampled)
			}
			for function, want := range map[string]float64{"ninety": 0.9, "nine": 0.09, "one": 0.01, "untimed": 0} {
				const sigmas, callCost = 5, 0.005
				if got := count(t, stem+".cpu", function) / total; math.Abs(got-want) > sigmas*math.Sqrt(want*(1-want)/total)+callCost {
					t.Errorf("%s has %.1f%% of %.0f samples, want %.0f%%", function, 100*got, total, 100*want)
				}
			}
		})
	}
}

var kept []byte

func timedAllocation()   { kept = make([]byte, 100) }
func untimedAllocation() { kept = make([]byte, 100) }

func TestPausedAllocationsAreLeftOut(t *testing.T) {
	stem, _ := record(t, Allocs, 1, func(s *Sampler) {
		for range 50 {
			timedAllocation()
			s.Pause()
			untimedAllocation()
			s.Resume()
		}
	})
	for function, want := range map[string]float64{"timedAllocation": 50, "untimedAllocation": 0} {
		if got := count(t, stem+".allocs", function) - count(t, stem+".allocs.before", function); got != want {
			t.Errorf("%s made %.0f objects, want %.0f", function, got, want)
		}
	}
}

func receive() { <-time.After(20 * time.Millisecond) }

func TestWaitsAreRecorded(t *testing.T) {
	stem, usage := record(t, Waits, 1, func(*Sampler) { receive(); receive() })
	if waits := count(t, stem+".block", "receive") - count(t, stem+".block.before", "receive"); waits != 2 || usage.Idle == 0 {
		t.Errorf("%.0f waits, and an idle share of %.2f", waits, usage.Idle)
	}
}

func TestNoRequestMeansNoSampler(t *testing.T) {
	s := New("", runtimeProfiles{})
	s.Begin()
	s.Resume()
	s.Pause()
	if err := s.End(1); s != nil || err != nil {
		t.Errorf("got %v and %v", s, err)
	}
}
