// Package store is the files of a run's profiles folder, which package profile
// writes and package explain reads. docs/profiles.md describes them.
package store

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

	"example.com/hotpath/bench/internal/profile/stack"
	"example.com/hotpath/bench/internal/record"
)

// A Layout is the sample types of one kind of saved profile.
//
// pprof's values are integers, and it knows no unit below a nanosecond or a
// byte. So every cost is saved twice: whole, in a unit that pprof can scale for
// display, and fine, for operations too small for that.
type Layout []Quantity // the first is what pprof shows unasked

// A Quantity is one cost in a Layout.
type Quantity struct {
	// period is that of the runtime's profiles of this cost. pprof compares only profiles that agree on it.
	period      pprof.ValueType
	whole, Fine pprof.ValueType
	FinePerUnit float64
	Of          func(*stack.Cost) *float64
}

// The layouts of the saved files.
var (
	CPU    = Layout{inNanoseconds("cpu", pprof.ValueType{Type: "cpu", Unit: "nanoseconds"}, func(c *stack.Cost) *float64 { return &c.NS })}
	Allocs = Layout{
		ofHeap("alloc_space", "bytes", func(c *stack.Cost) *float64 { return &c.Bytes }),
		ofHeap("alloc_objects", "count", func(c *stack.Cost) *float64 { return &c.Allocs }),
	}
	Retained = Layout{ofHeap("inuse_space", "bytes", func(c *stack.Cost) *float64 { return &c.Retained })}
	Waits    = Layout{
		inNanoseconds("block", contentions, func(c *stack.Cost) *float64 { return &c.Blocked }),
		inNanoseconds("mutex", contentions, func(c *stack.Cost) *float64 { return &c.Contended }),
	}
)

var contentions = pprof.ValueType{Type: "contentions", Unit: "count"}

func inNanoseconds(name string, period pprof.ValueType, of func(*stack.Cost) *float64) Quantity {
	return Quantity{
		period: period, whole: pprof.ValueType{Type: name, Unit: "nanoseconds"},
		Fine: pprof.ValueType{Type: name + "_ps", Unit: "ps"}, FinePerUnit: 1e3, Of: of,
	}
}

func ofHeap(name, unit string, of func(*stack.Cost) *float64) Quantity {
	return Quantity{
		period: pprof.ValueType{Type: "space", Unit: "bytes"}, whole: pprof.ValueType{Type: name, Unit: unit},
		Fine: pprof.ValueType{Type: name + "_per_million_ops", Unit: unit}, FinePerUnit: 1e6, Of: of,
	}
}

const (
	samplesType = "samples"
	// LeastWhole is the total below which the fine unit is a profile's default:
	// rounding moves a line's cost by about one whole unit.
	LeastWhole = 200
)

// Encode returns the stacks as a pprof profile whose binary is called title.
func (l Layout) Encode(stacks []stack.Stack, title string, comments ...string) *pprof.Profile {
	p := WithStacks(stacks, title)
	p.Comments, p.PeriodType, p.Period = comments, new(l[0].period), 1
	AddColumn(p, pprof.ValueType{Type: samplesType, Unit: "count"}, func(i int) float64 { return stacks[i].Samples })
	for n, q := range l {
		total := AddColumn(p, q.whole, func(i int) float64 { return *q.Of(&stacks[i].Cost) })
		AddColumn(p, q.Fine, func(i int) float64 { return *q.Of(&stacks[i].Cost) * q.FinePerUnit })
		if n == 0 {
			p.DefaultSampleType = q.whole.Type
			if total > 0 && total < LeastWhole {
				p.DefaultSampleType = q.Fine.Type
			}
		}
	}
	return p
}

// AddColumn gives every sample one more value. It rounds the running total, not
// each value, so that the column's sum is right however small its parts. It
// returns that sum.
func AddColumn(p *pprof.Profile, kind pprof.ValueType, value func(i int) float64) float64 {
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

// WithStacks returns a profile with a sample for each stack, and no values.
func WithStacks(stacks []stack.Stack, title string) *pprof.Profile {
	mapping := &pprof.Mapping{ID: 1, File: title, HasFunctions: true, HasFilenames: true, HasLineNumbers: true, HasInlineFrames: true}
	p := &pprof.Profile{Mapping: []*pprof.Mapping{mapping}}
	for _, s := range stacks {
		sample := new(pprof.Sample)
		var location *pprof.Location
		for _, f := range s.Frames {
			if !f.Inlined || location == nil {
				location = &pprof.Location{ID: uint64(len(p.Location) + 1), Mapping: mapping, Address: f.Address}
				p.Location = append(p.Location, location)
				sample.Location = slices.Insert(sample.Location, 0, location)
			}
			function := &pprof.Function{ID: uint64(len(p.Function) + 1), Name: f.Function, Filename: f.File, StartLine: int64(f.Start)}
			p.Function = append(p.Function, function)
			location.Line = slices.Insert(location.Line, 0, pprof.Line{Function: function, Line: int64(f.Line)})
		}
		p.Sample = append(p.Sample, sample)
	}
	return p
}

// decode reads the stacks of a saved profile.
func (l Layout) decode(p *pprof.Profile) ([]stack.Stack, error) {
	stacks := make([]stack.Stack, len(p.Sample))
	counts, err := column(p, samplesType)
	if err != nil {
		return nil, err
	}
	for i, sample := range p.Sample {
		stacks[i] = stack.Stack{Frames: framesOf(sample), Samples: float64(sample.Value[counts])}
	}
	for _, q := range l {
		fine, err := column(p, q.Fine.Type)
		if err != nil {
			return nil, err
		}
		for i, sample := range p.Sample {
			*q.Of(&stacks[i].Cost) = float64(sample.Value[fine]) / q.FinePerUnit
		}
	}
	return stacks, nil
}

// ReadProfile parses a gzipped profile. Its errors name the file.
func ReadProfile(path string) (*pprof.Profile, error) {
	data, err := ReadGzip(path)
	if err != nil {
		return nil, err
	}
	p, err := pprof.ParseData(data)
	if err != nil {
		return nil, fmt.Errorf("%s: the file is damaged: %w", path, err)
	}
	return p, nil
}

// ReadGzip returns a file's unpacked content. Its errors name the file.
func ReadGzip(path string) ([]byte, error) {
	data, err := record.ReadGzip(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: the file is missing", path)
	}
	return data, err
}

// WriteGzip saves what write gives, packed.
func WriteGzip(path string, write func(io.Writer) error) error {
	var packed bytes.Buffer
	zip := gzip.NewWriter(&packed)
	if err := errors.Join(write(zip), zip.Close()); err != nil {
		return fmt.Errorf("encoding %s: %w", path, err)
	}
	return os.WriteFile(path, packed.Bytes(), 0o644)
}

// Read returns the stacks of a saved profile.
func (l Layout) Read(path string) ([]stack.Stack, error) {
	p, err := ReadProfile(path)
	if err != nil {
		return nil, err
	}
	stacks, err := l.decode(p)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return stacks, nil
}
