// Package toolchain turns sides into binaries. A [Side] is one way to build and
// run the code; this package makes sides of the working tree, of revisions and
// of settings, finds their packages, and links each in as many layouts as are asked for.
package toolchain

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/version"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"example.com/hotpath/bench/internal/record/redact"
	"example.com/hotpath/bench/internal/toolchain/proc"
)

// ErrNoGo is the error of Open on a machine without the go command.
var ErrNoGo = errors.New("benchmarks are compiled on this machine, which needs Go 1.26 or later on PATH: see https://go.dev/dl")

// Go is the go command, with what all sides of a run share.
type Go struct {
	Tags      string
	FuncAlign int    // zero for the linker's default
	Seed      uint64 // of the layouts; random unless set
	Scratch   string // an absolute folder for binaries and whatever else lasts until Close

	Mask redact.Masker // for all that the run saves

	opened time.Time
	path   string
	temp   string // the TMPDIR of children, so that a killed one leaves nothing behind

	names atomic.Int64 // numbers the binaries and the sides

	mu      sync.Mutex
	folders []string         // to remove at Close
	layouts int              // one more than the highest build linked
	stamps  map[string]stamp // of source files, as first seen
}

// Open looks for the go command and makes the scratch folder. The caller must call Close.
func Open(ctx context.Context) (*Go, error) {
	path, err := exec.LookPath("go")
	if err != nil {
		return nil, ErrNoGo
	}
	// GOTMPDIR may be set by `go env -w`. No other toolchain need be fetched to read it.
	out, err := proc.Command{Path: path, Args: []string{"env", "-json", "GOTMPDIR"}, Env: []string{"GOTOOLCHAIN=local"}}.Run(ctx)
	var settings struct{ GOTMPDIR string }
	if err == nil {
		err = json.Unmarshal([]byte(out.Stdout), &settings)
	}
	if err != nil {
		return nil, fmt.Errorf("go env: %w%s", err, out.Excerpt())
	}
	g := &Go{path: path, opened: time.Now(), Seed: rand.Uint64(), stamps: map[string]stamp{}}
	// As under `go test`, binaries run from GOTMPDIR: TMPDIR may forbid that.
	if g.Scratch, err = g.makeTemp(settings.GOTMPDIR); err == nil {
		g.temp, err = g.makeTemp("")
	}
	if err != nil {
		g.Close()
		return nil, fmt.Errorf("making a temporary folder (see TMPDIR and GOTMPDIR): %w", err)
	}
	return g, nil
}

var release = regexp.MustCompile(`go1\.\d+`)

// checkRelease refuses a Go in which the probe does not compile, or the user's package would get the blame.
func checkRelease(goVersion string) error {
	if r := release.FindString(goVersion); r != "" && version.Compare(r, "go1.26") < 0 {
		return fmt.Errorf("measuring needs Go 1.26 or later, and this is %s: install a newer one, or set GOTOOLCHAIN=go1.26.0", goVersion)
	}
	return nil
}

// checkExecutable fails if no program may run from the scratch folder.
func (g *Go) checkExecutable() error {
	file := g.binaryPath(g.Scratch)
	if err := os.WriteFile(file, nil, 0o755); err != nil {
		return err
	}
	if _, err := exec.LookPath(file); err != nil {
		return fmt.Errorf("programs cannot run from %s, as on a noexec mount: set GOTMPDIR to a folder where they can", filepath.Dir(g.Scratch))
	}
	return nil
}

// makeTemp makes a folder that lasts until Close. Its path is absolute, since children run elsewhere.
func (g *Go) makeTemp(parent string) (string, error) {
	folder, err := os.MkdirTemp(parent, "_hotpath") // so that ./... passes over it, should it lie in the module
	if err != nil {
		return "", err
	}
	g.own(folder)
	return filepath.Abs(folder)
}

// own has Close remove a folder.
func (g *Go) own(folder string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.folders = append(g.folders, folder)
}

// ownFolders returns the folders that Close will remove, with links resolved.
func (g *Go) ownFolders() (folders []string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, folder := range g.folders {
		folder, _ = filepath.Abs(folder)
		folder, _ = filepath.EvalSymlinks(folder)
		folders = append(folders, folder)
	}
	return folders
}

// remove removes one of those folders early. Its name may then be another run's.
func (g *Go) remove(folder string) {
	g.forget(folder)
	g.mu.Lock()
	defer g.mu.Unlock()
	g.folders = slices.DeleteFunc(g.folders, func(f string) bool { return f == folder })
	_ = os.RemoveAll(folder)
}

// Close removes all that was copied, compiled and linked.
func (g *Go) Close() {
	for _, folder := range g.folders {
		_ = os.RemoveAll(folder)
	}
	g.folders = nil
}

// tempEnv sends a child's temporary files to folders that Close removes.
func (g *Go) tempEnv() []string {
	return []string{"GOTMPDIR=" + g.Scratch, "TMPDIR=" + g.temp, "TMP=" + g.temp}
}

// within returns the way from a folder to a path, if the path lies in it.
func within(folder, path string) (rel string, ok bool) {
	rel, err := filepath.Rel(folder, path)
	return rel, err == nil && filepath.IsLocal(rel)
}
