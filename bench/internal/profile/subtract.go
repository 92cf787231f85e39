package profile

import (
	"math"
	"slices"
)

// negligible is the amount below which only rounding is left.
const negligible = 1e-6

// subtract takes setUp away from stacks, which hold ops more operations, and
// leaves nothing below zero.
//
// Two samplings seldom stop on the same lines, so matching whole stacks alone
// would leave much behind. What finds no equal stack is taken from the stacks
// that share the most calls with it, down to those that share only its first line.
func subtract(stacks, setUp []stack, ops int64) []stack {
	stacks, setUp = merged(stacks), merged(setUp)
	if sampledApart(stacks, setUp) {
		isSetUp := setUpDetector(stacks, setUp, ops)
		stacks, setUp = slices.DeleteFunc(stacks, isSetUp), slices.DeleteFunc(setUp, isSetUp)
	}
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
	return slices.DeleteFunc(stacks, func(s stack) bool {
		return s.samples < negligible || s.cost.NS+s.cost.Bytes+s.cost.Blocked+s.cost.Contended < negligible
	})
}

// sampledApart reports whether a difference of the two would hold sampling
// error. It holds none if every allocation was recorded, or if setUp is an
// earlier snapshot of the same profile, of which no part can have shrunk.
func sampledApart(stacks, setUp []stack) bool {
	if total := sum(stacks); total.samples == total.cost.Allocs {
		return false
	}
	have := samplesByPrefix(stacks)
	for prefix, owed := range samplesByPrefix(setUp) {
		if owed > have[prefix]+0.5 {
			return true
		}
	}
	return false
}

// setUpDetector returns a test for stacks that belong to the set-up alone. These
// go whole: what subtraction left of them would be noise, charged to the variant.
//
// A call is set-up if it costs about the same with and without the operations,
// and theirs if its cost is clearly in proportion to them. The innermost call
// that is either decides, as one helper may run both.
func setUpDetector(stacks, setUp []stack, ops int64) func(stack) bool {
	// A profile of set-up holds up to this many operations itself.
	const setUpOps = 4
	growth := min(1, float64(ops)/setUpOps)
	have, owed := samplesByPrefix(stacks), samplesByPrefix(setUp)
	return func(s stack) bool {
		if !slices.ContainsFunc(s.frames, isProgram) {
			return false // the collector works for both
		}
		for depth := len(s.frames); depth > 0; depth-- {
			prefix := stackKey(s.frames[:depth])
			with, without := have[prefix], owed[prefix]
			proportional := with * setUpOps / float64(ops+setUpOps)
			switch {
			case with-without < growth*without:
				return true
			case with-without > sigmas*math.Sqrt(with+without) && without < proportional+sigmas*math.Sqrt(proportional+1):
				return false
			}
		}
		return false
	}
}

func samplesByPrefix(stacks []stack) map[string]float64 {
	samples := map[string]float64{}
	for _, s := range stacks {
		for depth := range s.frames {
			samples[stackKey(s.frames[:depth+1])] += s.samples
		}
	}
	return samples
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
		func(s *stack) *float64 { return &s.cost.Blocked },
		func(s *stack) *float64 { return &s.cost.Contended },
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
