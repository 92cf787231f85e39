package launch

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"example.com/hotpath/bench/internal/run/job"
	"example.com/hotpath/bench/internal/stats"
	"example.com/hotpath/bench/internal/toolchain/probe"
)

const (
	shortestCPUProfile = 400 * time.Millisecond
	fullCPUProfile     = time.Second
	stopProfiler       = 200 * time.Millisecond
	// A recorded allocation is dear, so only about this many are.
	recordedAllocs = 20_000
	recordAlloc    = 3 * time.Microsecond

	// setUpOps is the count in a profile of set-up. At a count of 1, a b.N
	// benchmark would be called once less than in the profile proper.
	setUpOps = 2
)

// profiled returns the index of the table to profile. Between revisions that is
// the one with the surest slowdown, if any has one.
func (j *launchJob) profiled() int {
	chosen, worst := j.record.Headline(), 1+stats.Margin
	if !j.revisions {
		return chosen
	}
	for i := range j.record.Tables {
		t := &j.record.Tables[i]
		if len(t.Series[0].Builds) < 2 {
			break
		}
		if cost := stats.Speedup(t, &t.Series[1], &t.Series[0], 1-stats.Confidence); cost.Low > worst {
			chosen, worst = i, cost.Low
		}
	}
	return chosen
}

// variants returns a table's entries without the control.
func (t *table) variants() []*entry { return t.entries[:max(1, len(t.entries)-1)] }

func (t *table) profileCost(effort float64) (cost time.Duration) {
	for _, e := range t.variants() {
		for _, shot := range e.shots(effort) {
			cost += shot.cost(e.leaf)
		}
	}
	return cost
}

// A shot is one kind of profile of a leaf.
type shot struct {
	ops   int64
	flag  string   // names the file to write
	flags []string // others
	env   []string
	extra time.Duration
}

// shots returns how to take the CPU profile and the allocation profile. They
// are taken apart, since each would show the other's profiler.
func (e *entry) shots(effort float64) [2]shot {
	length := max(shortestCPUProfile, time.Duration(effort*float64(fullCPUProfile)))
	// A dense profile is scaled by the timer, which must then agree with the CPU.
	var env []string
	if _, known := e.leaf.sample.stolen(); known && !e.leaf.sample.pauses() {
		env = []string{probe.EnvDense}
	} else {
		length *= 2
	}
	cpu := shot{env: env, ops: int64(min(mostOps, max(1, float64(length)/e.leaf.wallPerOp()))), flag: "-test.cpuprofile=", extra: stopProfiler}

	perOp := e.leaf.sample.allocsPerOp()
	ops := max(1, min(float64(e.leaf.ops), recordedAllocs/max(perOp, 1e-9)))
	if cpu.subtracts() {
		ops = max(ops, 2*setUpOps)
	}
	rate := 1.0
	if ops*perOp > 5*recordedAllocs {
		rate = max(1, ops*e.leaf.sample.bytesPerOp()/recordedAllocs)
	}
	return [2]shot{cpu, {
		ops: int64(ops), flag: "-test.memprofile=", flags: []string{fmt.Sprintf("-test.memprofilerate=%.0f", rate)},
		extra: time.Duration(min(ops*perOp, 5*recordedAllocs)) * recordAlloc,
	}}
}

// subtracts reports whether set-up is profiled too. Beside a few slow
// operations that would double the cost, and one of them is run instead.
func (s shot) subtracts() bool { return s.ops >= 2*setUpOps }

func (s shot) cost(l *leaf) time.Duration {
	if !s.subtracts() {
		return l.costOf(1) + s.extra
	}
	return l.costOf(s.ops+1) + l.costOf(setUpOps+1) + 2*s.extra
}

func (s shot) take(ctx context.Context, l *leaf, path string) (job.RawProfile, error) {
	run := func(ops int64, path string) error {
		_, _, err := l.run(ctx, request{ops: ops, repeats: 1, env: s.env, flags: append([]string{s.flag + path}, s.flags...)})
		return err
	}
	if !s.subtracts() {
		return job.RawProfile{Path: path, Ops: 1}, run(1, path)
	}
	raw := job.RawProfile{Path: path, Minus: path + ".setup", Ops: s.ops - setUpOps}
	if err := run(setUpOps, raw.Minus); err != nil {
		return raw, err
	}
	return raw, run(s.ops, path)
}

func (j *launchJob) Profile(ctx context.Context, scratch string, effort float64) ([]job.Capture, error) {
	scratch, err := filepath.Abs(scratch) // test binaries run in their own folders
	if err != nil {
		return nil, err
	}
	var captures []job.Capture
	at := j.profiled()
	t := j.tables[at]
	for i, e := range t.variants() {
		folder, err := os.MkdirTemp(scratch, "profile")
		if err != nil {
			return nil, err
		}
		c := job.Capture{Impl: e.impl, Workload: t.workload, Sources: e.leaf.binary.pkg.Sources}
		shots := e.shots(effort)
		if c.CPU, err = shots[0].take(ctx, e.leaf, filepath.Join(folder, "cpu")); err != nil {
			return nil, err
		}
		if shots[0].env != nil {
			c.NsPerOp = j.record.Tables[at].Series[i].NsPerOp()
		}
		if c.Allocs, err = shots[1].take(ctx, e.leaf, filepath.Join(folder, "allocs")); err != nil {
			return nil, err
		}
		captures = append(captures, c)
	}
	j.record.About = j.aboutProfiles(t)
	return captures, nil
}

// aboutProfiles says what a reader would not expect of the profiles of a table.
func (j *launchJob) aboutProfiles(t *table) string {
	var notes []string
	if len(j.record.Variants) == 1 && len(j.tables) > 1 {
		notes = append(notes, fmt.Sprintf("Of %d sub-benchmarks only %s is profiled; --variants compares and profiles others.", len(j.tables), t.workload))
	}
	if slices.ContainsFunc(t.entries, func(e *entry) bool { return e.leaf.sample.pauses() }) {
		notes = append(notes, "The profiles include what the loop does while its timer is stopped.")
	}
	return strings.Join(notes, " ")
}
