package profile

import (
	"slices"

	"example.com/hotpath/bench/internal/profile/stack"
)

// subtract takes an earlier snapshot of the same profile away from stacks.
func subtract(stacks, earlier []stack.Stack) []stack.Stack {
	const negligible = 1e-6 // only rounding is left
	for i := range earlier {
		earlier[i].Samples *= -1
	}
	stack.Scale(earlier, -1)
	return slices.DeleteFunc(stack.Merged(slices.Concat(stacks, earlier)), func(s stack.Stack) bool {
		return s.Samples < negligible || s.Cost.NS+s.Cost.Bytes+s.Cost.Blocked+s.Cost.Contended < negligible
	})
}

// leaked returns what grew between two runs' live memory, of which the longer had
// several times the operations. A cache, a pool or the latest result is about as
// large after both, and a leak is in proportion.
func leaked(longer, shorter []stack.Stack) []stack.Stack {
	const leastGrowth = 2
	before := map[string]stack.Stack{}
	for _, s := range stack.Merged(shorter) {
		before[stack.Key(s.Frames)] = s
	}
	var leaks []stack.Stack
	for _, s := range stack.Merged(longer) {
		was := before[stack.Key(s.Frames)]
		if s.Cost.Retained >= leastGrowth*was.Cost.Retained {
			s.Cost.Retained -= was.Cost.Retained
			leaks = append(leaks, s)
		}
	}
	return leaks
}
