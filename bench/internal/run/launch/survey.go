// Package launch measures ordinary Go benchmarks, which cannot take turns
// within a process, by launching their test binaries in turn.
package launch

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/record/naming"
	"example.com/hotpath/bench/internal/run/job"
	"example.com/hotpath/bench/internal/toolchain"
	"example.com/hotpath/bench/internal/toolchain/proc"
)

// A Benchmark is a top-level benchmark function.
type Benchmark struct {
	Name    string // with its prefix
	Package *toolchain.Package
	Base    *toolchain.Package // the same package at another revision, or nil
	Key     string             // of the name element that tells variants apart; empty for impl
	Env     []string           // added to that of the options
}

// Survey runs the benchmark briefly, to learn its sub-benchmarks and their
// cost. The job is nil if there is nothing to measure, and a warning says why.
func Survey(ctx context.Context, b Benchmark, o job.Options) (job.Job, []record.Warning, error) {
	p := newPlan(naming.Short(b.Name), b.Package, o, b.Env)
	leaves, skips, err := p.binary.discover(ctx, b.Name)
	if err != nil {
		return nil, nil, err
	}
	if len(leaves)+len(skips) == 0 {
		skips = []skip{{b.Name, "it gave no result"}}
	}
	if b.Base != nil {
		p.leaveOut(skips...)
		return p.against(ctx, b, leaves, skips)
	}
	for _, l := range leaves {
		_, workload, impl := naming.Split(l.name, b.Key)
		p.add(workload, impl, l)
	}
	for _, s := range skips {
		_, workload, impl := naming.Split(s.name, b.Key)
		p.decline(workload, impl, s)
	}
	return p.finish(ctx)
}

// against pairs the leaves of the working tree with those of the base revision.
func (p *plan) against(ctx context.Context, b Benchmark, heads []*leaf, skips []skip) (job.Job, []record.Warning, error) {
	base := *p.binary
	base.pkg, base.where = b.Base, " at the base revision"
	bases, _, err := base.discover(ctx, b.Name)
	if p.excuseBase(err) {
		if errors.Is(err, proc.ErrTimeout) { // each further try might take as long
			return nil, p.warnings, nil
		}
		heads, bases, err = p.salvage(ctx, &base, heads)
	}
	if err != nil {
		return nil, nil, err
	}
	var added, removed []string
	for _, head := range heads {
		at := slices.IndexFunc(bases, func(l *leaf) bool { return l.name == head.name })
		if at < 0 {
			added = append(added, head.name)
			continue
		}
		_, workload, _ := strings.Cut(head.name, "/")
		p.add(workload, record.Base, bases[at])
		p.add(workload, record.Head, head)
		bases = slices.Delete(bases, at, at+1)
	}
	for _, l := range bases {
		if !slices.ContainsFunc(skips, func(s skip) bool { return within(l.name, s.name) }) {
			removed = append(removed, l.name)
		}
	}
	p.oneSided(added, "in the working tree")
	p.oneSided(removed, "at the base revision")
	p.revisions = true
	return p.finish(ctx)
}

// excuseBase turns a benchmark's failure at the base revision into a warning,
// and reports whether err was one. The change that mends it must pass the gate.
func (p *plan) excuseBase(err error) bool {
	if !job.IsFailure(err) {
		return false
	}
	cause, _, _ := strings.Cut(err.Error(), "\n")
	if !slices.ContainsFunc(p.warnings, func(w record.Warning) bool { return w.Message == cause }) {
		p.warn(record.OneSided, cause, "It can be compared once the base revision has a working version.")
	}
	return true
}

// salvage tries the working tree's leaves at the base one by one, so that one
// which fails there does not take its siblings past the gate. It returns the
// heads that do not fail at the base, and the leaves found there.
func (p *plan) salvage(ctx context.Context, base *binary, heads []*leaf) (kept, bases []*leaf, err error) {
	for _, head := range heads {
		found, _, err := base.discover(ctx, head.name)
		if p.excuseBase(err) {
			continue
		}
		if err != nil {
			return nil, nil, err
		}
		kept = append(kept, head)
		bases = append(bases, slices.DeleteFunc(found, func(l *leaf) bool { return l.name != head.name })...)
	}
	return kept, bases, nil
}

func (p *plan) oneSided(names []string, where string) {
	if len(names) > 0 {
		p.warn(record.OneSided, fmt.Sprintf("Only %s, and so not compared: %s.", where, strings.Join(names, ", ")),
			"If it was renamed, rename it in a commit of its own and use that as the base.")
	}
}

// within reports whether a benchmark is the other, or below it.
func within(name, parent string) bool { return name == parent || strings.HasPrefix(name, parent+"/") }

// SurveyList is Survey for benchmarks that the user names as the variants of
// one comparison, the baseline first. Sub-benchmarks that they share become its tables.
func SurveyList(ctx context.Context, pkg *toolchain.Package, names []string, o job.Options) (job.Job, []record.Warning, error) {
	names, err := fullNames(names)
	if err != nil {
		return nil, nil, err
	}
	comparison, impls := variantNames(names)
	p := newPlan(comparison, pkg, o, nil)
	for i, name := range names {
		leaves, skips, err := p.binary.discover(ctx, name)
		if err != nil {
			return nil, nil, err
		}
		if len(leaves)+len(skips) == 0 {
			return nil, nil, fmt.Errorf("--variants: %s has no benchmark %s", pkg.ImportPath, name)
		}
		workload := func(below string) string { return strings.TrimPrefix(strings.TrimPrefix(below, name), "/") }
		for _, l := range leaves {
			p.add(workload(l.name), impls[i], l)
		}
		for _, s := range skips {
			p.decline(workload(s.name), impls[i], s)
		}
	}
	if len(p.warnings) == 0 && !slices.ContainsFunc(p.tables, func(t *table) bool { return len(t.entries) > 1 }) {
		return nil, nil, fmt.Errorf("--variants: %s have no sub-benchmark in common: list the sub-benchmarks themselves", strings.Join(names, ", "))
	}
	return p.finish(ctx)
}

// fullNames spells names as package testing does.
func fullNames(typed []string) ([]string, error) {
	var names []string
	for _, name := range typed {
		name = "Benchmark" + strings.ReplaceAll(strings.TrimPrefix(strings.TrimSpace(name), "Benchmark"), " ", "_")
		if slices.Contains(names, name) {
			return nil, fmt.Errorf("--variants lists %s twice", name)
		}
		names = append(names, name)
	}
	if len(names) < 2 {
		return nil, fmt.Errorf("--variants needs two benchmarks or more, the baseline first, not %d", len(names))
	}
	return names, nil
}

// variantNames names a comparison for what the benchmarks' names share, and
// its variants for what sets them apart, with no slash in either.
func variantNames(names []string) (comparison string, impls []string) {
	var paths [][]string
	for _, name := range names {
		paths = append(paths, strings.Split(naming.Short(name), "/"))
	}
	var shared []string
	for !slices.ContainsFunc(paths, func(p []string) bool { return len(p) < len(shared)+2 || p[len(shared)] != paths[0][len(shared)] }) {
		shared = append(shared, paths[0][len(shared)])
	}
	for _, path := range paths {
		impls = append(impls, strings.Join(path[len(shared):], "."))
	}
	if len(shared) == 0 {
		return impls[0], impls
	}
	return strings.Join(shared, "."), impls
}
