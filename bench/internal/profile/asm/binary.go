// Package asm takes the machine code of functions out of a Go binary, so that
// it can be shown long after the binary has gone: decoded, for amd64 and arm64,
// or as a small object file for other tools.
package asm

import (
	"debug/elf"
	"debug/gosym"
	"debug/macho"
	"errors"
	"fmt"
	"io"
	"os"
)

// A Binary is an open executable.
type Binary struct {
	file      *os.File
	arch      string
	text      io.ReaderAt
	textStart uint64
	table     *gosym.Table
}

// sections is what a Binary needs of an executable format.
type sections struct {
	arch       string // as GOARCH; empty if we cannot decode it
	text, pcln io.ReaderAt
	pclnSize   uint64
	textStart  uint64
	goStart    uint64 // of Go's functions, which C's may precede
}

// Open opens an ELF or Mach-O executable for amd64 or arm64.
func Open(path string) (*Binary, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	b, err := read(file)
	if err != nil {
		file.Close()
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return b, nil
}

func read(file *os.File) (*Binary, error) {
	var s sections
	if f, err := elf.NewFile(file); err == nil {
		s = elfSections(f)
	} else if f, err := macho.NewFile(file); err == nil {
		s = machoSections(f)
	}
	if s.arch == "" {
		return nil, errors.New("it is no Go executable in ELF or Mach-O for amd64 or arm64")
	}
	lines := make([]byte, s.pclnSize)
	if _, err := s.pcln.ReadAt(lines, 0); err != nil {
		return nil, err
	}
	table, err := gosym.NewTable(nil, gosym.NewLineTable(lines, s.goStart))
	return &Binary{file, s.arch, s.text, s.textStart, table}, err
}

const goStartSymbol = "runtime.text"

var elfMachines = map[string]elf.Machine{"amd64": elf.EM_X86_64, "arm64": elf.EM_AARCH64}

func elfSections(f *elf.File) (s sections) {
	text, pcln := f.Section(".text"), f.Section(".gopclntab")
	if text == nil || pcln == nil {
		return s
	}
	s = sections{text: text, pcln: pcln, pclnSize: pcln.Size, textStart: text.Addr, goStart: text.Addr}
	for arch, machine := range elfMachines {
		if f.Machine == machine {
			s.arch = arch
		}
	}
	symbols, _ := f.Symbols() // a stripped binary has none
	for _, symbol := range symbols {
		if symbol.Name == goStartSymbol {
			s.goStart = symbol.Value
		}
	}
	return s
}

func machoSections(f *macho.File) (s sections) {
	text, pcln := f.Section("__text"), f.Section("__gopclntab")
	if text == nil || pcln == nil || f.Symtab == nil {
		return s
	}
	s = sections{text: text, pcln: pcln, pclnSize: pcln.Size, textStart: text.Addr, goStart: text.Addr}
	s.arch = map[macho.Cpu]string{macho.CpuAmd64: "amd64", macho.CpuArm64: "arm64"}[f.Cpu]
	for _, symbol := range f.Symtab.Syms {
		if symbol.Name == goStartSymbol || symbol.Name == "_"+goStartSymbol {
			s.goStart = symbol.Value
		}
	}
	return s
}

// Close closes the file.
func (b *Binary) Close() error { return b.file.Close() }

// Address returns where the named function starts, or zero.
func (b *Binary) Address(function string) uint64 {
	if f := b.table.LookupFunc(function); f != nil {
		return f.Entry
	}
	return 0
}

// Entry returns the start of the function that holds an address, or zero.
func (b *Binary) Entry(address uint64) uint64 {
	if f := b.table.PCToFunc(address); f != nil {
		return f.Entry
	}
	return 0
}

// Line returns the source of an instruction: where code was inlined, the innermost.
func (b *Binary) Line(address uint64) (file string, line int) {
	file, line, _ = b.table.PCToLine(address)
	return file, line
}

// Function returns the function that holds an address.
func (b *Binary) Function(address uint64) (*Function, error) {
	symbol := b.table.PCToFunc(address)
	if symbol == nil || symbol.Entry < b.textStart {
		return nil, fmt.Errorf("no function is at %#x", address)
	}
	f := &Function{Name: symbol.Name, Arch: b.arch, Entry: symbol.Entry, Code: make([]byte, symbol.End-symbol.Entry), Callees: map[uint64]string{}}
	if _, err := b.text.ReadAt(f.Code, int64(f.Entry-b.textStart)); err != nil {
		return nil, err
	}
	noteCallee := func(target uint64) (string, uint64) {
		if callee := b.table.PCToFunc(target); callee != nil && callee.Entry == target {
			f.Callees[target] = callee.Name
		}
		return "", 0
	}
	for _, in := range f.decode(noteCallee) {
		offset := int(in.Address - f.Entry)
		file, line := b.Line(in.Address)
		if line <= 0 { // the padding up to the next function
			f.Code = f.Code[:offset]
			break
		}
		if n := len(f.Spans); n == 0 || f.Spans[n-1].Line != line || f.Spans[n-1].File != file {
			f.Spans = append(f.Spans, Span{offset, file, line})
		}
	}
	return f, nil
}
