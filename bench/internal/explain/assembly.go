package explain

import (
	"slices"

	"example.com/hotpath/bench/internal/profile/asm"
	"example.com/hotpath/bench/internal/profile/stack"
	"example.com/hotpath/bench/internal/profile/store"
)

// A Routine is the annotated assembly of a function, with all that was inlined into it.
type Routine struct {
	Function     string
	Self         float64 // nanoseconds per operation, in its own instructions
	Instructions []Instruction
}

// An Instruction is one of a Routine's, with its nanoseconds per operation.
type Instruction struct {
	asm.Instruction
	Source  string  // the text of its line
	Self    float64 // on the instruction itself
	InCalls float64 // in what it calls
	inOwn   float64 // the part of InCalls that is in the variant's other functions
}

// Routines returns the variant's hot functions, the hottest first. There are none
// in runs from Windows, other processors or the first release.
func (v *Variant) Routines() []Routine {
	routines, isOwn := make([]Routine, len(v.source.Routines)), stack.In(v.source.Own)
	for i, saved := range v.source.Routines {
		r := Routine{Function: saved.Name}
		at := map[uint64]int{} // the instruction that holds an address
		for n, in := range saved.Instructions() {
			r.Instructions = append(r.Instructions, Instruction{Instruction: in, Source: saved.Texts[store.LineKey(in.File, in.Line)]})
			for offset := range uint64(in.Size) { // a caller's address is the last byte of its call
				at[in.Address+offset] = n
			}
		}
		for _, s := range v.stacks.CPU {
			parts := stack.Calls(s.Frames)
			for depth, part := range slices.Backward(parts) {
				n, ok := at[part[0].Address]
				if !ok {
					continue
				}
				if depth == len(parts)-1 {
					r.Instructions[n].Self += s.Cost.NS
					r.Self += s.Cost.NS
				} else {
					r.Instructions[n].InCalls += s.Cost.NS
					if slices.ContainsFunc(slices.Concat(parts[depth+1:]...), isOwn) {
						r.Instructions[n].inOwn += s.Cost.NS
					}
				}
				break // a recursion counts once
			}
		}
		routines[i] = r
	}
	return routines
}

// HotParts returns the runs of instructions around those that take at least a
// number of nanoseconds.
func (r Routine) HotParts(leastNS float64) (parts [][]Instruction) {
	// The instruction that stalled comes before the one that is sampled.
	const before, after = 5, 2
	first, end := 0, 0
	for i, in := range r.Instructions {
		if cost := in.Self + in.InCalls; cost == 0 || cost < leastNS {
			continue
		}
		if len(parts) == 0 || i-before > end+after {
			first, parts = max(0, i-before), append(parts, nil)
		}
		end = min(len(r.Instructions), i+after+1)
		parts[len(parts)-1] = r.Instructions[first:end]
	}
	return parts
}

// StartsLine reports whether instruction i of a run has another line than the one before.
func StartsLine(part []Instruction, i int) bool {
	return i == 0 || part[i].Line != part[i-1].Line || part[i].File != part[i-1].File
}
