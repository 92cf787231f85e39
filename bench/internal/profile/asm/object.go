package asm

import (
	"cmp"
	"debug/elf"
	"encoding/binary"
	"errors"
	"slices"
)

// Object returns an ELF file that holds the functions at their addresses, and
// nothing else. It cannot run, but pprof and objdump can read it.
func Object(functions []*Function) ([]byte, error) {
	if len(functions) == 0 {
		return nil, errors.New("no machine code was saved")
	}
	const mostText = 1 << 30 // so that a damaged run cannot ask for any amount of memory
	start := slices.MinFunc(functions, func(a, b *Function) int { return cmp.Compare(a.Entry, b.Entry) }).Entry
	var text []byte
	names, symbols := stringTable{0}, []elf.Sym64{{}}
	const textSection, namesSection = 1, 3
	define := func(name string, address uint64, size int) {
		symbols = append(symbols, elf.Sym64{Name: names.add(name), Info: elf.ST_INFO(elf.STB_GLOBAL, elf.STT_FUNC), Shndx: textSection, Value: address, Size: uint64(size)})
	}
	for _, f := range functions {
		if f.Entry-start > mostText {
			return nil, errors.New("the saved machine code is damaged")
		}
		offset := int(f.Entry - start)
		text = append(text, make([]byte, max(0, offset+len(f.Code)-len(text)))...)
		copy(text[offset:], f.Code)
		define(f.Name, f.Entry, len(f.Code))
	}
	for _, f := range functions {
		for address, name := range f.Callees {
			if !slices.ContainsFunc(symbols, func(s elf.Sym64) bool { return s.Value == address }) {
				define(name, address, 1) // only to name the target of a call
			}
		}
	}
	headers := []elf.Section64{
		{},
		textSection: {Name: names.add(".text"), Type: uint32(elf.SHT_PROGBITS), Flags: uint64(elf.SHF_ALLOC | elf.SHF_EXECINSTR), Addr: start},
		{Name: names.add(".symtab"), Type: uint32(elf.SHT_SYMTAB), Link: namesSection, Info: 1, Entsize: elf.Sym64Size},
		namesSection: {Name: names.add(".strtab"), Type: uint32(elf.SHT_STRTAB)},
	}
	header := elf.Header64{
		Ident: [elf.EI_NIDENT]byte{0x7f, 'E', 'L', 'F', byte(elf.ELFCLASS64), byte(elf.ELFDATA2LSB), byte(elf.EV_CURRENT)},
		Type:  uint16(elf.ET_EXEC), Machine: uint16(elfMachines[functions[0].Arch]), Version: uint32(elf.EV_CURRENT),
		Shentsize: uint16(binary.Size(headers[0])), Shnum: uint16(len(headers)), Shstrndx: namesSection,
	}
	header.Ehsize = uint16(binary.Size(header))
	contents := [][]byte{nil, text, encode(symbols), names}
	header.Shoff = uint64(header.Ehsize)
	for i := textSection; i < len(headers); i++ {
		headers[i].Off, headers[i].Size = header.Shoff, uint64(len(contents[i]))
		header.Shoff += headers[i].Size
	}
	return slices.Concat(encode(header), slices.Concat(contents...), encode(headers)), nil
}

func encode(fixedSize any) []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, fixedSize) // it fails for no such value
	return data
}

type stringTable []byte

func (t *stringTable) add(name string) uint32 {
	offset := len(*t)
	*t = append(append(*t, name...), 0)
	return uint32(offset)
}
