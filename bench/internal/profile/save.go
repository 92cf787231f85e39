package profile

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path"
	"path/filepath"
	"slices"

	pprof "github.com/google/pprof/profile"

	"example.com/hotpath/bench/internal/record"
)

const (
	cpuSuffix    = ".cpu.pb.gz"
	allocsSuffix = ".allocs.pb.gz"
)

// A Capture is one variant's raw profiles, as the Go runtime wrote them.
type Capture struct {
	Impl     string
	Workload string
	CPU      RawProfile
	Allocs   RawProfile
	// NsPerOp is the measured time of an operation, which the CPU profile shares
	// out, or zero to keep the profile's own weights. A profile is one stretch in
	// one layout, so its own total could even put two variants in the wrong order.
	NsPerOp float64
	// Sources maps the folder of each package in the binary to its import path.
	Sources map[string]string
}

// A RawProfile is a profile that still holds set-up and paths of this machine.
type RawProfile struct {
	Path string
	// Minus, if set, is a profile of the set-up alone, to be taken away.
	Minus string
	// Ops is the number of operations in Path beyond those in Minus.
	Ops int64
}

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
	sources := map[string]variantSource{}
	for _, capture := range captures {
		name := capture.Impl
		if capture.Workload != captures[0].Workload {
			name += "/" + capture.Workload
		}
		stem := path.Join(folder, fileStem(name))
		files := record.Profile{Impl: capture.Impl, Workload: capture.Workload, CPU: stem + cpuSuffix, Allocs: stem + allocsSuffix}
		if slices.Contains(saved, files) {
			return nil, fmt.Errorf("%s has two profiles of %s", comparison, name)
		}
		source, err := saveVariant(dir, comparison, capture, files)
		if err != nil {
			return nil, fmt.Errorf("saving the profiles of %s in %s: %w", capture.Impl, comparison, err)
		}
		saved, sources[path.Base(files.CPU)] = append(saved, files), source
	}
	return saved, writeSources(filepath.Join(dir, folder), sources)
}

func saveVariant(dir, comparison string, capture Capture, files record.Profile) (variantSource, error) {
	locator := newLocator(capture.Sources)
	cpu, err := perOperation(capture.CPU, cpuStacks, locator)
	if err != nil {
		return variantSource{}, err
	}
	if sampled := sum(cpu).cost.NS; capture.NsPerOp > 0 && sampled > 0 {
		scale(cpu, capture.NsPerOp/sampled)
	}
	allocs, err := perOperation(capture.Allocs, allocationStacks, locator)
	if err != nil {
		return variantSource{}, err
	}
	allocs = slices.DeleteFunc(allocs, func(s stack) bool { return !isVariantAllocation(s.frames) })

	write := func(name string, l layout, stacks []stack, ops int64) error {
		p := l.encode(stacks, fileStem(capture.Impl),
			title(comparison, capture.Workload)+"/impl="+capture.Impl,
			fmt.Sprintf("One operation, from %.0f samples of %d operations", sum(stacks).samples, ops))
		return writeGzip(filepath.Join(dir, name), p.Compact().WriteUncompressed)
	}
	err = errors.Join(write(files.CPU, cpuLayout, cpu, capture.CPU.Ops), write(files.Allocs, allocsLayout, allocs, capture.Allocs.Ops))
	return collectSource(slices.Concat(cpu, allocs), locator.files), err
}

// A rawDecoder reads the stacks of a profile as the runtime wrote it.
type rawDecoder func(*pprof.Profile) ([]stack, error)

// perOperation returns the stacks of one operation, without its set-up.
func perOperation(raw RawProfile, decode rawDecoder, locator *locator) ([]stack, error) {
	if raw.Ops <= 0 {
		return nil, fmt.Errorf("%s: the profile covers no operation", raw.Path)
	}
	stacks, err := readRaw(raw.Path, decode, locator)
	if err != nil {
		return nil, err
	}
	var setUp []stack
	if raw.Minus != "" {
		if setUp, err = readRaw(raw.Minus, decode, locator); err != nil {
			return nil, err
		}
	}
	stacks = subtract(stacks, setUp, raw.Ops)
	scale(stacks, 1/float64(raw.Ops))
	return stacks, nil
}

func scale(stacks []stack, factor float64) {
	for i := range stacks {
		stacks[i].cost = stacks[i].cost.times(factor)
	}
}

func readRaw(path string, decode rawDecoder, locator *locator) ([]stack, error) {
	p, err := readProfile(path)
	if err != nil {
		return nil, err
	}
	stacks, err := decode(p)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	for i, s := range stacks {
		for j, f := range s.frames {
			s.frames[j] = locator.portable(f)
		}
		stacks[i].frames = trimmed(s.frames)
	}
	return slices.DeleteFunc(stacks, func(s stack) bool { return s.frames == nil }), nil
}

func cpuStacks(p *pprof.Profile) ([]stack, error) {
	return rawStacks(p, samplesType, "cpu", func(samples, ns float64) stack {
		return stack{samples: samples, cost: Cost{NS: ns}}
	})
}

func allocationStacks(p *pprof.Profile) ([]stack, error) {
	return rawStacks(p, "alloc_objects", "alloc_space", func(objects, bytes float64) stack {
		// The runtime has divided each count by this chance of being sampled.
		chance := 1.0
		if p.Period > 1 {
			chance = -math.Expm1(-share(bytes, objects) / float64(p.Period))
		}
		return stack{samples: objects * chance, cost: Cost{Bytes: bytes, Allocs: objects}}
	})
}

func rawStacks(p *pprof.Profile, countType, amountType string, weigh func(count, amount float64) stack) ([]stack, error) {
	count, err := column(p, countType)
	if err != nil {
		return nil, err
	}
	amount, err := column(p, amountType)
	if err != nil {
		return nil, err
	}
	stacks := make([]stack, len(p.Sample))
	for i, sample := range p.Sample {
		stacks[i] = weigh(float64(sample.Value[count]), float64(sample.Value[amount]))
		stacks[i].frames = framesOf(sample)
	}
	return stacks, nil
}
