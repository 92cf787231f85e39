package toolchain

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/toolchain/gitrev"
	"example.com/hotpath/bench/internal/toolchain/mirror"
)

// A Side is one way to build and run the code.
type Side struct {
	Name  string // of its series, in a run with several sides
	Where string // how messages place it: "in the working tree", "at main"
	Note  string // for the reader of the report

	Dir   string   // absolute; its packages resolve from there
	Env   []string // for the go command and the test binaries
	Flags []string // for the go command

	Commit  string // empty outside a repository
	Subject string // of the commit
	Dirty   bool   // the code differs from the commit

	Packages []*Package // those that the patterns match and that have benchmarks

	tool     *Go
	patterns []string
	carried  bool // its sources are those that the command carries
	closed   bool
	folder   string // for its binaries

	goPath   string            // of its go command, if that is not the one on PATH
	goEnv    []string          // for the go command alone
	ownFlags []string          // build flags that are hotpath's, not the user's
	settings map[string]string // what `go env` says
	standIns map[string]string // the user's overlay
	overlay  overlay           // the whole, with what hotpath adds

	// Of a working tree.
	root   string // the top of its repository, or else of its workspace or module
	repo   *gitrev.Repository
	noRepo error // why repo is nil

	inventory *mirror.Inventory // of the working tree
	copy      *treeCopy         // nil if it is built where the user has it

	// Of an earlier state of the working tree.
	recipe   *recipe
	host     *Side             // where the benchmarks that it lacks are built
	moved    map[string]string // from the folder of a package of the working tree, to where it lay below the root
	shared   []string          // the files that it is built with though they are the working tree's
	lacks    map[string]string // by import path, why benchmarks of the working tree cannot be measured here
	warnings []record.Warning
}

// WorkingTree returns the side that is the code as it lies in the current
// folder. Without patterns it is the built-in suite.
func (g *Go) WorkingTree(ctx context.Context, patterns []string) (*Side, error) {
	dir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	s := &Side{Name: record.Head, Where: "in the working tree", Dir: dir, tool: g, patterns: patterns}
	if len(patterns) == 0 {
		var ok bool
		if s.Dir, ok = s.checkout(ctx); !ok {
			return g.Builtin(ctx, suitePackage)
		}
		s.patterns = []string{suitePackage}
	}
	s.Commit, s.Dirty = gitrev.Describe(ctx, s.Dir)
	if err := s.load(ctx); err != nil {
		return nil, err
	}
	return s, s.takeInventory(ctx)
}

// prepare makes the side ready to run the go command on its packages.
func (s *Side) prepare(ctx context.Context) error {
	s.folder = filepath.Join(s.tool.Scratch, fmt.Sprintf("side%06d", s.tool.names.Add(1)))
	if err := os.Mkdir(s.folder, 0o755); err != nil {
		return err
	}
	if s.carried { // the user's workspace, vendoring and go.mod do not apply to this module
		s.goEnv, s.ownFlags = append(s.goEnv, "GOWORK=off"), []string{"-mod=readonly", "-modfile="}
	}
	if err := s.readSettings(ctx); err != nil {
		return err
	}
	if err := errors.Join(checkRelease(s.version()), s.tool.checkExecutable()); err != nil {
		return err
	}
	// Without HOME there is no module cache, and the go command then takes every overlay to lie in it.
	if s.settings["GOMODCACHE"] == "" {
		s.settings["GOMODCACHE"] = filepath.Join(s.tool.Scratch, "modules")
		s.goEnv, s.ownFlags = append(s.goEnv, "GOMODCACHE="+s.settings["GOMODCACHE"]), append(s.ownFlags, "-modcacherw")
	}
	return s.addProbe(ctx)
}

// load finds the packages of a side on which every one must be sound.
func (s *Side) load(ctx context.Context) error {
	if err := s.prepare(ctx); err != nil {
		return err
	}
	broken, err := s.find(ctx)
	switch {
	case err != nil:
		return err
	case len(broken) > 0:
		return broken[slices.Min(slices.Collect(maps.Keys(broken)))]
	case len(s.Packages) == 0:
		return fmt.Errorf("no benchmarks in %s: they are functions named BenchmarkXxx in _test.go files", strings.Join(s.patterns, " "))
	}
	return nil
}

// Source returns the file that the side compiles in the place of the one at
// path: itself, unless the user's -overlay says otherwise.
func (s *Side) Source(path string) string {
	if standIn := s.standIns[path]; standIn != "" {
		return standIn
	}
	return path
}

// files returns what the side's binaries are built from, outside Go and the module cache.
func (s *Side) files() (paths []string) {
	for _, p := range s.Packages {
		paths = append(paths, p.files...)
	}
	return sortedSet(paths)
}

// Keep drops all the side's packages but one, given by its import path in the working tree.
func (s *Side) Keep(importPath string) {
	kept := slices.DeleteFunc(slices.Clone(s.Packages), func(p *Package) bool { return p.counterpart != importPath })
	switch {
	case s.copy != nil:
		s.Packages = kept
	case len(kept) > 0: // sides that are made of it from now on load no other
		s.Packages, s.patterns = kept, []string{kept[0].Dir}
	}
}

// Close frees the side's disk space before the run ends. It cannot be measured afterwards.
func (s *Side) Close() {
	_ = os.RemoveAll(s.folder)
	if s.copy != nil && !s.closed { // another side may get the folder next
		s.tool.remove(filepath.Dir(s.copy.To))
		s.closed = true
	}
	if s.host != nil {
		s.host.Close()
	}
}

// blame makes err a BuildError, which names the side unless that is the user's own.
func (s *Side) blame(err error) error {
	if s.Name != record.Head && s.Name != record.Default {
		err = fmt.Errorf("%s, %w", s.Where, err)
	}
	return &BuildError{Side: s, Err: err}
}

// A BuildError says that a side's code does not load or compile.
type BuildError struct {
	Side *Side
	Err  error
}

func (e *BuildError) Error() string { return e.Err.Error() }
func (e *BuildError) Unwrap() error { return e.Err }
