package profile

import (
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"

	"golang.org/x/sync/errgroup"

	"example.com/hotpath/bench/internal/profile/asm"
	"example.com/hotpath/bench/internal/profile/stack"
	"example.com/hotpath/bench/internal/profile/store"
	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/toolchain"
)

// A Capture is one variant's raw profiles, as the Go runtime wrote them.
type Capture struct {
	Impl     string
	Workload string
	Procs    int
	// Only CPU is required.
	CPU, Allocs, Block, Mutex RawProfile
	// Live is the heap after a run, and its Minus that after a shorter one. What
	// grew between them shares out RetainedPerOp, the measured bytes.
	Live          RawProfile
	RetainedPerOp float64
	// NsPerOp is the measured time of an operation, which the CPU profile shares
	// out, or zero to keep the profile's own weights. A profile is one run of
	// one build, so its own total could even put two variants in the wrong order.
	NsPerOp float64
	Waiting float64 // the share of NsPerOp in which nothing ran
	// Sources maps the folder of each package in the binary to its import path.
	Sources map[string]string
	// Package tells the sides apart. Captures that have the same one share a call of Diagnose.
	Package *toolchain.Package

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
	bySide := map[*toolchain.Package][]*draft{}
	for _, capture := range captures {
		name := capture.Impl
		if capture.Workload != captures[0].Workload {
			name += "/" + capture.Workload
		}
		if capture.Procs != captures[0].Procs {
			name += fmt.Sprint("/cpu=", capture.Procs)
		}
		stem := path.Join(folder, store.FileStem(name))
		files := record.Profile{Impl: capture.Impl, Workload: capture.Workload, Procs: capture.Procs, CPU: stem + store.CPUSuffix, Allocs: stem + store.AllocsSuffix}
		if slices.Contains(saved, files) {
			return nil, fmt.Errorf("%s has two profiles of %s", comparison, name)
		}
		saved, bySide[capture.Package] = append(saved, files), append(bySide[capture.Package], &draft{Capture: capture, files: files})
	}
	// The sides go side by side, since each waits for the compiler.
	var saving errgroup.Group
	for _, ofOneSide := range bySide {
		saving.Go(func() error { return saveSide(dir, comparison, ofOneSide) })
	}
	if err := saving.Wait(); err != nil {
		return nil, err
	}
	sources := map[string]store.Source{}
	for _, ofOneSide := range bySide {
		for _, d := range ofOneSide {
			sources[path.Base(d.files.CPU)] = d.source
		}
	}
	return saved, store.WriteSources(filepath.Join(dir, folder), sources)
}

// A draft is a capture on its way to its files.
type draft struct {
	Capture
	files  record.Profile
	reader rawReader
	set    stack.Set
	source store.Source
}

// saveSide saves the captures of one binary. It asks the compiler about all their code at once, which is quicker.
func saveSide(dir, comparison string, drafts []*draft) error {
	var hot []store.Excerpt
	for _, d := range drafts {
		if err := d.read(); err != nil {
			return fmt.Errorf("reading the profiles of %s in %s: %w", d.Impl, comparison, err)
		}
		hot = append(hot, d.source.Excerpts...)
	}
	decided := drafts[0].diagnose(hot)
	for _, d := range drafts {
		d.source.Notes = notes(d.set, d.source, readDecisions(decided, d.source.Excerpts, d.reader.locator), d.reader.binary)
		if err := d.write(dir, comparison); err != nil {
			return fmt.Errorf("saving the profiles of %s in %s: %w", d.Impl, comparison, err)
		}
	}
	return nil
}

// read reads the stacks, and what is kept of the code behind them.
func (d *draft) read() (err error) {
	d.reader = rawReader{newLocator(d.Sources), d.Binary}
	if d.set, err = d.stacks(d.reader); err != nil {
		return err
	}
	d.source = d.code(d.set, d.reader)
	return nil
}

func (d *draft) write(dir, comparison string) error {
	write := func(suffix string, l store.Layout, stacks []stack.Stack, ops int64) error {
		p := l.Encode(withAddressesIn(stacks, d.source.Routines), store.FileStem(d.Impl),
			record.TableName(comparison, d.Workload, d.Procs)+": "+d.Impl,
			fmt.Sprintf("One operation, from %.0f samples of %d operations", stack.Sum(stacks).Samples, ops))
		return store.WriteGzip(filepath.Join(dir, store.FileOf(d.files, suffix)), p.Compact().WriteUncompressed)
	}
	err := errors.Join(write(store.CPUSuffix, store.CPU, d.set.CPU, d.CPU.Ops), write(store.AllocsSuffix, store.Allocs, d.set.Allocs, d.Allocs.Ops))
	if d.source.Retains {
		err = errors.Join(err, write(store.RetainedSuffix, store.Retained, d.set.Retained, d.Live.Ops))
	}
	if d.source.Waits {
		err = errors.Join(err, write(store.WaitsSuffix, store.Waits, d.set.Waits, d.Block.Ops))
	}
	return err
}

// code returns what is kept of the code behind the stacks, but for the compiler's notes.
func (c Capture) code(set stack.Set, reader rawReader) store.Source {
	read := c.sourceReader(reader.locator)
	source := store.Source{Own: ownFiles(set.All(), reader.files), Waits: len(set.Waits) > 0, Retains: len(set.Retained) > 0}
	source.Excerpts = excerpts(set.Blamed(), source.Own, read)
	source.Routines = reader.hotRoutines(set.CPU, source.Own, read)
	return source
}

// stacks returns the costs of one operation.
func (c Capture) stacks(reader rawReader) (set stack.Set, err error) {
	if set.CPU, err = reader.perOperation(c.CPU, store.CPUStacks); err != nil {
		return set, err
	}
	if sampled := stack.Sum(set.CPU).Cost.NS; c.NsPerOp > 0 && sampled > 0 {
		stack.Scale(set.CPU, c.NsPerOp*(1-c.Waiting)/sampled)
	}
	if c.Waiting > 0 {
		set.CPU = append(set.CPU, stack.Stack{Frames: []stack.Frame{{Function: stack.WaitingFunction}}, Cost: stack.Cost{NS: c.NsPerOp * c.Waiting}})
	}
	var errs []error
	ofVariant := func(stacks []stack.Stack, err error) []stack.Stack {
		errs = append(errs, err)
		return slices.DeleteFunc(stacks, func(s stack.Stack) bool { return !isVariants(s.Frames) })
	}
	optional := func(raw RawProfile, decode store.Decoder) []stack.Stack {
		if raw.Path == "" {
			return nil
		}
		return ofVariant(reader.perOperation(raw, decode))
	}
	set.Allocs = optional(c.Allocs, store.AllocatedStacks)
	set.Waits = slices.Concat(optional(c.Block, store.BlockStacks), optional(c.Mutex, store.MutexStacks))
	if c.Live.Path != "" {
		set.Retained = leaked(ofVariant(reader.read(c.Live.Path, 0, store.LiveStacks)), ofVariant(reader.read(c.Live.Minus, 0, store.LiveStacks)))
		stack.Scale(set.Retained, stack.Share(c.RetainedPerOp, stack.Sum(set.Retained).Cost.Retained))
	}
	return set, errors.Join(errs...)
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
