package store

import (
	"fmt"
	"math"
	"slices"

	pprof "github.com/google/pprof/profile"

	"example.com/hotpath/bench/internal/profile/stack"
)

// A Decoder reads the stacks of one kind of profile, as the Go runtime writes it.
type Decoder func(*pprof.Profile) ([]stack.Stack, error)

// CPUStacks decodes a CPU profile.
func CPUStacks(p *pprof.Profile) ([]stack.Stack, error) {
	stacks, err := runtimeStacks(p, samplesType, "cpu", func(samples, ns float64) stack.Stack {
		return stack.Stack{Samples: samples, Cost: stack.Cost{NS: ns}}
	})
	for i, s := range stacks {
		// The sample was due on the line that the scheduler interrupted.
		if last := len(s.Frames) - 1; last > 0 && s.Frames[last].Function == "runtime.asyncPreempt" {
			stacks[i].Frames = s.Frames[:last]
		}
	}
	return stacks, err
}

// AllocatedStacks decodes all that a heap profile saw allocated.
func AllocatedStacks(p *pprof.Profile) ([]stack.Stack, error) {
	return runtimeStacks(p, "alloc_objects", "alloc_space", func(objects, bytes float64) stack.Stack {
		return stack.Stack{Samples: heapSamples(p, objects, bytes), Cost: stack.Cost{Bytes: bytes, Allocs: objects}}
	})
}

// LiveStacks decodes what a heap profile saw still in use.
func LiveStacks(p *pprof.Profile) ([]stack.Stack, error) {
	return runtimeStacks(p, "inuse_objects", "inuse_space", func(objects, bytes float64) stack.Stack {
		return stack.Stack{Samples: heapSamples(p, objects, bytes), Cost: stack.Cost{Retained: bytes}}
	})
}

// heapSamples returns how many objects were really recorded. The runtime has
// divided each count by the chance of that.
func heapSamples(p *pprof.Profile, objects, bytes float64) float64 {
	if p.Period <= 1 {
		return objects
	}
	return objects * -math.Expm1(-math.Abs(stack.Share(bytes, objects))/float64(p.Period))
}

// BlockStacks decodes a block profile.
func BlockStacks(p *pprof.Profile) ([]stack.Stack, error) {
	return runtimeStacks(p, "contentions", "delay", func(waits, ns float64) stack.Stack {
		return stack.Stack{Samples: waits, Cost: stack.Cost{Blocked: ns}}
	})
}

// MutexStacks decodes a mutex profile.
func MutexStacks(p *pprof.Profile) ([]stack.Stack, error) {
	return runtimeStacks(p, "contentions", "delay", func(waits, ns float64) stack.Stack {
		return stack.Stack{Samples: waits, Cost: stack.Cost{Contended: ns}}
	})
}

func runtimeStacks(p *pprof.Profile, countType, amountType string, weigh func(count, amount float64) stack.Stack) ([]stack.Stack, error) {
	count, err := column(p, countType)
	if err != nil {
		return nil, err
	}
	amount, err := column(p, amountType)
	if err != nil {
		return nil, err
	}
	var stacks []stack.Stack
	for _, sample := range p.Sample {
		if s := weigh(float64(sample.Value[count]), float64(sample.Value[amount])); s.Cost != (stack.Cost{}) {
			s.Frames = framesOf(sample)
			stacks = append(stacks, s)
		}
	}
	return stacks, nil
}

func column(p *pprof.Profile, name string) (int, error) {
	i := slices.IndexFunc(p.SampleType, func(t *pprof.ValueType) bool { return t.Type == name })
	if i < 0 {
		return 0, fmt.Errorf("it is not the kind of profile expected: it has no %q values", name)
	}
	return i, nil
}

// framesOf returns a sample's frames, the outermost first. There is at least one.
func framesOf(sample *pprof.Sample) []stack.Frame {
	var frames []stack.Frame
	for _, location := range slices.Backward(sample.Location) {
		first := len(frames)
		for _, line := range slices.Backward(location.Line) {
			if f := line.Function; f != nil && f.Name != "" {
				frames = append(frames, stack.Frame{Function: f.Name, File: f.Filename, Line: int(line.Line), Start: int(f.StartLine), Inlined: len(frames) > first})
			}
		}
		if len(frames) > first {
			frames[first].Address = location.Address
		}
		if len(frames) == first && (first == 0 || frames[first-1].Function != stack.UnknownFunction) {
			frames = append(frames, stack.Frame{Function: stack.UnknownFunction})
		}
	}
	if len(frames) == 0 {
		return []stack.Frame{{Function: stack.UnknownFunction}}
	}
	return frames
}
