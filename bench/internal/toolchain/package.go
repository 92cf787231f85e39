package toolchain

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"example.com/hotpath/bench/internal/toolchain/proc"
)

// A Package is a Go package with benchmarks, as one side has it.
type Package struct {
	ImportPath  string
	Dir         string
	Benchmarks  []string          // its benchmark functions, with their prefix, in the order of the source
	UsesLibrary bool              // its tests import the bench library
	Sources     map[string]string // the folder of each package in its test binary, to its import path
	UsesCgo     bool              // its binary holds C code, which layouts do not move
	Side        *Side

	editable []string // the folders of its sources outside Go and the module cache
	stamps   map[string]stamp
	binaries sync.Map // from build to path
}

// Link makes the test binary of a build, unless it is there already. Builds
// differ only in the order of their functions. Different builds may be linked at
// the same time.
func (p *Package) Link(ctx context.Context, build int) error {
	if _, ok := p.binaries.Load(build); ok {
		return nil
	}
	tool := p.Side.tool
	folder, err := os.MkdirTemp(tool.Scratch, "build")
	if err != nil {
		return err
	}
	binary := filepath.Join(folder, "bench.test.exe") // Windows insists on the suffix
	// Profiles carry their own symbols, so DWARF would only slow the link.
	ldflags := fmt.Sprintf("-ldflags=-w -randlayout=%d", tool.layoutSeed(build))
	if tool.FuncAlign > 0 {
		ldflags += fmt.Sprintf(" -funcalign=%d", tool.FuncAlign)
	}
	args := slices.Concat([]string{"test", "-c", "-vet=off", "-o", binary, ldflags}, p.Side.BuildFlags(), []string{p.ImportPath})
	out, err := p.Side.Go(ctx, args...)
	// Only the first build is checked, so the others must be of the same code.
	if changed := changedFile(p.stamps, stampSources(p.editable)); changed != "" {
		return fmt.Errorf("%s changed during the run: leave the sources alone until the layouts are linked", changed)
	}
	if err != nil && strings.Contains(out.Stderr, "no space left") {
		return fmt.Errorf("%s cannot be built, as a disk is full: see TMPDIR and GOCACHE%s", p.ImportPath, out.Excerpt())
	}
	if err != nil {
		return p.Side.blame(fmt.Errorf("%s does not compile: %w%s", p.ImportPath, err, out.Excerpt()))
	}
	p.binaries.Store(build, binary)
	tool.noteLayout(build)
	return nil
}

// Binary returns the path of a build's test binary, which it links if need be.
func (p *Package) Binary(ctx context.Context, build int) (string, error) {
	if err := p.Link(ctx, build); err != nil {
		return "", err
	}
	path, _ := p.binaries.Load(build)
	return path.(string), nil
}

// Discard deletes a build's binary. It is linked again if it is asked for again.
func (p *Package) Discard(build int) {
	if path, ok := p.binaries.LoadAndDelete(build); ok {
		_ = os.Remove(path.(string))
	}
}

// Command returns a command that runs a build's test binary as `go test` would,
// in the package's folder, with no tests selected. It links the binary if need be.
func (p *Package) Command(ctx context.Context, build int, args ...string) (proc.Command, error) {
	binary, err := p.Binary(ctx, build)
	if err != nil {
		return proc.Command{}, err
	}
	args = slices.Concat([]string{"-test.run=^$", "-test.paniconexit0"}, args)
	return proc.Command{Path: binary, Args: args, Dir: p.Dir, Env: slices.Concat(p.Side.tool.tempEnv(), p.Side.Env)}, nil
}
