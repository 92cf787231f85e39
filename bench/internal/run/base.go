package run

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/toolchain"
	"example.com/hotpath/bench/internal/toolchain/gitrev"
)

// exportBase copies out the revision that --base names, if it names one.
func (r *runner) exportBase(ctx context.Context, dir string) (gitrev.Checkout, error) {
	if r.Base == "" {
		return gitrev.Checkout{}, nil
	}
	base, err := gitrev.Export(ctx, dir, r.Base, r.scratch)
	r.origin.Settings.BaseCommit = base.Commit
	return base, err
}

// pairWithBase gives each selected target its package at the base revision. It
// drops those that the base lacks, and warns of all that are on one side only.
func (r *runner) pairWithBase(ctx context.Context, base gitrev.Checkout, patterns []string, all, selected []target) ([]target, error) {
	var packages []*toolchain.Package
	for _, pattern := range patterns {
		found, err := r.tool.With(base.Env...).List(ctx, base.Dir, relative(pattern))
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if err != nil && !errors.Is(err, toolchain.ErrNoPackage) {
			return nil, fmt.Errorf("at %s, %w", r.Base, err)
		}
		packages = append(packages, found...)
	}
	former := benchmarksOf(packages)

	var pairs, added []target
	for _, t := range selected {
		// A package that the revision does not hold would be compared with itself.
		if i := slices.IndexFunc(former, t.sameAs); i >= 0 && former[i].pkg.Dir != t.pkg.Dir {
			t.base = former[i].pkg
			pairs = append(pairs, t)
		} else {
			added = append(added, t)
		}
	}
	r.warnOneSided(added, "in the working tree")
	if r.Shard.has(0) { // one shard is enough to tell of them
		removed := slices.DeleteFunc(former, func(t target) bool { return !r.runs(t) || slices.ContainsFunc(all, t.sameAs) })
		r.warnOneSided(removed, "at "+r.Base)
	}
	return pairs, nil
}

// relative rewrites an absolute pattern, which would lead out of the base's copy.
func relative(pattern string) string {
	here, err := os.Getwd()
	if err != nil {
		return pattern
	}
	rel, err := filepath.Rel(here, pattern)
	if err != nil { // it is not absolute
		return pattern
	}
	return "." + string(filepath.Separator) + rel
}

func (t target) sameAs(other target) bool {
	return t.function == other.function && t.pkg.ImportPath == other.pkg.ImportPath
}

func (r *runner) warnOneSided(targets []target, where string) {
	for _, t := range targets {
		r.warn(record.OneSided, fmt.Sprintf("%s is only %s, and so is not compared", t.name(), where),
			"if it was renamed, rename it in a commit of its own and use that as the base")
	}
}
