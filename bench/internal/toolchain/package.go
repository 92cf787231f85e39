package toolchain

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/hotpath/bench/internal/toolchain/proc"
)

// A Package is a Go package with benchmarks.
type Package struct {
	ImportPath  string
	Dir         string
	Benchmarks  []string          // its benchmark functions, with their prefix, in the order of the source
	UsesLibrary bool              // its tests import the bench library
	Sources     map[string]string // the folder of each package in its test binary, to its import path

	tool     *Go
	from     string   // the folder from which its import path resolves
	probe    []string // build flags
	editable []string // the folders of its sources outside Go and the module cache
	stamps   map[string]stamp
	binaries []string // by build; empty until linked
}

// Link makes the test binary of a build, unless it is there already. Builds
// differ only in the order of their functions. Different builds may be linked at
// the same time.
func (p *Package) Link(ctx context.Context, build int) error {
	if p.binaries[build] != "" {
		return nil
	}
	folder, err := os.MkdirTemp(p.tool.scratch, "build")
	if err != nil {
		return err
	}
	binary := filepath.Join(folder, "bench.test.exe") // Windows insists on the suffix
	// Profiles carry their own symbols, so DWARF would only slow the link.
	ldflags := fmt.Sprintf("-ldflags=-w -randlayout=%d", p.tool.LayoutSeeds[build])
	if p.tool.FuncAlign > 0 {
		ldflags += fmt.Sprintf(" -funcalign=%d", p.tool.FuncAlign)
	}
	args := slices.Concat([]string{"test", "-c", "-vet=off", "-o", binary, ldflags}, p.probe, p.tool.tagFlags(), []string{p.ImportPath})
	out, err := p.tool.Run(ctx, p.from, args...)
	// Only the first build is checked, so the others must be of the same code.
	if changed := changedFile(p.stamps, stampSources(p.editable)); changed != "" {
		return fmt.Errorf("%s changed during the run: leave the sources alone until the layouts are linked", changed)
	}
	if err != nil && strings.Contains(out.Stderr, "no space left") {
		return fmt.Errorf("%s cannot be built, as a disk is full: see TMPDIR and GOCACHE%s", p.ImportPath, out.Excerpt())
	}
	if err != nil {
		return fmt.Errorf("%s does not compile: %w%s", p.ImportPath, err, out.Excerpt())
	}
	p.binaries[build] = binary
	return nil
}

// Command returns a command that runs a build's test binary as `go test` would,
// in the package's folder, with no tests selected. It links the binary if need be.
func (p *Package) Command(ctx context.Context, build int, args ...string) (proc.Command, error) {
	if err := p.Link(ctx, build); err != nil {
		return proc.Command{}, err
	}
	args = slices.Concat([]string{"-test.run=^$", "-test.paniconexit0"}, args)
	return proc.Command{Path: p.binaries[build], Args: args, Dir: p.Dir, Env: p.tool.tempEnv()}, nil
}
