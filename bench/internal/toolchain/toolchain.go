// Package toolchain drives the go command: it finds packages and links their
// test binaries in many layouts.
package toolchain

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"example.com/hotpath/bench/internal/toolchain/proc"
)

// ErrNoGo is the error of Find on a machine without the go command.
var ErrNoGo = errors.New("benchmarks are compiled on this machine, which needs Go 1.26 or later on PATH: see https://go.dev/dl")

// Go is the go command, with the settings of one run.
type Go struct {
	Tags        string
	FuncAlign   int      // zero for the linker's default
	LayoutSeeds []uint32 // one per build, none zero

	path    string
	scratch string
	env     []string
}

// Find looks for the go command. Binaries and temporary files will go into
// the scratch folder, which the caller removes.
func Find(scratch string) (*Go, error) {
	path, err := exec.LookPath("go")
	if err != nil {
		return nil, ErrNoGo
	}
	return &Go{path: path, scratch: scratch}, os.MkdirAll(filepath.Join(scratch, "tmp"), 0o755)
}

// With returns a go command that runs with more environment variables.
func (g *Go) With(env ...string) *Go {
	with := *g
	with.env = slices.Concat(g.env, env)
	return &with
}

// Run runs the go command in dir.
func (g *Go) Run(ctx context.Context, dir string, args ...string) (proc.Output, error) {
	// The go command runs `git status`, which would rewrite the user's index.
	env := slices.Concat(g.tempEnv(), []string{"GIT_OPTIONAL_LOCKS=0"}, g.env)
	return proc.Command{Path: g.path, Args: args, Dir: dir, Env: env}.Run(ctx)
}

// Env returns the values of the named `go env` variables as seen from dir.
func (g *Go) Env(ctx context.Context, dir string, names ...string) (map[string]string, error) {
	out, err := g.Run(ctx, dir, slices.Concat([]string{"env", "-json"}, names)...)
	if err != nil {
		return nil, fmt.Errorf("go env: %w%s", err, out.Excerpt())
	}
	var values map[string]string
	return values, json.Unmarshal([]byte(out.Stdout), &values)
}

// tempEnv sends a child's temporary files to the scratch folder, so that a
// killed child leaves none behind.
func (g *Go) tempEnv() []string {
	tmp := filepath.Join(g.scratch, "tmp")
	return []string{"GOTMPDIR=" + tmp, "TMPDIR=" + tmp, "TMP=" + tmp}
}

func (g *Go) tagFlags() []string {
	if g.Tags == "" {
		return nil // an empty -tags would override the user's GOFLAGS
	}
	return []string{"-tags=" + g.Tags}
}
