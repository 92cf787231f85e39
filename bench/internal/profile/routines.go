package profile

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"example.com/hotpath/bench/internal/profile/stack"
	"example.com/hotpath/bench/internal/profile/store"
)

// hotRoutines returns the machine code of the own functions that take the most
// time, counting what they spend in the runtime and in libraries.
func (r rawReader) hotRoutines(cpu []stack.Stack, own []string, read func(file string) (string, error)) (routines []store.Routine) {
	const most, leastShare = 6, 0.02
	if r.binary == nil {
		return nil
	}
	times := map[uint64]float64{} // by entry
	for _, s := range cpu {
		for _, part := range slices.Backward(stack.Calls(s.Frames)) {
			if part[0].Address != 0 && slices.ContainsFunc(part, func(f stack.Frame) bool { return slices.Contains(own, f.File) }) {
				times[r.binary.Entry(part[0].Address)] += s.Cost.NS
				break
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
