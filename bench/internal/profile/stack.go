// Package profile says why one variant is faster than another. Save turns the
// runtime's raw profiles into standard pprof files of one operation; Load reads
// them back, with no need of the sources or of Go, for the report and for
// `hotpath profile`. docs/profiles.md describes the files.
package profile

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// A Cost is what one operation spends.
type Cost struct {
	NS     float64
	Bytes  float64 // allocated
	Allocs float64
}

func (c Cost) plus(d Cost) Cost {
	return Cost{c.NS + d.NS, c.Bytes + d.Bytes, c.Allocs + d.Allocs}
}

func (c Cost) times(factor float64) Cost {
	return Cost{c.NS * factor, c.Bytes * factor, c.Allocs * factor}
}

// weight is the larger of c's shares of the total's time and of its bytes, so
// that one ranking finds both the slow and the wasteful.
func (c Cost) weight(total Cost) float64 {
	return max(share(c.NS, total.NS), share(c.Bytes, total.Bytes))
}

func share(part, whole float64) float64 {
	if whole == 0 {
		return 0
	}
	return part / whole
}

// A frame is a line that was running, or waiting for a call to return.
type frame struct {
	function string
	file     string
	line     int
	start    int  // the function's first line
	inlined  bool // into the frame before it
}

// A stack is a chain of calls, the outermost first, with what was spent at its
// end. A CPU profile gives only the time, an allocation profile only the rest.
type stack struct {
	frames  []frame
	samples float64
	cost    Cost
}

// stackKey identifies frames by function and line, which unlike addresses are
// the same in every build.
func stackKey(frames []frame) string {
	var key strings.Builder
	for _, f := range frames {
		key.WriteString(f.function)
		key.WriteByte(0)
		key.WriteString(strconv.Itoa(f.line))
		key.WriteByte(0)
	}
	return key.String()
}

// merged adds up equal stacks, and orders them by their frames.
func merged(stacks []stack) []stack {
	byKey := map[string]stack{}
	for _, s := range stacks {
		key := stackKey(s.frames)
		sum := byKey[key]
		byKey[key] = stack{s.frames, sum.samples + s.samples, sum.cost.plus(s.cost)}
	}
	return sortedValues(byKey)
}

func sortedValues[K cmp.Ordered, V any](m map[K]V) []V {
	values := make([]V, 0, len(m))
	for _, key := range slices.Sorted(maps.Keys(m)) {
		values = append(values, m[key])
	}
	return values
}

// sum adds up stacks, leaving out their frames.
func sum(stacks []stack) stack {
	var total stack
	for _, s := range stacks {
		total.samples += s.samples
		total.cost = total.cost.plus(s.cost)
	}
	return total
}
