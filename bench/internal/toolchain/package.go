package toolchain

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"example.com/hotpath/bench/internal/proc"
)

// A Package is a Go package with test files.
type Package struct {
	ImportPath  string
	Dir         string
	UsesLibrary bool              // its tests import the bench library
	Sources     map[string]string // the folder of each package in its test binary, to its import path

	tool     *Go
	from     string   // the folder from which its import path resolves
	probe    []string // build flags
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
	if out, err := p.tool.Run(ctx, p.from, args...); err != nil {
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

var benchmarkName = regexp.MustCompile(`(?m)^Benchmark[\p{L}\p{N}_]*$`)

// Benchmarks returns the names of the package's benchmark functions, in the
// order of the source, each with its "Benchmark" prefix.
func (p *Package) Benchmarks(ctx context.Context, timeout time.Duration) ([]string, error) {
	cmd, err := p.Command(ctx, 0, "-test.list=^Benchmark")
	if err != nil {
		return nil, err
	}
	cmd.Timeout = timeout
	out, err := cmd.Run(ctx)
	if err != nil {
		return nil, fmt.Errorf("the test binary of %s fails before any benchmark: %w%s", p.ImportPath, err, out.Excerpt())
	}
	return benchmarkName.FindAllString(out.Stdout, -1), nil
}
