package profile

import (
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"example.com/hotpath/bench/internal/profile/asm"
	"example.com/hotpath/bench/internal/record"
)

const (
	cpuSuffix    = ".cpu.pb.gz"
	allocsSuffix = ".allocs.pb.gz"
	waitsSuffix  = ".waits.pb.gz"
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
	Heap    *Heap
	// Sources maps the folder of each package in the binary to its import path.
	Sources map[string]string

	// Without these there is no assembly, source is read as it lies on disk, and
	// the compiler has no say. They are as in toolchain.Package.
	Binary     *asm.Binary
	ReadSource func(path string) ([]byte, error)
	Diagnose   func(importPaths []string) (dir string, err error)
}

// A Heap is how much memory a variant held, in bytes.
type Heap struct {
	Before float64 `json:"before"` // live before its first operation: inputs and set-up
	Growth float64 `json:"growth"` // the most above that, garbage included
}

// Peak returns the most that the heap held.
func (h *Heap) Peak() float64 { return h.Before + h.Growth }

// Save writes the profiles of one comparison, and the source of their hot
// functions, into one new subfolder of dir, the run's profiles folder.
func Save(dir, comparison string, captures []Capture) ([]record.Profile, error) {
	if len(captures) == 0 {
		return nil, nil
	}
	folder := hashedName(comparison)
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
		stem := path.Join(folder, fileStem(name))
		files := record.Profile{Impl: capture.Impl, Workload: capture.Workload, CPU: stem + cpuSuffix, Allocs: stem + allocsSuffix}
		if slices.Contains(saved, files) {
			return nil, fmt.Errorf("%s has two profiles of %s", comparison, name)
		}
		saved, byBinary[capture.Binary] = append(saved, files), append(byBinary[capture.Binary], i)
	}
	// The sides go side by side, since each waits for the compiler.
	found, errs := make([]variantSource, len(captures)), make([]error, len(captures))
	var saving sync.WaitGroup
	for _, ofOneSide := range byBinary {
		saving.Go(func() {
			for _, i := range ofOneSide {
				found[i], errs[i] = saveVariant(dir, comparison, captures[i], saved[i])
			}
		})
	}
	saving.Wait()
	sources := map[string]variantSource{}
	for i, files := range saved {
		if errs[i] != nil {
			return nil, fmt.Errorf("saving the profiles of %s in %s: %w", files.Impl, comparison, errs[i])
		}
		sources[path.Base(files.CPU)] = found[i]
	}
	return saved, writeSources(filepath.Join(dir, folder), sources)
}

func saveVariant(dir, comparison string, capture Capture, files record.Profile) (variantSource, error) {
	reader := rawReader{newLocator(capture.Sources), capture.Binary}
	cpu, allocs, waits, err := capture.stacks(reader)
	if err != nil {
		return variantSource{}, err
	}
	all := slices.Concat(cpu, allocs, waits)
	source := variantSource{Own: ownFiles(all, reader.files), Heap: capture.Heap, Waits: len(waits) > 0}
	source.Excerpts = excerpts(slices.Concat(blame(cpu, allocs), allocs, waits), source.Own, capture.sourceReader(reader.locator))
	source.Notes = notes(cpu, allocs, source, capture.decisions(source.Excerpts, reader.locator))
	source.Routines = reader.hotRoutines(cpu, source.Own, capture.sourceReader(reader.locator))

	write := func(name string, l layout, stacks []stack, ops int64) error {
		p := l.encode(withAddressesIn(stacks, source.Routines), fileStem(capture.Impl),
			title(comparison, capture.Workload)+"/impl="+capture.Impl,
			fmt.Sprintf("One operation, from %.0f samples of %d operations", sum(stacks).samples, ops))
		return writeGzip(filepath.Join(dir, name), p.Compact().WriteUncompressed)
	}
	err = errors.Join(write(files.CPU, cpuLayout, cpu, capture.CPU.Ops), write(files.Allocs, allocsLayout, allocs, capture.Allocs.Ops))
	if source.Waits {
		err = errors.Join(err, write(waitsFile(files), waitsLayout, waits, capture.Block.Ops))
	}
	return source, err
}

func waitsFile(files record.Profile) string {
	return strings.TrimSuffix(files.CPU, cpuSuffix) + waitsSuffix
}

// stacks returns the costs of one operation.
func (c Capture) stacks(reader rawReader) (cpu, allocs, waits []stack, err error) {
	if cpu, err = reader.perOperation(c.CPU, cpuStacks); err != nil {
		return nil, nil, nil, err
	}
	if sampled := sum(cpu).cost.NS; c.NsPerOp > 0 && sampled > 0 {
		scale(cpu, c.NsPerOp*(1-c.Waiting)/sampled)
	}
	if c.Waiting > 0 {
		cpu = append(cpu, stack{frames: []frame{{function: waitingFunction}}, cost: Cost{NS: c.NsPerOp * c.Waiting}})
	}
	var errs []error
	doings := func(raw RawProfile, decode rawDecoder) []stack {
		if raw.Path == "" {
			return nil
		}
		stacks, err := reader.perOperation(raw, decode)
		errs = append(errs, err)
		return slices.DeleteFunc(stacks, func(s stack) bool { return !isVariantDoing(s.frames) })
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
