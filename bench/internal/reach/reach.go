// Package reach finds the benchmarks that a change between two revisions cannot affect.
//
// It compares what the compiler made of the two, symbol by symbol, so moved
// lines are no change, while constants, layouts, inlined code and embedded files
// change every function that uses them. A benchmark from which no reference
// leads to a changed symbol is unaffected. The others are run briefly at
// head, in a binary that logs the functions entered and the files opened, and
// those that miss the change are then watched for longer, in case they meet it on
// a rare path. Head is enough: until a process meets a difference, both
// revisions do the same.
//
// Whatever fails, or is not finished in time, leaves a benchmark to be measured.
package reach

import (
	"context"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"
	"sync"
	"time"

	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/toolchain"
)

// Why a benchmark is unaffected.
const (
	whyUnreachable = "no changed code is reachable"
	whyNotRun      = "no changed code is run"
)

// A Benchmark is a benchmark function of a run with two sides, the base first.
type Benchmark struct {
	toolchain.Benchmark
	Watch bool // it may be run, with all below it, to see whether it meets the change
}

// A Result is what a change reaches.
type Result struct {
	Uncovered []record.Uncovered

	unaffected map[[2]string]string // by import path and name, why
}

// Unaffected says why the change cannot affect a benchmark or any below it, or else returns "".
func (r *Result) Unaffected(importPath, benchmark string) (why string) {
	for end := len(benchmark); why == "" && end > 0; end = strings.LastIndexByte(benchmark[:end], '/') {
		why = r.unaffected[[2]string{importPath, benchmark[:end]}]
	}
	return why
}

// An analysis is the state of one call of Analyze.
type analysis struct {
	Result
	diff     *Diff
	builds   map[*toolchain.Side]*build
	subjects []*subject
	clearing sync.Mutex // subjects are run side by side
}

// A subject is a benchmark function at head.
type subject struct {
	Benchmark
	binary *testBinary
	whole  *trace // of single operations of all below it, in order; nil if that is not known
	parts  []*part
}

// Analyze finds what the change in diff reaches. Benchmarks run for at most limit
// in all. The result is sound even with an error, which says why it is no better.
func Analyze(ctx context.Context, diff *Diff, benchmarks []Benchmark, limit time.Duration, o Options, progress io.Writer) (*Result, error) {
	a := &analysis{Result: Result{unaffected: map[[2]string]string{}}, diff: diff, builds: map[*toolchain.Side]*build{}}
	fmt.Fprintln(progress, "Comparing the code of the two sides")
	if err := a.compare(ctx, benchmarks); err != nil {
		return &a.Result, err
	}
	var open []*subject
	for _, s := range a.subjects {
		switch {
		case s.binary.exposureOf(s.Function) == unreachable && !a.filesMatter(s.binary):
			a.clear(s, s.Function, whyUnreachable)
		case s.Watch && (a.isClearable(s) || a.hasEdits(s.binary)):
			open = append(open, s)
		}
	}
	var err error
	if len(open) > 0 {
		fmt.Fprintln(progress, "Finding the benchmarks that run the change")
		err = a.observe(ctx, open, limit, o)
	}
	a.findUncovered()
	return &a.Result, err
}

// compare compares the two versions of each benchmark's binary.
func (a *analysis) compare(ctx context.Context, benchmarks []Benchmark) (err error) {
	benchmarks = slices.DeleteFunc(slices.Clone(benchmarks), func(b Benchmark) bool { return b.Packages[1] == nil })
	if len(benchmarks) == 0 {
		return nil
	}
	var packages []*toolchain.Package
	for _, b := range benchmarks {
		packages = append(packages, b.Packages...)
	}
	if err := a.list(ctx, packages); err != nil {
		return err
	}
	flags, err := benchmarks[0].Packages[1].Side.Go(ctx, "env", "GOFLAGS")
	if err != nil {
		return err
	}
	binaries := map[[2]*toolchain.Package]*testBinary{}
	var different []*testBinary
	packages = nil
	for _, b := range benchmarks {
		pair := [2]*toolchain.Package(b.Packages)
		if binaries[pair] == nil {
			t, err := newTestBinary(a.builds, pair[0], pair[1])
			switch binaries[pair] = t; {
			case err != nil:
				return err
			case t.before == nil:
			case !a.diff.hasDataBelow(".") && t.hasSameSource(strings.Contains(flags.Stdout, "-pgo")):
				t.incomparable = false
			default:
				different, packages = append(different, t), append(packages, pair[:]...)
			}
		}
		a.subjects = append(a.subjects, &subject{Benchmark: b, binary: binaries[pair]})
	}
	err = a.list(ctx, packages, "-export")
	for _, t := range different {
		if err == nil {
			err = t.compareCode()
		}
	}
	return err
}

// list adds packages, of which some may be nil, to the builds of their sides. The
// base has a second side for benchmarks that are new.
func (a *analysis) list(ctx context.Context, packages []*toolchain.Package, flags ...string) error {
	paths := map[*build][]string{}
	for _, p := range packages {
		if p == nil {
			continue
		}
		if a.builds[p.Side] == nil {
			a.builds[p.Side] = newBuild(p.Side)
		}
		if b := a.builds[p.Side]; !slices.Contains(paths[b], p.ImportPath) {
			paths[b] = append(paths[b], p.ImportPath)
		}
	}
	// One after another, so that what the sides share is compiled once.
	for b, paths := range paths {
		if err := b.list(ctx, slices.Concat(flags, paths)...); err != nil {
			return err
		}
	}
	return nil
}

func (a *analysis) clear(s *subject, name, why string) {
	a.clearing.Lock()
	defer a.clearing.Unlock()
	a.unaffected[[2]string{s.ImportPath, name}] = why
}

// filesMatter reports whether a binary might read a file that differs.
func (a *analysis) filesMatter(t *testBinary) bool {
	return a.diff.hasDataBelow(".") || t.readsSource && len(a.diff.files) > 0
}

// isClearable reports whether watching a benchmark function could show any of it to be unaffected.
func (a *analysis) isClearable(s *subject) bool {
	return s.binary.exposureOf(s.Function) < changed && (!s.binary.hidesReads || !a.filesMatter(s.binary))
}

// exposureOf returns how near to the change the processes of a trace came.
func (a *analysis) exposureOf(s *subject, t *trace) exposure {
	if t.started && len(a.diff.files) > 0 { // we cannot see what a program reads or builds
		return changed
	}
	e, root := s.binary.exposureOf(s.Function), s.binary.pkg.Side.Root()
	for f := range t.entered {
		e = max(e, s.binary.functions[f])
	}
	for _, file := range t.files {
		e = max(e, a.diff.exposureOf(root, file))
	}
	if folder, _ := fromRoot(root, s.binary.pkg.Dir); a.diff.hasDataBelow(path.Join(folder, "testdata")) {
		e = max(e, direct)
	}
	return e
}
