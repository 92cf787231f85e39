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
)

const noTimeLeft = "there was no time left for it"

// A finding is what a target holds at one GOMAXPROCS: a discovery for each side,
// nil where it is absent.
type finding struct {
	*target
	procs int
	sides []*discovery
}

func (f *finding) libraryTables() (tables int) {
	for _, d := range f.sides {
		for i := 0; d != nil && i < len(d.descriptions); i++ {
			tables += len(d.descriptions[i].Tables)
		}
	}
	return tables
}

// survey turns the targets into comparisons. Nothing is timed until every
// comparison has shown that its variants agree.
func (r *runner) survey(ctx context.Context, targets []*target) ([]*comparison, error) {
	phase := progress.Start(r.stderr, fmt.Sprintf("Checking %s, and finding out how long they take", count(len(targets), "benchmark")), int64(2*len(targets)*len(r.CPUs)))
	defer phase.End()
	var findings []*finding
	for _, t := range targets {
		for _, procs := range r.CPUs {
			phase.Step(t.name(), 1)
			f, err := r.explore(ctx, t, procs)
			if err != nil {
				return nil, err
			}
			findings = append(findings, f)
		}
	}
	// The library's checks can take long and share nothing, so they run side by side:
	// the largest first, or it would end alone.
	bySize := slices.SortedStableFunc(slices.Values(findings), func(a, b *finding) int { return b.libraryTables() - a.libraryTables() })
	err := inParallel(bySize, func(f *finding) error {
		phase.Step(f.name(), 1)
		return r.checkLibrary(ctx, f)
	})
	if err != nil {
		return nil, err
	}
	return r.arrange(findings)
}

// explore finds the ordinary leaves of a target, and what comparisons it holds.
func (r *runner) explore(ctx context.Context, t *target, procs int) (*finding, error) {
	f := &finding{target: t, procs: procs, sides: make([]*discovery, len(r.sides))}
	// The first side decides what there is time for, and leaves the others as much.
	late := r.surveyEnds(len(r.sides))
	var dropped []string
	for side, pkg := range t.Packages {
		if pkg == nil {
			continue
		}
		d := &discovery{site: site{pkg: pkg, function: t.Function, procs: procs}}
		f.sides[side] = d
		wanted := func(name string) (enter, time bool) {
			if isLibraryName(name) {
				return true, false
			}
			enter, time = t.selects(name)
			if enter && name != "" && late != nil && late() && !d.knows(name) && !slices.Contains(dropped, name) {
				dropped = append(dropped, name)
			}
			return enter && !slices.Contains(dropped, name), time
		}
		if err := r.discover(ctx, d, wanted, pkg.UsesLibrary); err != nil {
			return nil, err
		}
		late = nil
		if len(d.leaves)+len(d.lapses)+len(d.descriptions)+len(dropped) == 0 && t.selectsWhole() {
			d.lapses = append(d.lapses, d.lapse(t.Function, record.CauseSkipped, "it gave no result"))
		}
	}
	for _, name := range dropped {
		r.leaveOut(r.unmeasured(t.name(), name, procs, record.CauseOverBudget, noTimeLeft))
	}
	return f, r.borrowLeaves(ctx, f)
}

// checkLibrary adds the variants of a finding's comparisons to its leaves.
func (r *runner) checkLibrary(ctx context.Context, f *finding) error {
	for _, d := range f.sides {
		if d == nil || len(d.descriptions) == 0 {
			continue
		}
		var all, ids []wire.TableID
		for _, described := range d.descriptions {
			for _, id := range described.Tables {
				if slices.Contains(all, id) {
					return fmt.Errorf("%s runs two comparisons on %s: give each its own b.Run", f.name(), id)
				}
				all = append(all, id)
				if enter, _ := f.selects(path.Join(d.function, id.String())); enter {
					ids = append(ids, id)
				}
			}
		}
		if len(all) == 0 {
			d.lapses = append(d.lapses, d.lapse(d.function, record.CauseSkipped, "its workloads need --full or --input"))
		}
		if err := r.check(ctx, d, ids); err != nil {
			return err
		}
		d.leaves = slices.DeleteFunc(d.leaves, func(l *leaf) bool { _, selected := f.selects(l.name); return !selected })
		if err := r.sizeUnserved(ctx, d); err != nil {
			return err
		}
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
		for i := 0; d != nil && i < len(d.leaves); i++ {
			if l := d.leaves[i]; within(l.name, name) {
				took += l.startup + l.last.Whole + l.last.Net()
			}
		}
		longest = max(longest, took)
	}
	return longest
}
