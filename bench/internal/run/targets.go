package run

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"example.com/hotpath/bench/internal/cli/progress"
	"example.com/hotpath/bench/internal/record/naming"
	"example.com/hotpath/bench/internal/run/paired"
	"example.com/hotpath/bench/internal/toolchain"
)

// A target is a benchmark function to be measured.
type target struct {
	function  string
	pkg, base *toolchain.Package
	// prefix tells the comparison from its namesakes in other packages.
	prefix string
}

func (t target) name() string { return t.prefix + naming.Short(t.function) }

// findTargets returns the benchmarks that the flags select, compiled.
func (r *runner) findTargets(ctx context.Context) ([]target, error) {
	var all, removed []target
	for _, b := range toolchain.Benchmarks(r.sides) {
		t := target{function: b.Function, pkg: b.Packages[len(r.sides)-1]}
		if len(r.sides) > 1 {
			t.base = b.Packages[0]
		}
		if t.pkg == nil {
			removed = append(removed, t)
		} else {
			all = append(all, t)
		}
	}
	qualifyNamesakes(all)
	selected, err := r.choose(ctx, all)
	if err == nil && len(r.sides) > 1 {
		selected = r.pairWithBase(selected, removed)
	}
	if err != nil {
		return nil, err
	}
	return selected, r.compile(ctx, selected)
}

// packagesOf returns the packages that the targets need, those of the base last.
func packagesOf(targets []target) (packages []*toolchain.Package) {
	add := func(p *toolchain.Package) {
		if p != nil && !slices.Contains(packages, p) {
			packages = append(packages, p)
		}
	}
	for _, t := range targets {
		add(t.pkg)
	}
	for _, t := range targets {
		add(t.base)
	}
	return packages
}

func (r *runner) compile(ctx context.Context, targets []target) error {
	packages := packagesOf(targets)
	phase := progress.Start(r.stderr, "Compiling", int64(len(packages)))
	defer phase.End()
	for _, pkg := range packages {
		phase.Step(pkg.ImportPath, 1)
		if err := pkg.Link(ctx, 0); err != nil {
			return err
		}
	}
	return nil
}

// qualifyNamesakes prefixes benchmarks that share a name with as much of their
// packages' paths as tells them apart.
func qualifyNamesakes(targets []target) {
	for depth := 1; ; depth++ {
		uses := map[string]int{}
		for _, t := range targets {
			uses[t.name()]++
		}
		changed := false
		for i, t := range targets {
			if elements := strings.Split(t.pkg.ImportPath, "/"); uses[t.name()] > 1 && depth <= len(elements) {
				targets[i].prefix, changed = strings.Join(elements[len(elements)-depth:], ".")+".", true
			}
		}
		if !changed {
			return
		}
	}
}

// choose applies --variants, --run, --input and --shard.
func (r *runner) choose(ctx context.Context, all []target) ([]target, error) {
	matched, err := r.match(all)
	if err == nil && r.Input != "" {
		matched, err = r.takerOfInput(ctx, matched)
	}
	var selected []target
	for i, t := range matched {
		if r.Shard.has(i) {
			selected = append(selected, t)
		}
	}
	return selected, err
}

func (r *runner) match(all []target) ([]target, error) {
	if len(r.Variants) > 0 {
		first, _, _ := strings.Cut(naming.Short(strings.TrimSpace(r.Variants[0])), "/")
		matched := slices.DeleteFunc(slices.Clone(all), func(t target) bool { return naming.Short(t.function) != first })
		if len(matched) == 0 {
			return nil, fmt.Errorf("--variants: there is no benchmark %s, only %s", first, listNames(all))
		}
		return matched, nil
	}
	matched := slices.DeleteFunc(slices.Clone(all), func(t target) bool { return !r.runs(t) })
	if len(matched) == 0 {
		return nil, fmt.Errorf("--run %q matches no comparison: there are %s", r.Run, listNames(all))
	}
	return matched, nil
}

// runs reports whether --run matches the target's name, with or without its
// package. The prefix that go test shows is accepted too.
func (r *runner) runs(t target) bool {
	pattern := regexp.MustCompile(r.Run) // validate has compiled it
	return pattern.MatchString(t.name()) || pattern.MatchString(naming.Short(t.function)) ||
		strings.Contains(r.Run, "Benchmark") && pattern.MatchString(t.function)
}

// takerOfInput returns the one target that reads the user's file.
func (r *runner) takerOfInput(ctx context.Context, targets []target) ([]target, error) {
	var takers []target
	for _, t := range targets {
		if !t.pkg.UsesLibrary {
			continue
		}
		description, err := paired.Describe(ctx, r.pairedBenchmark(t))
		if err != nil {
			return nil, err
		}
		if description.HasWorkloads() {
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

func (r *runner) pairedBenchmark(t target) paired.Benchmark {
	return paired.Benchmark{Name: t.function, Package: t.pkg, Options: r.options, Scratch: r.Scratch}
}

func listNames(targets []target) string {
	const most = 20
	var names []string
	for _, t := range targets[:min(most, len(targets))] {
		names = append(names, t.name())
	}
	if len(targets) > most {
		names = append(names, fmt.Sprintf("and %d more", len(targets)-most))
	}
	return strings.Join(names, ", ")
}
