// Package probe makes a worker of any test binary, so that ordinary benchmarks
// take the engine's orders unchanged.
//
// It is a build overlay on package testing: no file of the user's or of Go's
// changes, it adds nothing to the timed code, and it sleeps unless
// worker.EnvProbe is set.
package probe

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"example.com/hotpath/bench/internal/harness"
)

//go:embed source/hotpath.go.txt
var source []byte

// The import paths of the harness's packages in a probed binary. Early releases of
// Go 1.26 do not see a standard package that only an overlay has, so each takes the
// place of one that nothing but Go's own tools imports.
const (
	WorkerPackage  = "internal/lazytemplate"
	SamplerPackage = "internal/trace/traceviewer"
)

var hosts = map[string]string{"worker": WorkerPackage, "sampler": SamplerPackage}

// An edit changes the opening of a function in package testing. It adds no line,
// so that stack traces still fit the stock source.
type edit struct{ file, pattern, replacement string }

var edits = []edit{
	// The probe declares these methods in their stead.
	{"benchmark.go", `func \(b \*B\) (StartTimer|StopTimer|ResetTimer|run1|launch|loopSlowPath)\(`, "func (b *B) stock$1("},
	// These count their callers' frames, so they cannot be wrapped.
	{"benchmark.go", `func \(b \*B\) Run\(.*\{`, "$0 hotpathRun(b)"},
	{"testing.go", `func MainStart\(.*\{`, "$0 hotpathMainStart(deps)"},
}

// Overlay writes the probe for the Go installation at goroot into an empty
// folder, and returns the file to pass to `go build -overlay`. Whether that
// release of Go accepts it, only compiling package testing can tell.
func Overlay(goroot, folder string) (string, error) {
	src := filepath.Join(goroot, "src")
	files, err := sources(os.DirFS(src))
	if err != nil {
		return "", err
	}
	replace := map[string]string{}
	for name, text := range files {
		var copied string
		if text != nil {
			copied = filepath.Join(folder, strings.ReplaceAll(name, "/", "-"))
			if err := os.WriteFile(copied, text, 0o644); err != nil {
				return "", err
			}
		}
		replace[filepath.Join(src, filepath.FromSlash(name))] = copied
	}
	text, err := json.Marshal(map[string]any{"Replace": replace})
	if err != nil {
		return "", err
	}
	overlay := filepath.Join(folder, "overlay.json")
	return overlay, os.WriteFile(overlay, text, 0o644)
}

// sources returns the new and changed files of the standard library, and nil for those to hide.
func sources(src fs.FS) (files map[string][]byte, err error) {
	files = map[string][]byte{"testing/hotpath.go": source}
	for _, e := range edits {
		name := "testing/" + e.file
		stock := files[name]
		if stock == nil {
			if stock, err = fs.ReadFile(src, name); err != nil {
				return nil, err
			}
		}
		files[name] = regexp.MustCompile(e.pattern).ReplaceAll(stock, []byte(e.replacement))
		if bytes.Equal(files[name], stock) {
			return nil, fmt.Errorf("%s of this Go has nothing like %s", name, e.pattern)
		}
	}
	for _, host := range hosts {
		displaced, _ := fs.Glob(src, host+"/*.go") // the pattern is sound
		for _, name := range displaced {
			files[name] = nil
		}
	}
	names, err := fs.Glob(harness.ProbeSource, "*/*.go")
	for _, name := range names {
		if err == nil && !strings.HasSuffix(name, "_test.go") {
			files[path.Join(hosts[path.Dir(name)], path.Base(name))], err = harness.ProbeSource.ReadFile(name)
		}
	}
	return files, err
}
