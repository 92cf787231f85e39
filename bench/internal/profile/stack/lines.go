package stack

import (
	"cmp"
	"slices"
)

// FunctionLines holds the costs of one function's lines.
type FunctionLines struct {
	Name, File string
	Start      int
	Self, Cum  Cost
	Lines      map[int]LineCost
}

// A LineCost is what one line costs.
type LineCost struct {
	// Self is spent on the line, or in the runtime and libraries that it calls.
	// Cum adds the other own functions that it calls.
	Self, Cum Cost
	Breakdown Breakdown // of Self
}

// CostsByLine charges each stack to the innermost of its lines in the own files.
// It returns their functions, the one with the most cost of its own first.
func CostsByLine(stacks []Stack, own []string) []*FunctionLines {
	byName, isOwn := map[string]*FunctionLines{}, In(own)
	for _, s := range stacks {
		self := s.Cost
		seenFunction, seenLine := map[string]bool{}, map[Frame]bool{}
		for _, f := range slices.Backward(s.Frames) {
			if !isOwn(f) {
				continue
			}
			name := f.Function + " " + f.File // with //line, one function lies in several files
			if byName[name] == nil {
				byName[name] = &FunctionLines{Name: f.Function, File: f.File, Start: f.Start, Lines: map[int]LineCost{}}
			}
			function, at := byName[name], Frame{Function: name, Line: f.Line}
			if !seenFunction[name] {
				function.Self, function.Cum = function.Self.Plus(self), function.Cum.Plus(s.Cost)
			}
			if line := function.Lines[f.Line]; !seenLine[at] {
				line.Self, line.Cum = line.Self.Plus(self), line.Cum.Plus(s.Cost)
				line.Breakdown[s.activity] += self.NS
				function.Lines[f.Line] = line
			}
			self, seenFunction[name], seenLine[at] = Cost{}, true, true
		}
	}
	total := Sum(stacks).Cost
	functions := SortedValues(byName)
	slices.SortStableFunc(functions, func(a, b *FunctionLines) int {
		return cmp.Or(cmp.Compare(b.Self.Weight(total), a.Self.Weight(total)), cmp.Compare(b.Cum.Weight(total), a.Cum.Weight(total)))
	})
	return functions
}

// In returns a test for the frames that lie in some files.
func In(files []string) func(Frame) bool {
	set := map[string]bool{}
	for _, file := range files {
		set[file] = true
	}
	return func(f Frame) bool { return set[f.File] }
}

// Innermost returns the index of the last frame that passes a test, or -1.
func Innermost(frames []Frame, is func(Frame) bool) int {
	i := len(frames) - 1
	for i >= 0 && !is(frames[i]) {
		i--
	}
	return i
}
