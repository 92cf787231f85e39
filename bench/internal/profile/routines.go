package profile

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"example.com/hotpath/bench/internal/profile/stack"
	"example.com/hotpath/bench/internal/profile/store"
)

// hotRoutines returns the machine code of the own functions that take the most time,
// with what they spend in the runtime. Time in libraries, of which their
// instructions show nothing, counts for little.
func (r rawReader) hotRoutines(cpu []stack.Stack, own []string, read func(file string) (string, error)) (routines []store.Routine) {
	const most, leastShare, ofLibraries = 6, 0.01, 0.1
	if r.binary == nil {
		return nil
	}
	times, isOwn := map[uint64]float64{}, stack.In(own) // by entry
	for _, s := range cpu {
		weight := 1.0
		for _, call := range slices.Backward(stack.Calls(s.Frames)) {
			if call[0].Address != 0 && slices.ContainsFunc(call, isOwn) {
				times[r.binary.Entry(call[0].Address)] += weight * s.Cost.NS
				break
			}
			if stack.IsProgram(call[0]) {
				weight = ofLibraries
			}
		}
	}
	entries := slices.SortedFunc(maps.Keys(times), func(a, b uint64) int { return cmp.Or(cmp.Compare(times[b], times[a]), cmp.Compare(a, b)) })
	lines := map[string][]string{} // by file
	for _, entry := range entries[:min(most, len(entries))] {
		f, err := r.binary.Function(entry)
		if err != nil || times[entry] < leastShare*stack.Sum(cpu).Cost.NS {
			continue
		}
		f.Name = stack.WithoutTypeArguments(f.Name)
		for address, callee := range f.Callees {
			f.Callees[address] = stack.ShortName(stack.WithoutTypeArguments(callee))
		}
		routine := store.Routine{Function: *f, Texts: map[string]string{}}
		for i := range routine.Spans {
			span := &routine.Spans[i]
			span.File = r.name(span.File, f.Name)
			if lines[span.File] == nil {
				text, _ := read(span.File) // the instructions are of use without it
				lines[span.File] = splitLines(text)
			}
			if span.Line <= len(lines[span.File]) {
				routine.Texts[store.LineKey(span.File, span.Line)] = strings.TrimSpace(lines[span.File][span.Line-1])
			}
		}
		routines = append(routines, routine)
	}
	return routines
}

// withAddressesIn merges the stacks that differ only at addresses outside the routines.
func withAddressesIn(stacks []stack.Stack, routines []store.Routine) []stack.Stack {
	return stack.MergedBy(stacks, func(f *stack.Frame) {
		if !slices.ContainsFunc(routines, func(r store.Routine) bool { return r.Holds(f.Address) }) {
			f.Address = 0
		}
	})
}
