package toolchain

import (
	"context"
	"errors"
	"os"
	"path/filepath"

	"example.com/hotpath/bench/internal/toolchain/gitrev"
)

// At returns the side of a revision of the working tree s.
func (s *Side) At(ctx context.Context, ref, name string) (*Side, error) {
	copied, err := gitrev.Export(ctx, s.Dir, ref, s.tool.Scratch)
	if err != nil {
		return nil, err
	}
	at := &Side{Name: name, Where: "at " + ref, Dir: copied.Dir, Commit: copied.Commit, Subject: copied.Subject, tool: s.tool, goEnv: copied.Env}
	if err := at.readSettings(ctx); err != nil {
		return nil, at.blame(err)
	}
	at.probe = at.probeFlags(ctx)
	for _, pattern := range s.patterns {
		found, err := at.find(ctx, relative(pattern))
		if err != nil && !errors.Is(err, errNoPackage) {
			return nil, at.blame(err)
		}
		for _, p := range found {
			// A package that the revision does not hold would be compared with itself.
			if own := s.Package(p.ImportPath); own == nil || own.Dir != p.Dir {
				at.Packages = append(at.Packages, p)
			}
		}
	}
	return at, nil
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

// Close frees the disk space of a side that At made, before the run ends.
func (s *Side) Close() {
	for _, p := range s.Packages {
		p.binaries.Range(func(build, _ any) bool { p.Discard(build.(int)); return true })
	}
}
