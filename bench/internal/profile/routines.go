package profile

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/hotpath/bench/internal/profile/asm"
)

// A savedRoutine is the machine code of a hot function.
type savedRoutine struct {
	asm.Function
	Texts map[string]string `json:"texts"` // of the lines that it was made from, by lineKey
}

func lineKey(file string, line int) string { return fmt.Sprint(file, ":", line) }

// hotRoutines returns the machine code of the own functions that take the most
// time, counting what they spend in the runtime and in libraries.
func (r rawReader) hotRoutines(cpu []stack, own []string, read func(file string) (string, error)) (routines []savedRoutine) {
	const most, leastShare = 6, 0.02
	if r.binary == nil {
		return nil
	}
	times := map[uint64]float64{} // by entry
	for _, s := range cpu {
		for _, part := range slices.Backward(calls(s.frames)) {
			if part[0].address != 0 && slices.ContainsFunc(part, func(f frame) bool { return slices.Contains(own, f.file) }) {
				times[r.binary.Entry(part[0].address)] += s.cost.NS
				break
			}
		}
	}
	entries := slices.SortedFunc(maps.Keys(times), func(a, b uint64) int { return cmp.Or(cmp.Compare(times[b], times[a]), cmp.Compare(a, b)) })
	lines := map[string][]string{} // by file
	for _, entry := range entries[:min(most, len(entries))] {
		f, err := r.binary.Function(entry)
		if err != nil || times[entry] < leastShare*sum(cpu).cost.NS {
			continue
		}
		f.Name = withoutTypeArguments(f.Name)
		for address, callee := range f.Callees {
			f.Callees[address] = ShortName(withoutTypeArguments(callee))
		}
		routine := savedRoutine{*f, map[string]string{}}
		for i := range routine.Spans {
			span := &routine.Spans[i]
			span.File = r.name(span.File, f.Name)
			if lines[span.File] == nil {
				text, _ := read(span.File) // the instructions are of use without it
				lines[span.File] = splitLines(text)
			}
			if span.Line <= len(lines[span.File]) {
				routine.Texts[lineKey(span.File, span.Line)] = strings.TrimSpace(lines[span.File][span.Line-1])
			}
		}
		routines = append(routines, routine)
	}
	return routines
}

// withAddressesIn merges the stacks that differ only at addresses outside the routines.
func withAddressesIn(stacks []stack, routines []savedRoutine) []stack {
	return mergedBy(stacks, func(f *frame) {
		if !slices.ContainsFunc(routines, func(r savedRoutine) bool { return r.Holds(f.address) }) {
			f.address = 0
		}
	})
}

// mergedBy merges copies of the stacks, in which forget has changed each frame.
func mergedBy(stacks []stack, forget func(*frame)) []stack {
	stacks = slices.Clone(stacks)
	for i := range stacks {
		stacks[i].frames = slices.Clone(stacks[i].frames)
		for j := range stacks[i].frames {
			forget(&stacks[i].frames[j])
		}
	}
	return merged(stacks)
}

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
}

// Routines returns the variant's hot functions, the hottest first. The first
// release saved none, nor can any be saved on Windows or other processors.
func (v *Variant) Routines() []Routine {
	routines := make([]Routine, len(v.source.Routines))
	for i, saved := range v.source.Routines {
		r := Routine{Function: saved.Name}
		at := map[uint64]int{} // the instruction that holds an address
		for n, in := range saved.Instructions() {
			r.Instructions = append(r.Instructions, Instruction{Instruction: in, Source: saved.Texts[lineKey(in.File, in.Line)]})
			for offset := range uint64(in.Size) { // a caller's address is the last byte of its call
				at[in.Address+offset] = n
			}
		}
		for _, s := range v.cpu {
			parts := calls(s.frames)
			for depth, part := range slices.Backward(parts) {
				n, ok := at[part[0].address]
				if !ok {
					continue
				}
				if depth == len(parts)-1 {
					r.Instructions[n].Self += s.cost.NS
					r.Self += s.cost.NS
				} else {
					r.Instructions[n].InCalls += s.cost.NS
				}
				break // a recursion counts once
			}
		}
		routines[i] = r
	}
	return routines
}

// Stretches returns the runs of instructions around those that take at least a
// number of nanoseconds.
func (r Routine) Stretches(leastNS float64) (stretches [][]Instruction) {
	// The instruction that stalled comes before the one that is sampled.
	const before, after = 5, 2
	first, end := 0, 0
	for i, in := range r.Instructions {
		if cost := in.Self + in.InCalls; cost == 0 || cost < leastNS {
			continue
		}
		if len(stretches) == 0 || i-before > end+after {
			first, stretches = max(0, i-before), append(stretches, nil)
		}
		end = min(len(r.Instructions), i+after+1)
		stretches[len(stretches)-1] = r.Instructions[first:end]
	}
	return stretches
}

// StartsLine reports whether instruction i of a stretch has another line than the one before.
func StartsLine(stretch []Instruction, i int) bool {
	return i == 0 || stretch[i].Line != stretch[i-1].Line || stretch[i].File != stretch[i-1].File
}
