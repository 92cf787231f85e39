package toolchain

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unique"
)

// An inspection is what a package keeps so that profiles can be read against
// the code that was compiled, however that is edited afterwards.
type inspection struct {
	compiled    time.Time
	texts       map[string]unique.Handle[string] // by path; packages and sides share most
	diagnostics string                           // a folder
	diagnosed   []string                         // import paths
}

// keepSources is called just before the package is compiled.
func (p *Package) keepSources() {
	p.inspection = inspection{compiled: time.Now(), texts: map[string]unique.Handle[string]{}}
	for _, path := range p.files {
		if extension := filepath.Ext(path); extension != ".go" && extension != ".s" {
			continue
		}
		if text, err := os.ReadFile(p.Side.Source(path)); err == nil { // or the compiler will complain
			p.texts[path] = unique.Make(string(text))
		}
	}
}

// ErrIgnored is the error of ReadSource for a file that git ignores, of which a run must save nothing.
var ErrIgnored = errors.New("git ignores the file")

// ReadSource returns a source file as it was when the package was compiled. It
// fails for one that was not kept and has changed since, such as a grammar that
// a //line directive names.
func (p *Package) ReadSource(path string) ([]byte, error) {
	if p.Side.ignores(p.Side.Source(path)) {
		return nil, ErrIgnored
	}
	if text, kept := p.texts[path]; kept {
		return []byte(text.Value()), nil
	}
	if info, err := os.Stat(path); err == nil && info.ModTime().After(p.compiled) && info.ModTime().Before(time.Now()) {
		return nil, fmt.Errorf("%s has changed since it was compiled", path)
	}
	return os.ReadFile(p.Side.Source(path))
}

// Diagnose compiles some packages of the test binary again, and returns the
// folder in which the compiler has logged its decisions on them. It fails if the
// sources have changed, as the decisions would be on other code.
func (p *Package) Diagnose(ctx context.Context, importPaths []string) (dir string, err error) {
	side := p.Side
	if p.diagnostics == "" {
		if p.diagnostics, err = os.MkdirTemp(side.tool.Scratch, "diagnostics"); err != nil {
			return "", err
		}
	}
	// The last -gcflags that matches a package is the only one used, so ours must repeat the user's.
	var theirs string
	for _, value := range side.flagValues("gcflags") {
		theirs = value
		if _, flags, hasPattern := strings.Cut(value, "="); hasPattern && !strings.HasPrefix(value, "-") {
			theirs = flags
		}
	}
	// As a URL, the folder may have spaces in its name.
	destination := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(p.diagnostics), "/")}
	var flags, fresh []string
	for _, path := range importPaths {
		if !slices.Contains(p.diagnosed, path) && !slices.Contains(fresh, path) {
			fresh, flags = append(fresh, path), append(flags, fmt.Sprintf("-gcflags=%s=%s -json=0,%s", path, theirs, &destination))
		}
	}
	if len(fresh) == 0 {
		return p.diagnostics, nil
	}
	// This compiles what `go test` would, and links nothing.
	out, err := side.Go(ctx, slices.Concat([]string{"list", "-export", "-test"}, side.BuildFlags(), flags, []string{p.ImportPath})...)
	if err != nil {
		return "", fmt.Errorf("asking the compiler about %s: %w%s", p.ImportPath, err, out.Excerpt())
	}
	if err := side.tool.unchanged(p.files); err != nil {
		return "", err
	}
	p.diagnosed = append(p.diagnosed, fresh...)
	return p.diagnostics, nil
}
