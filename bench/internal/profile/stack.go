// Package profile says why one variant is faster than another. Take runs each
// variant under the sampler. Save turns the raw profiles into standard pprof
// files of one operation, and keeps the hot source, its machine code and the
// compiler's decisions. Load reads them back, with no need of the sources or of
// Go, for the report and for `hotpath profile`. docs/profiles.md describes the files.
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
	// Blocked is the nanoseconds that goroutines wait on channels and locks, and
	// Contended those for which a lock that is held keeps others waiting. Both add
	// up over goroutines, so they can pass NS.
	Blocked, Contended float64
}

func (c Cost) plus(d Cost) Cost {
	return Cost{c.NS + d.NS, c.Bytes + d.Bytes, c.Allocs + d.Allocs, c.Blocked + d.Blocked, c.Contended + d.Contended}
}

func (c Cost) times(factor float64) Cost {
	return Cost{c.NS * factor, c.Bytes * factor, c.Allocs * factor, c.Blocked * factor, c.Contended * factor}
}

// Weight is the largest of c's shares of the total, so that one ranking finds
// the slow, the wasteful and the blocked.
func (c Cost) Weight(total Cost) float64 {
	return max(share(c.NS, total.NS), share(c.Bytes, total.Bytes), share(c.Allocs, total.Allocs),
		share(c.Blocked, total.Blocked), share(c.Contended, total.Contended))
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
	// address is that of the instruction. In a saved profile a frame has one only
	// if it is not inlined, and its machine code was saved.
	address uint64
}

// A stack is a chain of calls, the outermost first, with what was spent at its
// end. A CPU profile gives only the time, and the others only the rest.
type stack struct {
	frames   []frame
	samples  float64
	cost     Cost
	activity Activity // of its time; set by blame
}

// stackKey identifies frames of one build.
func stackKey(frames []frame) string {
	var key strings.Builder
	for _, f := range frames {
		key.WriteString(f.function)
		key.WriteByte(0)
		key.WriteString(strconv.Itoa(f.line))
		key.WriteByte(0)
		key.WriteString(strconv.FormatUint(f.address, 16))
		key.WriteByte(0)
	}
	return key.String()
}

// calls splits frames where a real call was made: each part is one function
// with what was inlined into it.
func calls(frames []frame) (parts [][]frame) {
	for first, i := 0, 1; i <= len(frames); i++ {
		if i == len(frames) || !frames[i].inlined {
			parts, first = append(parts, frames[first:i]), i
		}
	}
	return parts
}

// merged adds up equal stacks, and orders them by their frames.
func merged(stacks []stack) []stack {
	byKey := map[string]stack{}
	for _, s := range stacks {
		key := stackKey(s.frames)
		sum := byKey[key]
		byKey[key] = stack{frames: s.frames, samples: sum.samples + s.samples, cost: sum.cost.plus(s.cost)}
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
