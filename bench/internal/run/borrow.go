package run

import (
	"context"
	"slices"
)

// borrowLeaves looks for the sub-benchmarks that the last side has and an earlier
// one lacks, in that side's code built with the working tree's tests. Those that
// do not run there stay absent.
func (r *runner) borrowLeaves(ctx context.Context, f *finding) error {
	last := f.sides[len(f.sides)-1]
	for _, d := range f.sides {
		if d == nil || last == nil {
			continue
		}
		missing := slices.DeleteFunc(slices.Clone(last.leaves), func(l *leaf) bool { return d.leaf(l.name) != nil || d.lapseOf(l.name) != nil })
		if len(missing) == 0 {
			continue
		}
		pkg, err := d.pkg.WithNewTests(ctx, f.Function)
		if err != nil {
			return err
		}
		if pkg == nil {
			continue
		}
		grown := &discovery{site: site{pkg: pkg, function: f.Function, procs: f.procs}}
		err = r.discover(ctx, grown, func(name string) (enter, time bool) {
			return slices.ContainsFunc(missing, func(l *leaf) bool { return within(l.name, name) }),
				slices.ContainsFunc(missing, func(l *leaf) bool { return l.name == name })
		}, false)
		if err != nil {
			return err
		}
		for _, l := range grown.leaves {
			d.leaves = append(d.leaves, l)
			d.pkg.NoteNew(l.name)
		}
	}
	return nil
}
