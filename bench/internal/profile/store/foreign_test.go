package store

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	runtimepprof "runtime/pprof"
	"slices"
	"strings"
	"testing"

	pprof "github.com/google/pprof/profile"

	"example.com/hotpath/bench/internal/profile/stack"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func stock(t *testing.T, name string, debug int) []byte {
	t.Helper()
	var data bytes.Buffer
	check(t, runtimepprof.Lookup(name).WriteTo(&data, debug))
	return data.Bytes()
}

func packed(t *testing.T, data []byte) []byte {
	t.Helper()
	var out bytes.Buffer
	zip, _ := gzip.NewWriterLevel(&out, gzip.BestSpeed)
	_, err := zip.Write(data)
	check(t, err)
	check(t, zip.Close())
	return out.Bytes()
}

func readBytes(t *testing.T, data []byte) (*Foreign, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "some.pprof")
	check(t, os.WriteFile(path, data, 0o600))
	return ReadForeign(path)
}

var oneStack = []stack.Stack{{Frames: []stack.Frame{{Function: "main.main"}}, Samples: 1, Cost: stack.Cost{NS: 1, Bytes: 1, Retained: 1}}}

func TestTheRuntimesHeapProfilesAreRead(t *testing.T) {
	const size = 32 << 20 // so large that it is sure to be sampled
	held := make([]byte, size)
	runtime.GC()
	for name, data := range map[string][]byte{"heap": stock(t, "heap", 0), "allocs": packed(t, stock(t, "allocs", 0))} {
		f, err := readBytes(t, data)
		check(t, err)
		found := slices.ContainsFunc(f.Stacks, func(s stack.Stack) bool {
			return f.Weight(s) >= size && strings.HasSuffix(s.Frames[len(s.Frames)-1].Function, t.Name())
		})
		if f.Kind != HeapProfile || f.InUse != (name == "heap") || !found {
			t.Errorf("%s is read as kind %s, in use %t; the buffer is found: %t", name, f.Kind, f.InUse, found)
		}
	}
	runtime.KeepAlive(held)
}

func TestAFileThatCannotBeExplainedSaysWhy(t *testing.T) {
	edited := func(edit func(*pprof.Profile)) []byte {
		p := CPU.Encode(oneStack, "")
		edit(p)
		var data bytes.Buffer
		check(t, p.Write(&data))
		return data.Bytes()
	}
	for want, data := range map[string][]byte{
		"the file is empty":   nil,
		"is not a profile":    []byte("404 page not found\n"),
		"without ?debug=1":    stock(t, "heap", 1),
		"the file is cut off": stock(t, "heap", 0)[:40],
		`of "goroutine"`:      stock(t, "goroutine", 0),
		"limit of 64 MiB":     packed(t, make([]byte, maxForeignBytes+1)),
		"has no samples":      edited(func(p *pprof.Profile) { p.Sample = nil }),
		"difference of two":   edited(func(p *pprof.Profile) { p.Scale(-1) }),
		"no function names":   edited(func(p *pprof.Profile) { p.Function, p.Location[0].Line = nil, nil }),
		"5 million frames": edited(func(p *pprof.Profile) {
			p.Location[0].Line, p.Sample[0].Location = slices.Repeat(p.Location[0].Line, 3000), slices.Repeat(p.Location, 3000)
		}),
	} {
		if _, err := readBytes(t, data); !strings.Contains(fmt.Sprint(err), want) || !strings.Contains(fmt.Sprint(err), "some.pprof: ") {
			t.Errorf("got %v, want the file's name and %q", err, want)
		}
	}
}

// This is what go tool pprof does for -diff_base.
func TestSavedProfilesMergeWithTheRuntimes(t *testing.T) {
	var cpu bytes.Buffer
	if err := runtimepprof.StartCPUProfile(&cpu); err != nil {
		t.Skip(err)
	}
	runtimepprof.StopCPUProfile()
	for _, test := range []struct {
		ours   Layout
		theirs []byte
	}{{CPU, cpu.Bytes()}, {Allocs, stock(t, "allocs", 0)}, {Retained, stock(t, "heap", 0)}} {
		theirs, err := pprof.ParseData(test.theirs)
		check(t, err)
		both := []*pprof.Profile{test.ours.Encode(oneStack, ""), theirs}
		check(t, pprof.CompatibilizeSampleTypes(both))
		_, err = pprof.Merge(both)
		check(t, err)
	}
}
