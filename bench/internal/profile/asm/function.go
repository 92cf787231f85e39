package asm

import (
	"golang.org/x/arch/arm64/arm64asm"
	"golang.org/x/arch/x86/x86asm"
)

// A Function is machine code, with all that it takes to read it.
type Function struct {
	Name    string            `json:"name"`
	Arch    string            `json:"arch"` // as GOARCH
	Entry   uint64            `json:"entry"`
	Code    []byte            `json:"code"`
	Spans   []Span            `json:"spans"`
	Callees map[uint64]string `json:"callees,omitempty"` // by address
}

// A Span gives the source of the code from an offset to that of the next span.
type Span struct {
	Offset int    `json:"offset"`
	File   string `json:"file"`
	Line   int    `json:"line"`
}

// An Instruction is decoded in the syntax of Go's assembler.
type Instruction struct {
	Address uint64
	Size    int
	Text    string // "?" if it is unknown
	File    string
	Line    int
}

// Holds reports whether an address is within the function.
func (f *Function) Holds(address uint64) bool {
	return address >= f.Entry && address-f.Entry < uint64(len(f.Code))
}

// Instructions decodes the function.
func (f *Function) Instructions() []Instruction {
	instructions := f.decode(func(target uint64) (string, uint64) { return f.Callees[target], target })
	var span Span
	later := f.Spans
	for i := range instructions {
		in := &instructions[i]
		for len(later) > 0 && later[0].Offset <= int(in.Address-f.Entry) {
			span, later = later[0], later[1:]
		}
		in.File, in.Line = span.File, span.Line
	}
	return instructions
}

// A symbolizer returns the name and the start of the symbol at an address, if any.
type symbolizer = func(uint64) (string, uint64)

func (f *Function) decode(symbol symbolizer) (instructions []Instruction) {
	decodeOne := decodeAMD64
	if f.Arch == "arm64" {
		decodeOne = decodeARM64
	}
	for offset := 0; offset < len(f.Code); {
		in := Instruction{Address: f.Entry + uint64(offset)}
		in.Text, in.Size = decodeOne(f.Code[offset:], in.Address, symbol)
		instructions, offset = append(instructions, in), offset+in.Size
	}
	return instructions
}

const unknown = "?"

func decodeAMD64(code []byte, address uint64, symbol symbolizer) (string, int) {
	in, err := x86asm.Decode(code, 64)
	if err != nil || in.Op == 0 {
		return unknown, 1
	}
	return x86asm.GoSyntax(in, address, symbol), in.Len
}

func decodeARM64(code []byte, address uint64, symbol symbolizer) (string, int) {
	const size = 4
	in, err := arm64asm.Decode(code)
	if err != nil {
		return unknown, size
	}
	return arm64asm.GoSyntax(in, address, symbol, nil), size
}
