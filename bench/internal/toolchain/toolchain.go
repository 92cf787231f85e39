// Package toolchain turns sides into binaries. A [Side] is one way to build and
// run the code; this package makes sides of the working tree, of revisions and
// of settings, finds their packages, and links each in as many layouts as are asked for.
package toolchain

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"

	"example.com/hotpath/bench/internal/toolchain/proc"
)

// ErrNoGo is the error of Open on a machine without the go command.
var ErrNoGo = errors.New("benchmarks are compiled on this machine, which needs Go 1.26 or later on PATH: see https://go.dev/dl")

// Go is the go command, with the settings that all sides of a run share.
type Go struct {
	Tags      string
	FuncAlign int    // zero for the linker's default
	Seed      uint64 // of the layouts; random unless set
	Scratch   string // an absolute folder for binaries and whatever else lasts until Close

	path string

	mu      sync.Mutex
	layouts int // one more than the highest build linked
}

// Open looks for the go command and makes the scratch folder. The caller must call Close.
func Open(context.Context) (*Go, error) {
	path, err := exec.LookPath("go")
	if err != nil {
		return nil, ErrNoGo
	}
	g := &Go{path: path, Seed: rand.Uint64()}
	if g.Scratch, err = os.MkdirTemp("", "hotpath"); err == nil {
		// Children run in other folders, so their paths must be absolute.
		g.Scratch, err = filepath.Abs(g.Scratch)
	}
	if err != nil {
		return nil, fmt.Errorf("making a temporary folder: %w", err)
	}
	return g, os.Mkdir(filepath.Join(g.Scratch, "tmp"), 0o755)
}

// Close removes all that was copied, compiled and linked.
func (g *Go) Close() { _ = os.RemoveAll(g.Scratch) }

// Go runs the go command in the side's folder and environment.
func (s *Side) Go(ctx context.Context, args ...string) (proc.Output, error) {
	// The go command runs `git status`, which would rewrite the user's index.
	env := slices.Concat(s.tool.tempEnv(), []string{"GIT_OPTIONAL_LOCKS=0"}, s.Env, s.goEnv)
	return proc.Command{Path: s.tool.path, Args: args, Dir: s.Dir, Env: env}.Run(ctx)
}

// readSettings asks the go command for all its variables.
func (s *Side) readSettings(ctx context.Context) error {
	out, err := s.Go(ctx, "env", "-json")
	if err != nil {
		return fmt.Errorf("go env: %w%s", err, out.Excerpt())
	}
	return json.Unmarshal([]byte(out.Stdout), &s.settings)
}

// tempEnv sends a child's temporary files to the scratch folder, so that a
// killed child leaves none behind.
func (g *Go) tempEnv() []string {
	tmp := filepath.Join(g.Scratch, "tmp")
	return []string{"GOTMPDIR=" + tmp, "TMPDIR=" + tmp, "TMP=" + tmp}
}
