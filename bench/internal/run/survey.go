package run

import (
	"context"
	"fmt"
	"path"
	"slices"
	"time"

	"example.com/hotpath/bench/internal/cli/progress"
	"example.com/hotpath/bench/internal/harness/wire"
	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/toolchain"
)

// A surveyor finds out what there is to measure.
type surveyor struct {
	config   *Config
	sides    []*toolchain.Side
	launcher *launcher
	notes    *notes
}

// A finding is what a target holds at one GOMAXPROCS: a discovery for each side,
// which has no package where the target is absent.
type finding struct {
	*target
	procs int
	sides []*discovery
}

// survey returns the comparisons that the flags select. Nothing is timed until every
// comparison on the library has shown that its variants agree.
func (s *surveyor) survey(ctx context.Context) ([]*comparison, error) {
	targets, err := s.findTargets(ctx)
	if err != nil || len(targets) == 0 {
		return nil, err
	}
	s.launcher.clock.start(s.config.Budget, time.Since(s.config.Started))
	title := fmt.Sprintf("Checking %s, and estimating the time needed", count(len(targets), "benchmark function"))
	phase := progress.Start(s.notes.stderr, title, int64(2*len(targets)*len(s.config.procs())))
	defer phase.End()
	var findings []*finding
	for _, t := range targets {
		for _, procs := range s.config.procs() {
			phase.Step(t.name(), 1)
			f := &finding{target: t, procs: procs}
			if err := s.explore(ctx, f); err != nil {
				return nil, err
			}
			findings = append(findings, f)
		}
	}
	// The library's checks can take long and share nothing, so they run side by side:
	// the largest first, or it would end alone.
	size := func(f *finding) int { return len(f.sides[len(f.sides)-1].libraryTables()) }
	err = inParallel(slices.SortedStableFunc(slices.Values(findings), func(a, b *finding) int { return size(b) - size(a) }), func(f *finding) error {
		phase.Step(f.name(), 1)
		return s.checkLibrary(ctx, f)
	})
	if err != nil {
		return nil, err
	}
	return arrange(findings, s.notes)
}

// explore finds a target's ordinary benchmarks, and what comparisons it holds.
func (s *surveyor) explore(ctx context.Context, f *finding) error {
	// The first side decides what there is time for, and leaves the others as much.
	late := s.launcher.clock.surveyEnds(len(s.sides))
	var dropped []string
	for _, pkg := range f.Packages {
		d := &discovery{site: site{pkg: pkg, function: f.Function, procs: f.procs}}
		f.sides = append(f.sides, d)
		if pkg == nil {
			continue
		}
		omitted := false
		_, err := d.discover(ctx, s.launcher, func(name string) (enter, time bool) {
			if isLibraryName(name) {
				return true, false
			}
			if enter, time = f.selects(name); !enter {
				return false, false
			}
			unaffected := s.notes.isUnaffected(f.target, name)
			if !unaffected && late() && !d.knows(name) && !slices.Contains(dropped, name) {
				dropped = append(dropped, name)
			}
			enter = !unaffected && !slices.Contains(dropped, name)
			omitted = omitted || !enter
			return enter, time
		})
		if err != nil {
			return err
		}
		late = func() bool { return false }
		if _, whole := f.selects(f.Function); whole && !omitted && len(d.benchmarks)+len(d.failures)+len(d.descriptions) == 0 {
			d.failures = append(d.failures, d.failure(f.Function, record.CauseSkipped, "it gave no result"))
		}
	}
	for _, name := range dropped {
		s.notes.leaveOut(f.name(), site{procs: f.procs}.failure(name, record.CauseOverBudget, noTimeLeft))
	}
	for _, d := range f.sides {
		if err := s.tryNewTests(ctx, d, f.sides[len(f.sides)-1]); err != nil {
			return err
		}
	}
	return nil
}

// tryNewTests looks for the sub-benchmarks that the last side has and an earlier one
// lacks, in that side's code built with the working tree's tests. Those that do not
// run there stay absent.
func (s *surveyor) tryNewTests(ctx context.Context, d, last *discovery) error {
	missing := slices.DeleteFunc(slices.Clone(last.benchmarks), func(b *benchmark) bool { return d.benchmark(b.name) != nil || d.failureOf(b.name) != nil })
	if d.pkg == nil || len(missing) == 0 {
		return nil
	}
	pkg, err := d.pkg.WithNewTests(ctx, d.function)
	if pkg == nil || err != nil {
		return err
	}
	grown := &discovery{site: site{pkg: pkg, function: d.function, procs: d.procs}}
	_, err = grown.discover(ctx, s.launcher, func(name string) (enter, time bool) {
		return slices.ContainsFunc(missing, func(b *benchmark) bool { return within(b.name, name) }),
			slices.ContainsFunc(missing, func(b *benchmark) bool { return b.name == name })
	})
	for _, b := range grown.benchmarks {
		d.benchmarks = append(d.benchmarks, b)
		d.pkg.NoteNew(b.name)
	}
	return err
}

func (d *discovery) libraryTables() (ids []wire.TableID) {
	for _, described := range d.descriptions {
		ids = append(ids, described.Tables...)
	}
	return ids
}

// checkLibrary adds the variants of a finding's comparisons to its benchmarks.
func (s *surveyor) checkLibrary(ctx context.Context, f *finding) error {
	for _, d := range f.sides {
		all := d.libraryTables()
		if len(all) == 0 && len(d.descriptions) > 0 {
			d.failures = append(d.failures, d.failure(d.function, record.CauseSkipped, "its workloads need --full or --input"))
		}
		var ids []wire.TableID
		for i, id := range all {
			if slices.Contains(all[:i], id) {
				return fmt.Errorf("%s runs two comparisons on %s: give each its own b.Run", f.name(), id)
			}
			name := path.Join(d.function, id.String())
			if enter, _ := f.selects(name); enter && !s.notes.isUnaffected(f.target, name) {
				ids = append(ids, id)
			}
		}
		if err := d.check(ctx, s.launcher, ids); err != nil {
			return err
		}
		d.benchmarks = slices.DeleteFunc(d.benchmarks, func(b *benchmark) bool { _, selected := f.selects(b.name); return !selected })
	}
	return nil
}

// glaring is how many times slower a side must be for that to be no accident.
const glaring = 10

// tookElsewhere returns the longest that a benchmark, with all below it, took to
// survey on any side. It is zero if it ran on none.
func (f *finding) tookElsewhere(name string) (longest time.Duration) {
	for _, d := range f.sides {
		var took time.Duration
		for _, b := range d.benchmarks {
			if within(b.name, name) {
				took += b.setUp + 2*b.batch.Whole.Net()
			}
		}
		longest = max(longest, took)
	}
	return longest
}
