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

// A Selection is a benchmark function that the flags select.
type Selection struct {
	toolchain.Benchmark
	Whole bool // with all that is below it
}

// Select returns what --run, --variants and --shard select, without compiling it.
func Select(sides []*toolchain.Side, c Config) (selected []Selection, err error) {
	targets, err := c.match(sides)
	for _, t := range c.shard(targets) {
		_, whole := t.selects(t.Function)
		selected = append(selected, Selection{t.Benchmark, whole})
	}
	return selected, err
}

// findTargets returns the selected benchmarks that the change can affect, compiled.
func (s *surveyor) findTargets(ctx context.Context) ([]*target, error) {
	targets, err := s.config.match(s.sides)
	if err == nil && s.config.Input != "" {
		targets, err = s.takerOfInput(ctx, targets)
	}
	if err != nil {
		return nil, err
	}
	targets = slices.DeleteFunc(s.config.shard(targets), func(t *target) bool { return s.notes.isUnaffected(t, t.Function) })
	return targets, s.compile(ctx, targets)
}

func (c *Config) shard(targets []*target) (own []*target) {
	for i, t := range targets {
		if len(c.Variants) > 0 {
			i = 0 // listed variants are one comparison, and stay together
		}
		if c.Shard.has(i) {
			own = append(own, t)
		}
	}
	return own
}

func (s *surveyor) compile(ctx context.Context, targets []*target) error {
	var packages []*toolchain.Package
	for _, t := range targets {
		// The last side first: a fault in the user's own code is the one to hear of.
		for _, p := range slices.Backward(t.Packages) {
			if p != nil && !slices.Contains(packages, p) {
				packages = append(packages, p)
			}
		}
	}
	phase := progress.Start(s.notes.stderr, "Compiling", int64(len(packages)))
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
func (c *Config) match(sides []*toolchain.Side) (matched []*target, err error) {
	var all []*target
	for _, b := range toolchain.Benchmarks(sides) {
		all = append(all, &target{Benchmark: b})
	}
	qualifyNamesakes(all)
	run, err := parsePattern(c.Run)
	if err = cmp.Or(err, c.validateVariants(len(sides))); err != nil {
		return nil, err
	}
	for _, t := range all {
		t.selects = run.filter(t)
		if len(c.Variants) > 0 {
			t.selects = listFilter(c.Variants)
		}
		if enter, _ := t.selects(t.Function); enter {
			matched = append(matched, t)
		}
	}
	switch {
	case len(matched) > 0:
		return matched, nil
	case len(c.Variants) > 0:
		return nil, fmt.Errorf("--variants: there is no benchmark %s, only %s", c.Variants[0], listNames(all))
	default:
		return nil, fmt.Errorf("--run %q matches no comparison: there are %s", c.Run, listNames(all))
	}
}

// takerOfInput returns the one target that reads the user's file.
func (s *surveyor) takerOfInput(ctx context.Context, targets []*target) ([]*target, error) {
	var takers []*target
	for _, t := range targets {
		pkg := t.Packages[len(s.sides)-1]
		if pkg == nil || !pkg.UsesLibrary {
			continue
		}
		a, err := askLibrary(ctx, s.launcher, site{pkg: pkg, function: t.Function})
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
		return nil, fmt.Errorf("--input is for one comparison: choose with --run which of %s is to read %s", listNames(takers), s.config.Input)
	}
}
