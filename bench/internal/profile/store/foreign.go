package store

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"time"

	pprof "github.com/google/pprof/profile"

	"example.com/hotpath/bench/internal/profile/stack"
)

// The limits of a foreign profile. Half a minute of a busy server takes a few hundredths of either.
const (
	maxForeignBytes  = 64 << 20 // packed or unpacked
	maxForeignFrames = 5_000_000
)

// A Kind is what a foreign profile records.
type Kind string

// The kinds that can be read.
const (
	CPUProfile  Kind = "CPU"
	HeapProfile Kind = "heap"
)

// A Foreign is a profile that hotpath did not take, such as one from production.
// Its costs are totals, and not those of one operation.
type Foreign struct {
	Kind Kind
	// InUse says that a heap profile is chiefly of the memory in use, as from
	// /debug/pprof/heap, and not of all that was allocated.
	InUse    bool
	Duration time.Duration // zero if it is not known
	// Stacks name their files as the profile does. Each has one of Cost's NS, Bytes and Retained.
	Stacks []stack.Stack
}

// Weight returns the cost by which pprof would rank a stack: nanoseconds or bytes.
func (f *Foreign) Weight(s stack.Stack) float64 {
	switch {
	case f.Kind == CPUProfile:
		return s.Cost.NS
	case f.InUse:
		return s.Cost.Retained
	}
	return s.Cost.Bytes
}

// Set returns the stacks by their cost. They share their frames with f's.
func (f *Foreign) Set() (set stack.Set) {
	for _, s := range f.Stacks {
		switch {
		case f.Kind == CPUProfile:
			set.CPU = append(set.CPU, s)
		case s.Cost.Retained > 0:
			set.Retained = append(set.Retained, s)
		default:
			set.Allocs = append(set.Allocs, s)
		}
	}
	return set
}

// ReadForeign reads a Go CPU or heap profile. Its errors name the file and the cause.
func ReadForeign(path string) (*Foreign, error) {
	f, err := readForeign(path)
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return f, nil
}

func readForeign(path string) (*Foreign, error) {
	data, err := readUnpacked(path)
	if err != nil {
		return nil, err
	}
	if len(data) == 0 {
		return nil, errors.New("the file is empty: a CPU profile is written only when the program calls pprof.StopCPUProfile")
	}
	p, err := pprof.ParseUncompressed(data)
	if err != nil || len(p.SampleType) == 0 || p.CheckValid() != nil {
		return nil, errors.New("it is not a profile in pprof's binary format, as written by runtime/pprof, go test -cpuprofile, or /debug/pprof without ?debug=1")
	}
	if countFrames(p) > maxForeignFrames {
		return nil, fmt.Errorf("its stacks are past the limit of %d million frames: take a shorter profile", maxForeignFrames/1_000_000)
	}
	for _, function := range p.Function {
		function.Name = stack.WithoutTypeArguments(function.Name)
	}
	f, err := decodeForeign(p)
	switch {
	case err != nil:
		return nil, err
	case len(f.Stacks) == 0:
		return nil, fmt.Errorf("the %s profile has no samples: take it while the program is at work, or for longer", f.Kind)
	case len(p.Function) == 0:
		return nil, errors.New("the profile has addresses but no function names; add them with: go tool pprof -proto -output NEW BINARY PROFILE")
	}
	return f, nil
}

func readUnpacked(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := readWithinLimit(file)
	// A profile is gzipped as a rule, and may have been gzipped again for a download.
	for range 2 {
		if zip, notPacked := gzip.NewReader(bytes.NewReader(data)); err == nil && notPacked == nil {
			data, err = readWithinLimit(zip)
		}
	}
	return data, err
}

func readWithinLimit(r io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxForeignBytes+1))
	_, unreadable := errors.AsType[*fs.PathError](err)
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return nil, errors.New("the file is cut off")
	case err != nil && !unreadable:
		return nil, fmt.Errorf("the file is damaged: %w", err)
	case len(data) > maxForeignBytes:
		return nil, fmt.Errorf("it is past the limit of %d MiB, unpacked, for a profile", maxForeignBytes>>20)
	}
	return data, err
}

func countFrames(p *pprof.Profile) (n int) {
	for _, sample := range p.Sample {
		for _, location := range sample.Location {
			n += max(1, len(location.Line))
		}
	}
	return n
}

func decodeForeign(p *pprof.Profile) (f *Foreign, err error) {
	var types []string
	for _, t := range p.SampleType {
		types = append(types, t.Type)
	}
	f = &Foreign{Duration: time.Duration(p.DurationNanos)}
	switch {
	case slices.Contains(types, CPU[0].Fine.Type): // one of ours, whose whole nanoseconds may be too coarse
		f.Kind = CPUProfile
		f.Stacks, err = CPU.decode(p)
	case slices.Contains(types, "cpu"):
		f.Kind = CPUProfile
		f.Stacks, err = CPUStacks(p)
	case slices.Contains(types, "alloc_space"):
		f.Kind = HeapProfile
		f.Stacks, err = AllocatedStacks(p)
	default:
		return nil, fmt.Errorf("it is a profile of %q, and only CPU and heap profiles can be read: use go tool pprof", strings.Join(types, ", "))
	}
	if slices.ContainsFunc(f.Stacks, func(s stack.Stack) bool { return f.Weight(s) < 0 }) {
		return nil, errors.New("it is the difference of two profiles: give the two themselves, as --from and --vs")
	}
	if err != nil || !slices.Contains(types, "inuse_space") {
		return f, err
	}
	live, err := LiveStacks(p)
	// Over an interval, as with ?seconds=30, the memory in use can shrink. Only growth has a share.
	live = slices.DeleteFunc(stack.Merged(live), func(s stack.Stack) bool { return s.Cost.Retained <= 0 })
	f.InUse = len(live) > 0 && !strings.HasPrefix(p.DefaultSampleType, "alloc_")
	f.Stacks = append(f.Stacks, live...)
	return f, err
}
