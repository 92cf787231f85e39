package run

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"example.com/hotpath/bench/internal/cli/progress"
	"example.com/hotpath/bench/internal/harness/wire"
	"example.com/hotpath/bench/internal/record/naming"
	"example.com/hotpath/bench/internal/toolchain"
)

// A target is a benchmark function to be measured.
type target struct {
	toolchain.Benchmark
	prefix  string // tells it from its namesakes in other packages
	selects filter // among what is below it
}

func (t *target) name() string { return t.prefix + naming.Short(t.Function) }

func (t *target) selectsWhole() bool {
	_, whole := t.selects(t.Function)
	return whole
}

// findTargets returns the benchmarks that the flags select, compiled.
func (r *runner) findTargets(ctx context.Context) ([]*target, error) {
	var all []*target
	for _, b := range toolchain.Benchmarks(r.sides) {
		all = append(all, &target{Benchmark: b})
	}
	qualifyNamesakes(all)
	matched, err := r.match(all)
	if err == nil && r.Input != "" {
		matched, err = r.takerOfInput(ctx, matched)
	}
	if err != nil {
		return nil, err
	}
	var selected []*target
	for i, t := range matched {
		// Listed variants are one comparison, and stay together.
		if len(r.Variants) > 0 && r.Shard.has(0) || len(r.Variants) == 0 && r.Shard.has(i) {
			selected = append(selected, t)
		}
	}
	return selected, r.compile(ctx, selected)
}

func (r *runner) compile(ctx context.Context, targets []*target) error {
	var packages []*toolchain.Package
	for _, t := range targets {
		// The last side first: a fault in the user's own code is the one to hear of.
		for _, p := range slices.Backward(t.Packages) {
			if p != nil && !slices.Contains(packages, p) {
				packages = append(packages, p)
			}
		}
	}
	phase := progress.Start(r.stderr, "Compiling", int64(len(packages)))
	defer phase.End()
	return inParallel(packages, func(p *toolchain.Package) error {
		phase.Step(p.ImportPath, 1)
		return p.Link(ctx, 0)
	})
}

// qualifyNamesakes prefixes benchmarks that share a name with as much of their
// packages' paths as tells them apart.
func qualifyNamesakes(targets []*target) {
	for depth := 1; ; depth++ {
		uses := map[string]int{}
		for _, t := range targets {
			uses[t.name()]++
		}
		changed := false
		for _, t := range targets {
			if elements := strings.Split(t.ImportPath, "/"); uses[t.name()] > 1 && depth <= len(elements) {
				t.prefix, changed = strings.Join(elements[len(elements)-depth:], ".")+".", true
			}
		}
		if !changed {
			return
		}
	}
}

// match applies --variants or --run.
func (r *runner) match(all []*target) (matched []*target, err error) {
	run, err := parsePattern(r.Run)
	if err = cmp.Or(err, r.validateVariants(len(r.sides))); err != nil {
		return nil, err
	}
	for _, t := range all {
		if t.selects = run.filter(t); len(r.Variants) > 0 {
			t.selects = listFilter(r.Variants)
		}
		if enter, _ := t.selects(t.Function); enter {
			matched = append(matched, t)
		}
	}
	switch {
	case len(matched) > 0:
		return matched, nil
	case len(r.Variants) > 0:
		return nil, fmt.Errorf("--variants: there is no benchmark %s, only %s", r.Variants[0], listNames(all))
	default:
		return nil, fmt.Errorf("--run %q matches no comparison: there are %s", r.Run, listNames(all))
	}
}

// takerOfInput returns the one target that reads the user's file.
func (r *runner) takerOfInput(ctx context.Context, targets []*target) ([]*target, error) {
	var takers []*target
	for _, t := range targets {
		pkg := t.Packages[len(r.sides)-1]
		if pkg == nil || !pkg.UsesLibrary {
			continue
		}
		a, err := r.ask(ctx, site{pkg: pkg, function: t.Function, procs: r.CPUs[0]})
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(a.descriptions, func(d *wire.Description) bool { return len(d.Tables) > 0 }) {
			takers = append(takers, t)
		}
	}
	switch len(takers) {
	case 0:
		return nil, fmt.Errorf("--input needs a comparison with a bench.File workload, such as MazeSolve, and not %s", listNames(targets))
	case 1:
		return takers, nil
	default:
		return nil, fmt.Errorf("--input is for one comparison: choose with --run which of %s is to read %s", listNames(takers), r.Input)
	}
}

func listNames[T interface{ name() string }](all []T) string {
	const most = 20
	var names []string
	for _, one := range all[:min(most, len(all))] {
		names = append(names, one.name())
	}
	if len(all) > most {
		names = append(names, fmt.Sprintf("and %d more", len(all)-most))
	}
	return strings.Join(names, ", ")
}
