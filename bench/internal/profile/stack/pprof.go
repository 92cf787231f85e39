package stack

import (
	"fmt"
	"slices"

	pprof "github.com/google/pprof/profile"
)

func Column(p *pprof.Profile, name string) (int, error) {
	i := slices.IndexFunc(p.SampleType, func(t *pprof.ValueType) bool { return t.Type == name })
	if i < 0 {
		return 0, fmt.Errorf("it is not the kind of profile expected: it has no %q values", name)
	}
	return i, nil
}

// unknownFunction stands for code without symbols, such as a C library's.
const unknownFunction = "[unknown]"

// FramesOf returns a sample's frames, the outermost first. There is at least one.
func FramesOf(sample *pprof.Sample) []Frame {
	var frames []Frame
	for _, location := range slices.Backward(sample.Location) {
		first := len(frames)
		for _, line := range slices.Backward(location.Line) {
			if f := line.Function; f != nil && f.Name != "" {
				frames = append(frames, Frame{Function: f.Name, File: f.Filename, Line: int(line.Line), Start: int(f.StartLine), Inlined: len(frames) > first})
			}
		}
		if len(frames) > first {
			frames[first].Address = location.Address
		}
		if len(frames) == first && (first == 0 || frames[first-1].Function != unknownFunction) {
			frames = append(frames, Frame{Function: unknownFunction})
		}
	}
	if len(frames) == 0 {
		return []Frame{{Function: unknownFunction}}
	}
	return frames
}
