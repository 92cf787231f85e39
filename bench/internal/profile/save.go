package profile

import (
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"sync"

	"example.com/hotpath/bench/internal/profile/asm"
	"example.com/hotpath/bench/internal/profile/stack"
	"example.com/hotpath/bench/internal/profile/store"
	"example.com/hotpath/bench/internal/record"
)

// A Capture is one variant's raw profiles, as the Go runtime wrote them.
type Capture struct {
	Impl     string
	Workload string
	// Only CPU is required.
	CPU, Allocs, Block, Mutex RawProfile
	// NsPerOp is the measured time of an operation, which the CPU profile shares
	// out, or zero to keep the profile's own weights. A profile is one stretch in
	// one layout, so its own total could even put two variants in the wrong order.
	NsPerOp float64
	Waiting float64 // the share of NsPerOp in which nothing ran
	Heap    *store.Heap
	// Sources maps the folder of each package in the binary to its import path.
	Sources map[string]string

	// Without these there is no assembly, source is read as it lies on disk, and
	// the compiler has no say. They are as in toolchain.Package.
	Binary     *asm.Binary
	ReadSource func(path string) ([]byte, error)
	Diagnose   func(importPaths []string) (dir string, err error)
}

// Save writes the profiles of one comparison, and the source of their hot
// functions, into one new subfolder of dir, the run's profiles folder.
func Save(dir, comparison string, captures []Capture) ([]record.Profile, error) {
	if len(captures) == 0 {
		return nil, nil
	}
	folder := store.HashedName(comparison)
	if err := os.MkdirAll(filepath.Join(dir, folder), 0o755); err != nil {
		return nil, err
	}
	var saved []record.Profile
	byBinary := map[*asm.Binary][]int{}
	for i, capture := range captures {
		name := capture.Impl
		if capture.Workload != captures[0].Workload {
			name += "/" + capture.Workload
		}
		stem := path.Join(folder, store.FileStem(name))
		files := record.Profile{Impl: capture.Impl, Workload: capture.Workload, CPU: stem + store.CPUSuffix, Allocs: stem + store.AllocsSuffix}
		if slices.Contains(saved, files) {
			return nil, fmt.Errorf("%s has two profiles of %s", comparison, name)
		}
		saved, byBinary[capture.Binary] = append(saved, files), append(byBinary[capture.Binary], i)
	}
	// The sides go side by side, since each waits for the compiler.
	found, errs := make([]store.Source, len(captures)), make([]error, len(captures))
	var saving sync.WaitGroup
	for _, ofOneSide := range byBinary {
		saving.Go(func() {
			for _, i := range ofOneSide {
				found[i], errs[i] = saveVariant(dir, comparison, captures[i], saved[i])
			}
		})
	}
	saving.Wait()
	sources := map[string]store.Source{}
	for i, files := range saved {
		if errs[i] != nil {
			return nil, fmt.Errorf("saving the profiles of %s in %s: %w", files.Impl, comparison, errs[i])
		}
		sources[path.Base(files.CPU)] = found[i]
	}
	return saved, store.WriteSources(filepath.Join(dir, folder), sources)
}

func saveVariant(dir, comparison string, capture Capture, files record.Profile) (store.Source, error) {
	reader := rawReader{newLocator(capture.Sources), capture.Binary}
	cpu, allocs, waits, err := capture.stacks(reader)
	if err != nil {
		return store.Source{}, err
	}
	all := slices.Concat(cpu, allocs, waits)
	source := store.Source{Own: ownFiles(all, reader.files), Heap: capture.Heap, Waits: len(waits) > 0}
	source.Excerpts = excerpts(slices.Concat(stack.Blame(cpu, allocs), allocs, waits), source.Own, capture.sourceReader(reader.locator))
	source.Notes = notes(cpu, allocs, source, capture.decisions(source.Excerpts, reader.locator))
	source.Routines = reader.hotRoutines(cpu, source.Own, capture.sourceReader(reader.locator))

	write := func(name string, l store.Layout, stacks []stack.Stack, ops int64) error {
		p := l.Encode(withAddressesIn(stacks, source.Routines), store.FileStem(capture.Impl),
			store.Title(comparison, capture.Workload)+"/impl="+capture.Impl,
			fmt.Sprintf("One operation, from %.0f samples of %d operations", stack.Sum(stacks).Samples, ops))
		return store.WriteGzip(filepath.Join(dir, name), p.Compact().WriteUncompressed)
	}
	err = errors.Join(write(files.CPU, store.CPU, cpu, capture.CPU.Ops), write(files.Allocs, store.Allocs, allocs, capture.Allocs.Ops))
	if source.Waits {
		err = errors.Join(err, write(store.WaitsFile(files), store.Waits, waits, capture.Block.Ops))
	}
	return source, err
}

// stacks returns the costs of one operation.
func (c Capture) stacks(reader rawReader) (cpu, allocs, waits []stack.Stack, err error) {
	if cpu, err = reader.perOperation(c.CPU, cpuStacks); err != nil {
		return nil, nil, nil, err
	}
	if sampled := stack.Sum(cpu).Cost.NS; c.NsPerOp > 0 && sampled > 0 {
		stack.Scale(cpu, c.NsPerOp*(1-c.Waiting)/sampled)
	}
	if c.Waiting > 0 {
		cpu = append(cpu, stack.Stack{Frames: []stack.Frame{{Function: stack.WaitingFunction}}, Cost: stack.Cost{NS: c.NsPerOp * c.Waiting}})
	}
	var errs []error
	doings := func(raw RawProfile, decode rawDecoder) []stack.Stack {
		if raw.Path == "" {
			return nil
		}
		stacks, err := reader.perOperation(raw, decode)
		errs = append(errs, err)
		return slices.DeleteFunc(stacks, func(s stack.Stack) bool { return !isVariantDoing(s.Frames) })
	}
	allocs = doings(c.Allocs, allocationStacks)
	waits = slices.Concat(doings(c.Block, blockStacks), doings(c.Mutex, mutexStacks))
	return cpu, allocs, waits, errors.Join(errs...)
}

// sourceReader returns a function that reads a file by its portable name.
func (c Capture) sourceReader(l *locator) func(file string) (string, error) {
	read := c.ReadSource
	if read == nil {
		read = os.ReadFile
	}
	return func(file string) (string, error) {
		text, err := read(l.files[file].diskPath)
		return string(text), err
	}
}
