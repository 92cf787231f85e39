package explain

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	pprof "github.com/google/pprof/profile"

	"example.com/hotpath/bench/internal/profile/store"
)

// Serve runs pprof's web interface on the profiles of v until ctx ends. If base
// is not nil, it shows how the two differ. It prints its URL to announce.
func (c *Comparison) Serve(ctx context.Context, address string, v, base *Variant, announce io.Writer) error {
	sourceDir, err := os.MkdirTemp("", "hotpath-source-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(sourceDir)
	p, err := c.interactive(v, base, sourceDir)
	if err != nil {
		return err
	}
	handlers, err := webInterface(p, sourceDir)
	if err != nil {
		return fmt.Errorf("starting pprof: %w", err)
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", listenAddress(address))
	if err != nil {
		return fmt.Errorf("cannot serve on %s: %w", address, err)
	}
	server := &http.Server{Handler: route(handlers, isLoopback(listener.Addr().String())), ReadHeaderTimeout: time.Minute}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	fmt.Fprintf(announce, "Serving pprof on http://%s/ (Ctrl-C stops it)\n", listener.Addr())
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// listenAddress puts an address that names no host on loopback, and one that
// names no port on any that is free.
func listenAddress(address string) string {
	if _, err := strconv.Atoi(address); err == nil {
		address = ":" + address
	} else if !strings.Contains(address, ":") {
		address += ":0"
	}
	if host, port, err := net.SplitHostPort(address); err == nil && host == "" {
		return net.JoinHostPort("127.0.0.1", port)
	}
	return address
}

func isLoopback(address string) bool {
	if host, _, err := net.SplitHostPort(address); err == nil {
		address = host
	}
	return strings.EqualFold(address, "localhost") || net.ParseIP(strings.Trim(address, "[]")).IsLoopback()
}

// route serves pprof's pages. On loopback it answers only to a loopback name, so
// that a web page cannot read the source by pointing its own name here.
func route(handlers map[string]http.Handler, local bool) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		handler, found := handlers[r.URL.Path]
		switch {
		case local && !isLoopback(r.Host):
			http.Error(w, "this server answers only to localhost", http.StatusForbidden)
		case r.URL.Path == "/favicon.ico":
			w.WriteHeader(http.StatusNoContent)
		case r.URL.Path == "/disasm":
			http.Error(w, "For the assembly, see the report or `hotpath profile --asm`: "+errNoBinary.Error(), http.StatusNotImplemented)
		case !found:
			http.NotFound(w, r)
		default:
			handler.ServeHTTP(w, r)
		}
	})
}

// interactive returns one profile of time, allocations and waits, so that pprof's
// Sample menu offers them all, and writes its source files into sourceDir.
func (c *Comparison) interactive(v, base *Variant, sourceDir string) (*pprof.Profile, error) {
	texts := sourceTexts{}
	p := texts.add(v, c.title())
	if base != nil {
		negative := texts.add(base, c.title())
		for _, location := range negative.Location {
			location.Address = 0 // it may be of another binary
		}
		negative.SetLabel("pprof::base", []string{"true"}) // as -diff_base does
		negative.Scale(-1)
		var err error
		if p, err = pprof.Merge([]*pprof.Profile{p, negative}); err != nil {
			return nil, err
		}
	}
	return p, texts.write(sourceDir)
}

// sourceTexts holds the saved lines of source files, by name and line number.
type sourceTexts map[string]map[int]string

// add takes in a variant's source, and returns its profile. A file whose text
// differs from the one held, as between revisions, is renamed in both.
func (t sourceTexts) add(v *Variant, title string) *pprof.Profile {
	stacks := v.stacks.All()
	for i := len(v.stacks.CPU); i < len(stacks); i++ {
		stacks[i].Samples = 0 // the column counts CPU samples
	}
	columns := slices.Concat(store.CPU, store.Allocs, store.Retained, store.Waits)
	p := columns.Encode(stacks, store.FileStem(v.Impl), title+": "+v.Impl+", one operation").Compact()

	renamed := map[string]string{}
	for _, e := range v.source.Excerpts {
		for n, text := range e.Lines {
			if held, ok := t[e.File][n]; ok && held != text {
				renamed[e.File] = path.Join(store.FileStem(v.Impl), e.File)
			}
		}
	}
	for _, f := range p.Function {
		f.Filename = cmp.Or(renamed[f.Filename], f.Filename)
	}
	for _, e := range v.source.Excerpts {
		name := cmp.Or(renamed[e.File], e.File)
		if t[name] == nil {
			t[name] = map[int]string{}
		}
		maps.Copy(t[name], e.Lines)
	}
	return p
}

// write makes the files, with blank lines where the text was not saved.
func (t sourceTexts) write(dir string) error {
	for name, lines := range t {
		if !filepath.IsLocal(name) || len(lines) == 0 {
			continue
		}
		var text strings.Builder
		for n := range slices.Max(slices.Collect(maps.Keys(lines))) {
			text.WriteString(lines[n+1] + "\n")
		}
		file := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o700), os.WriteFile(file, []byte(text.String()), 0o600)); err != nil {
			return err
		}
	}
	return nil
}
