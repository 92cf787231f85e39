package toolchain

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"golang.org/x/mod/modfile"

	"example.com/hotpath"
	"example.com/hotpath/bench/internal/record"
)

const (
	modulePath   = "example.com/hotpath"
	libraryPath  = modulePath + "/bench"
	suitePackage = "./bench/suite"
)

// Builtin returns a side of the sources that the command carries, with the
// packages that the patterns match, if there are any patterns.
func (g *Go) Builtin(ctx context.Context, patterns ...string) (*Side, error) {
	root, err := os.MkdirTemp(g.Scratch, "hotpath")
	if err == nil {
		err = os.CopyFS(root, hotpath.Sources)
	}
	if err != nil {
		return nil, fmt.Errorf("unpacking the built-in sources: %w", err)
	}
	s := &Side{
		Name: record.Head, Where: "in the built-in suite", Dir: root, tool: g, patterns: patterns, carried: true,
	}
	if len(patterns) == 0 {
		s.goEnv = []string{"GOWORK=off", "GOFLAGS=-mod=readonly -buildvcs=false"} // it is for running tools, not benchmarks
		return s, nil
	}
	return s, s.load(ctx)
}

// Carried reports whether the side is of the sources that the command carries.
func (s *Side) Carried() bool { return s.carried }

// checkout returns the root of the hotpath checkout that the side is in, if any. The
// suite is then built from there, so that an edited variant is what gets measured.
func (s *Side) checkout(ctx context.Context) (root string, ok bool) {
	if s.readSettings(ctx) != nil {
		return "", false
	}
	goMod, err := os.ReadFile(s.settings["GOMOD"])
	return filepath.Dir(s.settings["GOMOD"]), err == nil && modfile.ModulePath(goMod) == modulePath
}
