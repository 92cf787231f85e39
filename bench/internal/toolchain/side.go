package toolchain

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/toolchain/gitrev"
)

// A Side is one way to build and run the code.
type Side struct {
	Name  string // of its series, in a run with several sides
	Where string // how messages place it: "in the working tree", "at main"

	Dir     string   // from which its packages resolve
	Env     []string // for the go command and the test binaries
	Flags   []string // for the go command
	Commit  string   // empty outside a repository
	Subject string   // of the commit
	Note    string   // for the reader of the report
	Dirty   bool     // the code differs from the commit

	Packages []*Package // those that the patterns match and that have benchmarks

	tool     *Go
	patterns []string
	goEnv    []string          // for the go command alone
	settings map[string]string // what `go env` says
	probe    []string          // build flags
	lacks    map[string]string // by import path, why benchmarks of the working tree cannot be measured here
}

// WorkingTree returns the side that is the code as it lies in the current
// folder. Without patterns it is the built-in suite.
func (g *Go) WorkingTree(ctx context.Context, patterns []string) (*Side, error) {
	s := &Side{Name: record.Head, Where: "in the working tree", Dir: ".", tool: g}
	if len(patterns) == 0 {
		patterns = []string{suitePackage}
		var ok bool
		if s.Dir, ok = s.checkout(ctx); !ok {
			return g.Builtin(ctx, patterns...)
		}
	}
	s.Commit, s.Dirty = gitrev.Describe(ctx, s.Dir)
	s.patterns = patterns
	return s, s.load(ctx)
}

// BuildFlags returns the flags with which the go command builds the side.
func (s *Side) BuildFlags() []string {
	flags := s.probe
	if s.tool.Tags != "" { // an empty -tags would override the user's GOFLAGS
		flags = append(slices.Clip(flags), "-tags="+s.tool.Tags)
	}
	return slices.Concat(flags, s.Flags)
}

// Package returns the side's package of that import path, or nil.
func (s *Side) Package(importPath string) *Package {
	for _, p := range s.Packages {
		if p.ImportPath == importPath {
			return p
		}
	}
	return nil
}

// load finds the side's packages.
func (s *Side) load(ctx context.Context) (err error) {
	if err := s.readSettings(ctx); err != nil {
		return err
	}
	s.probe = s.probeFlags(ctx)
	s.Packages, err = s.find(ctx, s.patterns...)
	if err == nil && len(s.Packages) == 0 {
		return fmt.Errorf("no benchmarks in %s: they are functions named BenchmarkXxx in _test.go files", strings.Join(s.patterns, " "))
	}
	return err
}

// blame makes err a BuildError, which names the side unless that is the working tree.
func (s *Side) blame(err error) error {
	if s.Name != record.Head {
		err = fmt.Errorf("%s, %w", s.Where, err)
	}
	return &BuildError{Side: s, Err: err}
}

// A BuildError says that a side's code does not load, compile or link.
type BuildError struct {
	Side *Side
	Err  error
}

func (e *BuildError) Error() string { return e.Err.Error() }
func (e *BuildError) Unwrap() error { return e.Err }
