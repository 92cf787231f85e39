package profile

import (
	"fmt"
	"slices"

	pprof "github.com/google/pprof/profile"

	"example.com/hotpath/bench/internal/profile/asm"
	"example.com/hotpath/bench/internal/profile/stack"
	"example.com/hotpath/bench/internal/profile/store"
)

// A RawProfile is a profile that still holds set-up and paths of this machine.
type RawProfile struct {
	Path string
	// Minus, if set, is a snapshot from before the operations, to be taken away.
	Minus string
	// Ops is the number of operations in Path beyond those in Minus.
	Ops int64
	// Anchor is the address that anchorFunction had in the process, or zero.
	Anchor uint64
}

const anchorFunction = "runtime.GC"

// A rawReader reads the raw profiles of one binary.
type rawReader struct {
	*locator
	binary *asm.Binary // nil if it cannot be read
}

// perOperation returns the stacks of one operation, without its set-up.
func (r rawReader) perOperation(raw RawProfile, decode store.Decoder) ([]stack.Stack, error) {
	if raw.Ops <= 0 {
		return nil, fmt.Errorf("%s: the profile covers no operation", raw.Path)
	}
	stacks, err := r.read(raw.Path, raw.Anchor, decode)
	if err != nil {
		return nil, err
	}
	var setUp []stack.Stack
	if raw.Minus != "" {
		if setUp, err = r.read(raw.Minus, raw.Anchor, decode); err != nil {
			return nil, err
		}
	}
	stacks = subtract(stacks, setUp)
	stack.Scale(stacks, 1/float64(raw.Ops))
	return stacks, nil
}

// read returns the stacks that belong to the operation.
func (r rawReader) read(path string, anchor uint64, decode store.Decoder) ([]stack.Stack, error) {
	p, err := store.ReadProfile(path)
	if err != nil {
		return nil, err
	}
	if r.binary != nil && anchor != 0 {
		slide := anchor - r.binary.Address(anchorFunction)
		for _, location := range p.Location {
			location.Address -= slide
		}
	}
	for _, location := range p.Location {
		r.place(p, location)
	}
	for _, f := range p.Function {
		portable := r.portable(stack.Frame{Function: f.Name, File: f.Filename})
		f.Name, f.Filename = portable.Function, portable.File
	}
	stacks, err := decode(p)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	for i, s := range stacks {
		stacks[i].Frames = trimmed(s.Frames)
	}
	return slices.DeleteFunc(stacks, func(s stack.Stack) bool { return s.Frames == nil }), nil
}

// place keeps a location's address only if the binary agrees on its line. It
// also corrects the file: the runtime gives each function one, but with //line it
// can have several.
func (r rawReader) place(p *pprof.Profile, location *pprof.Location) {
	var file string
	var line int
	if r.binary != nil {
		file, line = r.binary.Line(location.Address)
	}
	if len(location.Line) == 0 || location.Line[0].Function == nil || location.Line[0].Line != int64(line) {
		location.Address = 0
		return
	}
	if f := *location.Line[0].Function; f.Filename != file {
		f.Filename, f.StartLine = file, 0
		location.Line[0].Function, p.Function = &f, append(p.Function, &f)
	}
}
