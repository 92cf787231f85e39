package toolchain

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"

	"example.com/hotpath/bench/internal/toolchain/proc"
)

// A Package is a Go package with benchmarks, as one side has it.
type Package struct {
	ImportPath  string
	Dir         string
	Benchmarks  []string          // its benchmark functions, with their prefix, in the order of the source
	UsesLibrary bool              // its tests import the bench library
	UsesCgo     bool              // its binary holds C code, which layouts do not move
	Sources     map[string]string // the folder of each package in its test binary, to its import path
	Side        *Side

	testFiles   map[string][]string // by name, the benchmarks that each declares
	files       []string            // what its binary is built from, outside Go and the module cache
	counterpart string              // the import path by which it is matched across sides: that of its folder in the working tree
	isMain      bool
	launched    atomic.Bool

	inspection

	copiedTests   []string // the test files that it has from the working tree
	withNewTests  *Package
	newTestsTried bool
	newCases      []string // the sub-benchmarks that are measured in withNewTests

	compiling sync.Mutex
	link      proc.Command // zero until it is compiled
	builds    sync.Map     // from a build's number to its *binary
}

// A binary is one layout of a package.
type binary struct {
	sync.Mutex
	path string // empty unless it is on disk
}

func (p *Package) binary(build int) *binary {
	b, _ := p.builds.LoadOrStore(build, new(binary))
	return b.(*binary)
}

// Link makes the test binary of a build, unless it is there already. Builds
// differ only in the order of their functions. The first call compiles, and
// later edits to the sources change no build. Calls may be concurrent.
func (p *Package) Link(ctx context.Context, build int) error {
	_, err := p.Binary(ctx, build)
	return err
}

// Binary returns the path of a build's test binary, which it links if need be.
// Only build 0 has a symbol table.
func (p *Package) Binary(ctx context.Context, build int) (string, error) {
	if err := p.compileOnce(ctx); err != nil {
		return "", err
	}
	b := p.binary(build)
	b.Lock()
	defer b.Unlock()
	if b.path != "" {
		return b.path, nil
	}
	path := p.Side.tool.binaryPath(p.Side.folder)
	if err := p.relink(ctx, build, path); err != nil {
		return "", err
	}
	b.path = path
	p.Side.tool.noteLayout(build)
	return path, nil
}

func (p *Package) compileOnce(ctx context.Context) error {
	p.compiling.Lock()
	defer p.compiling.Unlock()
	if p.link.Path != "" {
		return nil
	}
	path := p.Side.tool.binaryPath(p.Side.folder)
	link, err := p.compile(ctx, path)
	if err != nil {
		return err
	}
	p.link, p.binary(0).path = link, path
	p.Side.tool.noteLayout(0)
	return nil
}

// binaryPath returns a new path. All have one length, as it ends up on the
// stack of the process. Windows insists on the suffix.
func (g *Go) binaryPath(folder string) string {
	return filepath.Join(folder, fmt.Sprintf("%06d.test.exe", g.names.Add(1)))
}

// Discard deletes a build's binary, which is linked again if it is asked for
// again. Build 0 stays, for the profiles.
func (p *Package) Discard(build int) {
	if build == 0 {
		return
	}
	b := p.binary(build)
	b.Lock()
	defer b.Unlock()
	if b.path != "" {
		_ = os.Remove(b.path)
	}
	b.path = ""
}

// Command returns a command that runs a build's test binary as `go test` would,
// in the package's folder, with no tests selected. It links the binary if need be.
func (p *Package) Command(ctx context.Context, build int, args ...string) (proc.Command, error) {
	binary, err := p.Binary(ctx, build)
	if err != nil {
		return proc.Command{}, err
	}
	p.launched.Store(true)
	return p.CommandOf(binary, args...), nil
}

// CommandOf is like Command, for a test binary of the package that the caller has built.
func (p *Package) CommandOf(binary string, args ...string) proc.Command {
	s := p.Side
	// A benchmark that runs the go command gets the one that built it.
	path := "PATH=" + filepath.Join(s.settings["GOROOT"], "bin") + string(os.PathListSeparator) + os.Getenv("PATH")
	return proc.Command{
		Path: binary, Args: slices.Concat([]string{"-test.run=^$", "-test.paniconexit0"}, s.testFlags(), args),
		Dir: p.Dir, Env: slices.Concat(s.tool.tempEnv(), []string{path}, s.Env),
	}
}
