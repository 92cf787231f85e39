package objfile

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// The layout of an object file is described in Go's source, in cmd/internal/goobj.
// It is a list of blocks, most of them arrays of records of one size.
const (
	magic        = "\x00go120ld"
	blockOffsets = len(magic) + 8 + 4 // after a fingerprint and flags

	blockFiles       = 2
	blockOwn         = 3 // the first of five blocks of symbols, which are numbered as one
	blockShortHashed = 4
	blockHashed      = 5
	blockByName      = 6
	blockUndefined   = 7
	blockRelocIndex  = 11
	blockAuxIndex    = 12
	blockDataIndex   = 13
	blockRelocs      = 14
	blockAux         = 15
	blockData        = 16
	blockImported    = 17

	stringSize   = 8  // length, offset
	symbolSize   = 21 // name, ABI 2, kind 1, flags 2, size 4, alignment 4
	relocSize    = 23 // offset 4, size 1, kind 2, addend 8, reference
	auxSize      = 9  // kind 1, reference
	importedSize = 16 // reference, name

	auxType     = 0
	auxFuncInfo = 1
)

// A reference is a package's number and a symbol's. These numbers stand for no package.
const (
	packageByName = 1<<31 - 1 - iota
	packageShortHashed
	packageHashed
	packageBuiltin
	packageOwn
)

// numbered matches what the compiler numbers through a package, so that an edit renames all later ones.
var numbered = regexp.MustCompile(`\.\.(stmp_|gobytes\.|typeAssert\.|interfaceSwitch\.)\d+$`)

// An object is one object file while it is read.
type object struct {
	data     []byte
	files    []string
	imported map[uint64]string // names, by reference
	read     map[int]*Symbol   // by number
}

func newObject(data []byte) *object {
	o := &object{data: data, imported: map[uint64]string{}, read: map[int]*Symbol{}}
	for record := range slices.Chunk(o.block(blockFiles), stringSize) {
		o.files = append(o.files, o.text(record))
	}
	for record := range slices.Chunk(o.block(blockImported), importedSize) {
		o.imported[binary.LittleEndian.Uint64(record)] = o.text(record[8:])
	}
	return o
}

func number(b []byte) int { return int(binary.LittleEndian.Uint32(b)) }

func (o *object) start(block int) int    { return number(o.data[blockOffsets+4*block:]) }
func (o *object) block(block int) []byte { return o.data[o.start(block):o.start(block+1)] }
func (o *object) text(ref []byte) string { return string(o.data[number(ref[4:]):][:number(ref)]) }

// first returns the number of the first symbol in a block.
func (o *object) first(block int) int { return (o.start(block) - o.start(blockOwn)) / symbolSize }

func (o *object) header(symbol int) []byte {
	return o.data[o.start(blockOwn)+symbol*symbolSize:][:symbolSize]
}

// part returns a symbol's records in a block that has an index.
func (o *object) part(symbol, index, block, recordSize int) []byte {
	bounds := o.block(index)[4*symbol:]
	return o.block(block)[number(bounds)*recordSize : number(bounds[4:])*recordSize]
}

func (o *object) contents(symbol int) []byte { return o.part(symbol, blockDataIndex, blockData, 1) }

// symbols returns those that the program can use, which leaves out debugging information.
func (o *object) symbols() (all []Symbol) {
	for i := range o.first(blockUndefined) {
		name := o.text(o.header(i))
		if name == "" || strings.HasPrefix(name, "go:info.") || strings.HasPrefix(name, "gclocals") {
			continue
		}
		if s := o.symbol(i); numbered.MatchString(name) { // another package refers to it by its number
			all = append(all, Symbol{Name: name, Digest: s.Digest, Refs: []string{s.Name}})
		}
	}
	for _, s := range o.read {
		all = append(all, *s)
	}
	return all
}

func (o *object) symbol(i int) *Symbol {
	if s := o.read[i]; s != nil {
		return s
	}
	const flagShared, flagInInterface = 1, 1
	header := slices.Clone(o.header(i))
	s := &Symbol{Name: o.text(header), Shared: header[11]&flagShared != 0}
	o.read[i] = s // a cycle ends at its given name

	header[12] &^= flagInInterface // a note to the linker, which any function of the package may set
	hash := sha256.New()
	hash.Write(header[stringSize:])
	hash.Write(o.contents(i))
	refer := func(how, reference []byte) {
		name := o.name(reference)
		hash.Write(how)
		hash.Write([]byte(name + "\x00"))
		s.Refs = append(s.Refs, name)
	}
	for reloc := range slices.Chunk(o.part(i, blockRelocIndex, blockRelocs, relocSize), relocSize) {
		// A package's list of initialisers names that of each import, with a size of zero. `go list` says the same.
		if reloc[4] > 0 || !strings.HasSuffix(s.Name, InitSuffix) {
			refer(reloc[:relocSize-8], reloc[relocSize-8:])
		}
	}
	for aux := range slices.Chunk(o.part(i, blockAuxIndex, blockAux, auxSize), auxSize) {
		switch at, local := o.local(aux[1:]); aux[0] {
		case auxType:
			if s.VariableSize = number(header[13:]); local { // an imported type has no name here
				refer(nil, aux[1:])
			}
		case auxFuncInfo:
			o.place(s, o.contents(at))
		}
	}
	s.Digest = Digest(hash.Sum(nil))
	if o.isAnonymous(i) {
		s.Name = fmt.Sprintf("#%x", s.Digest[:16])
	}
	return s
}

// place notes where a function's source is.
func (o *object) place(s *Symbol, info []byte) {
	s.IsFunc, s.StartLine = true, number(info[12:])
	for file := range slices.Chunk(info[20:][:4*number(info[16:])], 4) {
		s.Files = append(s.Files, o.files[number(file)])
	}
}

// isAnonymous reports whether a symbol is known by its contents.
func (o *object) isAnonymous(i int) bool {
	name := o.text(o.header(i))
	return o.first(blockShortHashed) <= i && i < o.first(blockByName) || name == "" ||
		i < o.first(blockUndefined) && strings.Contains(name, "..") && numbered.MatchString(name)
}

// local returns the number of the symbol that a reference means, unless another package has it.
func (o *object) local(reference []byte) (symbol int, ok bool) {
	symbol = number(reference[4:])
	switch number(reference) {
	case packageOwn:
		return symbol, true
	case packageShortHashed:
		return o.first(blockShortHashed) + symbol, true
	case packageHashed:
		return o.first(blockHashed) + symbol, true
	case packageByName:
		return o.first(blockByName) + symbol, true
	}
	return 0, false
}

func (o *object) name(reference []byte) string {
	if i, ok := o.local(reference); ok {
		if o.isAnonymous(i) {
			return o.symbol(i).Name
		}
		return o.text(o.header(i))
	}
	if pkg := number(reference); pkg == 0 || pkg == packageBuiltin { // nothing, or a part of the runtime
		return fmt.Sprint("builtin ", pkg, number(reference[4:]))
	}
	name, ok := o.imported[binary.LittleEndian.Uint64(reference)]
	if !ok {
		panic("a reference has no name")
	}
	return name
}
