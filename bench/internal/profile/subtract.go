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
