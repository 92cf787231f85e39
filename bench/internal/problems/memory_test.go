package problems

import (
	"math"
	"runtime/debug"
	"testing"
)

func TestLimitGrowth(t *testing.T) {
	const budget, unlimited = 1 << 40, math.MaxInt64
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(-1))
	for name, c := range map[string]struct{ previous, budget, least, most int64 }{
		"the budget is added to the present size": {unlimited, budget, budget + headroom, 2 * budget},
		"a lower limit stays":                     {budget / 2, budget, budget / 2, budget / 2},
		"the largest budget does not overflow":    {unlimited, unlimited, unlimited, unlimited},
	} {
		debug.SetMemoryLimit(c.previous)
		restore := limitGrowth(c.budget)
		during := debug.SetMemoryLimit(-1)
		restore()
		if after := debug.SetMemoryLimit(-1); during < c.least || during > c.most || after != c.previous {
			t.Errorf("%s: the limit went from %d to %d to %d", name, c.previous, during, after)
		}
	}
}
