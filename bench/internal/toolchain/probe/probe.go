// Package probe makes a test binary print what package testing measures but
// rounds off or keeps to itself: whole counts of nanoseconds, bytes and
// allocations, and the time that other programs took from the timer.
//
// It is a build overlay, so no file of the user's or of Go's changes, and it
// adds nothing to the timed code. It stays silent unless Env is set.
package probe

import (
	"bytes"
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Env is the environment that wakes the probe.
const Env = "HOTPATH_PROBE=1"

// EnvDense makes -test.cpuprofile ask for ten times the samples. The kernel may
// deliver fewer, so the profile's weights cannot be believed.
const EnvDense = "HOTPATH_PROBE_DENSE=1"

// The units that the probe adds to a result line under -test.benchmem.
const (
	UnitNS        = "hotpath-ns"        // of all operations, whatever ns/op was reported
	UnitBytes     = "hotpath-bytes"     // allocated by all operations
	UnitAllocs    = "hotpath-allocs"    // made by all operations
	UnitProcessed = "hotpath-processed" // the argument of SetBytes
	UnitHeapGoal  = "hotpath-heap-goal" // the size at which the next collection was due
	UnitPauses    = "hotpath-pauses"    // how often the timer stopped
	// UnitStolen is the part of UnitNS in which the machine ran something else.
	// It is present only if one thread did the work and never slept, so that all
	// its time off the CPU was against its will.
	UnitStolen = "hotpath-stolen-ns"
)

//go:embed source
var source embed.FS

// wrapped are the methods that source/hotpath.go.txt declares in their stead.
var wrapped = []string{"(b *B) StartTimer", "(b *B) StopTimer", "(b *B) ResetTimer", "(r BenchmarkResult) MemString"}

// Overlay writes the probe for the Go installation at goroot into an empty
// folder, and returns the file to pass to `go build -overlay`. Whether that
// release of Go accepts it, only compiling package testing can tell.
func Overlay(goroot, folder string) (string, error) {
	testing := filepath.Join(goroot, "src", "testing")
	files, err := sources(testing)
	if err != nil {
		return "", err
	}
	replace := map[string]string{}
	for name, text := range files {
		path := filepath.Join(folder, name)
		if err := os.WriteFile(path, text, 0o644); err != nil {
			return "", err
		}
		replace[filepath.Join(testing, name)] = path
	}
	text, err := json.Marshal(map[string]any{"Replace": replace})
	if err != nil {
		return "", err
	}
	overlay := filepath.Join(folder, "overlay.json")
	return overlay, os.WriteFile(overlay, text, 0o644)
}

// sources returns the new and changed files of package testing, by name.
func sources(testing string) (map[string][]byte, error) {
	stock, err := os.ReadFile(filepath.Join(testing, "benchmark.go"))
	if err != nil {
		return nil, err
	}
	for _, method := range wrapped {
		receiver, name, _ := strings.Cut(method, ") ")
		stock = bytes.Replace(stock, fmt.Appendf(nil, "func %s(", method), fmt.Appendf(nil, "func %s) stock%s(", receiver, name), 1)
	}
	files := map[string][]byte{"benchmark.go": stock}
	entries, err := fs.ReadDir(source, "source")
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		if files[strings.TrimSuffix(entry.Name(), ".txt")], err = source.ReadFile("source/" + entry.Name()); err != nil {
			return nil, err
		}
	}
	return files, nil
}
