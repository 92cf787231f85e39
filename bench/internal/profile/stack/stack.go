// Package stack holds call stacks with their costs, and adds them up by activity
// and by line.
package stack

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// A Cost is what one operation spends.
type Cost struct {
	NS       float64
	Bytes    float64 // allocated
	Allocs   float64
	Retained float64 // bytes that stay live
	// Blocked is the nanoseconds that goroutines wait on channels and locks, and
	// Contended those for which a lock that is held keeps others waiting. Both add
	// up over goroutines, so they can pass NS.
	Blocked, Contended float64
}

// Plus returns the sum of two costs.
func (c Cost) Plus(d Cost) Cost {
	return Cost{c.NS + d.NS, c.Bytes + d.Bytes, c.Allocs + d.Allocs, c.Retained + d.Retained, c.Blocked + d.Blocked, c.Contended + d.Contended}
}

// Times returns a multiple of the cost.
func (c Cost) Times(factor float64) Cost {
	return Cost{c.NS * factor, c.Bytes * factor, c.Allocs * factor, c.Retained * factor, c.Blocked * factor, c.Contended * factor}
}

// Weight is the largest of c's shares of the total, so that one ranking finds
// the lines that lead in any cost.
func (c Cost) Weight(total Cost) float64 {
	return max(Share(c.NS, total.NS), Share(c.Bytes, total.Bytes), Share(c.Allocs, total.Allocs),
		Share(c.Retained, total.Retained), Share(c.Blocked, total.Blocked), Share(c.Contended, total.Contended))
}

// Share returns part/whole, or zero if the whole is.
func Share(part, whole float64) float64 {
	if whole == 0 {
		return 0
	}
	return part / whole
}

// A Frame is a line that was running, or waiting for a call to return.
type Frame struct {
	Function string
	File     string
	Line     int
	Start    int  // the function's first line
	Inlined  bool // into the frame before it
	// Address is that of the instruction. In a saved profile a frame has one only
	// if it is not inlined, and its machine code was saved.
	Address uint64
}

// A Stack is a chain of calls, the outermost first, with what was spent at its
// end. A CPU profile gives only the time, and the others only the rest.
type Stack struct {
	Frames   []Frame
	Samples  float64
	Cost     Cost
	activity Activity // of its time; set by Blame
}

// Key identifies frames of one build.
func Key(frames []Frame) string {
	var key strings.Builder
	for _, f := range frames {
		key.WriteString(f.Function)
		key.WriteByte(0)
		key.WriteString(strconv.Itoa(f.Line))
		key.WriteByte(0)
		key.WriteString(strconv.FormatUint(f.Address, 16))
		key.WriteByte(0)
	}
	return key.String()
}

// Calls splits frames where a real call was made: each part is one function
// with what was inlined into it.
func Calls(frames []Frame) (parts [][]Frame) {
	for first, i := 0, 1; i <= len(frames); i++ {
		if i == len(frames) || !frames[i].Inlined {
			parts, first = append(parts, frames[first:i]), i
		}
	}
	return parts
}

// Merged adds up equal stacks, and orders them by their frames.
func Merged(stacks []Stack) []Stack {
	byKey := map[string]Stack{}
	for _, s := range stacks {
		key := Key(s.Frames)
		sum := byKey[key]
		byKey[key] = Stack{Frames: s.Frames, Samples: sum.Samples + s.Samples, Cost: sum.Cost.Plus(s.Cost)}
	}
	return SortedValues(byKey)
}

// SortedValues returns a map's values in the order of its keys.
func SortedValues[K cmp.Ordered, V any](m map[K]V) []V {
	values := make([]V, 0, len(m))
	for _, key := range slices.Sorted(maps.Keys(m)) {
		values = append(values, m[key])
	}
	return values
}

// Sum adds up stacks, leaving out their frames.
func Sum(stacks []Stack) Stack {
	var total Stack
	for _, s := range stacks {
		total.Samples += s.Samples
		total.Cost = total.Cost.Plus(s.Cost)
	}
	return total
}

// Scale multiplies the costs of stacks.
func Scale(stacks []Stack, factor float64) {
	for i := range stacks {
		stacks[i].Cost = stacks[i].Cost.Times(factor)
	}
}

// MergedBy merges copies of the stacks, in which forget has changed each frame.
func MergedBy(stacks []Stack, forget func(*Frame)) []Stack {
	stacks = slices.Clone(stacks)
	for i := range stacks {
		stacks[i].Frames = slices.Clone(stacks[i].Frames)
		for j := range stacks[i].Frames {
			forget(&stacks[i].Frames[j])
		}
	}
	return Merged(stacks)
}

// A Set is the stacks of one variant's profiles, by the cost that they hold.
type Set struct{ CPU, Allocs, Retained, Waits []Stack }

// All returns every stack, those of the CPU first.
func (s Set) All() []Stack { return slices.Concat(s.CPU, s.Allocs, s.Retained, s.Waits) }

// Blamed is like All, with the CPU's stacks as Blame returns them.
func (s Set) Blamed() []Stack {
	s.CPU = Blame(s.CPU, s.Allocs)
	return s.All()
}
