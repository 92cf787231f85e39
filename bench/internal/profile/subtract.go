package profile

import "slices"

// negligible is the fraction of a sample below which only rounding is left.
const negligible = 1e-6

// subtract takes the samples of setUp away from stacks, leaving none below zero.
//
// Two samplings of the same set-up seldom stop on the same lines, so matching
// whole stacks alone would leave much of it in. What finds no equal stack is
// taken from the stacks that share the most calls with it, down to those that
// share only its first line.
func subtract(stacks, setUp []stack) []stack {
	stacks, setUp = merged(stacks), merged(setUp)
	deepest := 0
	for _, s := range setUp {
		deepest = max(deepest, len(s.frames))
	}
	for depth := deepest + 1; depth > 0; depth-- {
		have := byPrefix(stacks, depth)
		for prefix, owed := range byPrefix(setUp, depth) {
			cancel(have[prefix], owed)
		}
	}
	return slices.DeleteFunc(stacks, func(s stack) bool { return s.samples < negligible })
}

func byPrefix(stacks []stack, depth int) map[string][]*stack {
	groups := map[string][]*stack{}
	for i := range stacks {
		if s := &stacks[i]; s.samples >= negligible {
			prefix := stackKey(s.frames[:min(depth, len(s.frames))])
			groups[prefix] = append(groups[prefix], s)
		}
	}
	return groups
}

// cancel takes the same amount from both groups, as much as the smaller has.
// Each quantity goes separately: one line can allocate objects of many sizes.
func cancel(have, owed []*stack) {
	for _, quantity := range []func(*stack) *float64{
		func(s *stack) *float64 { return &s.samples },
		func(s *stack) *float64 { return &s.cost.NS },
		func(s *stack) *float64 { return &s.cost.Bytes },
		func(s *stack) *float64 { return &s.cost.Allocs },
	} {
		groups := [2][]*stack{have, owed}
		var totals [2]float64
		for i, group := range groups {
			for _, s := range group {
				totals[i] += *quantity(s)
			}
		}
		for i, group := range groups {
			for _, s := range group {
				*quantity(s) *= share(totals[i]-min(totals[0], totals[1]), totals[i])
			}
		}
	}
}
