package profile

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"slices"

	pprof "github.com/google/pprof/profile"

	"example.com/hotpath/bench/internal/record"
)

// A layout is the sample types of one kind of saved profile.
//
// pprof's values are integers, and it knows no unit below a nanosecond or a
// byte. So every cost is saved twice: whole, in a unit that pprof can scale for
// display, and fine, for operations too small for that.
type layout []quantity // the first is what pprof shows unasked

type quantity struct {
	whole, fine pprof.ValueType
	finePerUnit float64
	of          func(*Cost) *float64
}

var (
	cpuLayout = layout{{
		whole:       pprof.ValueType{Type: "cpu", Unit: "nanoseconds"},
		fine:        pprof.ValueType{Type: "cpu_ps", Unit: "ps"},
		finePerUnit: 1e3,
		of:          func(c *Cost) *float64 { return &c.NS },
	}}
	allocsLayout = layout{{
		whole:       pprof.ValueType{Type: "alloc_space", Unit: "bytes"},
		fine:        pprof.ValueType{Type: "alloc_space_per_million_ops", Unit: "bytes"},
		finePerUnit: 1e6,
		of:          func(c *Cost) *float64 { return &c.Bytes },
	}, {
		whole:       pprof.ValueType{Type: "alloc_objects", Unit: "count"},
		fine:        pprof.ValueType{Type: "alloc_objects_per_million_ops", Unit: "count"},
		finePerUnit: 1e6,
		of:          func(c *Cost) *float64 { return &c.Allocs },
	}}
	waitsLayout = layout{{
		whole:       pprof.ValueType{Type: "block", Unit: "nanoseconds"},
		fine:        pprof.ValueType{Type: "block_ps", Unit: "ps"},
		finePerUnit: 1e3,
		of:          func(c *Cost) *float64 { return &c.Blocked },
	}, {
		whole:       pprof.ValueType{Type: "mutex", Unit: "nanoseconds"},
		fine:        pprof.ValueType{Type: "mutex_ps", Unit: "ps"},
		finePerUnit: 1e3,
		of:          func(c *Cost) *float64 { return &c.Contended },
	}}
)

const (
	samplesType = "samples"
	// leastWhole is the total below which the fine unit is a profile's default:
	// rounding moves a line's cost by about one whole unit.
	leastWhole = 200
)

// encode returns the stacks as a pprof profile whose binary is called title.
func (l layout) encode(stacks []stack, title string, comments ...string) *pprof.Profile {
	p := withStacks(stacks, title)
	p.Comments = comments
	addColumn(p, pprof.ValueType{Type: samplesType, Unit: "count"}, func(i int) float64 { return stacks[i].samples })
	for n, q := range l {
		total := addColumn(p, q.whole, func(i int) float64 { return *q.of(&stacks[i].cost) })
		addColumn(p, q.fine, func(i int) float64 { return *q.of(&stacks[i].cost) * q.finePerUnit })
		if n == 0 {
			p.DefaultSampleType = q.whole.Type
			if total > 0 && total < leastWhole {
				p.DefaultSampleType = q.fine.Type
			}
		}
	}
	return p
}

// addColumn gives every sample one more value. It rounds the running total, not
// each value, so that the column's sum is right however small its parts. It
// returns that sum.
func addColumn(p *pprof.Profile, kind pprof.ValueType, value func(i int) float64) float64 {
	p.SampleType = append(p.SampleType, &kind)
	var total, given float64
	for i, sample := range p.Sample {
		total += value(i)
		rounded := math.Round(total) - given
		given += rounded
		sample.Value = append(sample.Value, int64(rounded))
	}
	return total
}

// withStacks returns a profile with a sample for each stack, and no values.
func withStacks(stacks []stack, title string) *pprof.Profile {
	mapping := &pprof.Mapping{ID: 1, File: title, HasFunctions: true, HasFilenames: true, HasLineNumbers: true, HasInlineFrames: true}
	p := &pprof.Profile{Mapping: []*pprof.Mapping{mapping}, PeriodType: &pprof.ValueType{Type: "operation", Unit: "count"}, Period: 1}
	for _, s := range stacks {
		sample := new(pprof.Sample)
		var location *pprof.Location
		for _, f := range s.frames {
			if !f.inlined || location == nil {
				location = &pprof.Location{ID: uint64(len(p.Location) + 1), Mapping: mapping, Address: f.address}
				p.Location = append(p.Location, location)
				sample.Location = slices.Insert(sample.Location, 0, location)
			}
			function := &pprof.Function{ID: uint64(len(p.Function) + 1), Name: f.function, Filename: f.file, StartLine: int64(f.start)}
			p.Function = append(p.Function, function)
			location.Line = slices.Insert(location.Line, 0, pprof.Line{Function: function, Line: int64(f.line)})
		}
		p.Sample = append(p.Sample, sample)
	}
	return p
}

// decode reads the stacks of a saved profile.
func (l layout) decode(p *pprof.Profile) ([]stack, error) {
	stacks := make([]stack, len(p.Sample))
	counts, err := column(p, samplesType)
	if err != nil {
		return nil, err
	}
	for i, sample := range p.Sample {
		stacks[i] = stack{frames: framesOf(sample), samples: float64(sample.Value[counts])}
	}
	for _, q := range l {
		fine, err := column(p, q.fine.Type)
		if err != nil {
			return nil, err
		}
		for i, sample := range p.Sample {
			*q.of(&stacks[i].cost) = float64(sample.Value[fine]) / q.finePerUnit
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

// unknownFunction stands for code without symbols, such as a C library's.
const unknownFunction = "[unknown]"

// framesOf returns a sample's frames, the outermost first. There is at least one.
func framesOf(sample *pprof.Sample) []frame {
	var frames []frame
	for _, location := range slices.Backward(sample.Location) {
		first := len(frames)
		for _, line := range slices.Backward(location.Line) {
			if f := line.Function; f != nil && f.Name != "" {
				frames = append(frames, frame{function: f.Name, file: f.Filename, line: int(line.Line), start: int(f.StartLine), inlined: len(frames) > first})
			}
		}
		if len(frames) > first {
			frames[first].address = location.Address
		}
		if len(frames) == first && (first == 0 || frames[first-1].function != unknownFunction) {
			frames = append(frames, frame{function: unknownFunction})
		}
	}
	if len(frames) == 0 {
		return []frame{{function: unknownFunction}}
	}
	return frames
}

// readProfile parses a gzipped profile. Its errors name the file.
func readProfile(path string) (*pprof.Profile, error) {
	data, err := readGzip(path)
	if err != nil {
		return nil, err
	}
	p, err := pprof.ParseData(data)
	if err != nil {
		return nil, fmt.Errorf("%s: the file is damaged: %w", path, err)
	}
	return p, nil
}

func readGzip(path string) ([]byte, error) {
	data, err := record.ReadGzip(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: the file is missing", path)
	}
	return data, err
}

func writeGzip(path string, write func(io.Writer) error) error {
	var packed bytes.Buffer
	zip := gzip.NewWriter(&packed)
	if err := errors.Join(write(zip), zip.Close()); err != nil {
		return fmt.Errorf("encoding %s: %w", path, err)
	}
	return os.WriteFile(path, packed.Bytes(), 0o644)
}
