package profile

import (
	"cmp"
	"maps"
	"slices"
)

// A Function is one row of a variant's top functions.
type Function struct {
	Name string // with its import path; see ShortName
	Flat Cost   // spent in the function itself
	Cum  Cost   // with all that it calls
}

// A Listing is the source of one hot function.
type Listing struct {
	Function  string
	File      string // import path and base name
	Self, Cum Cost   // as in Line
	Lines     []Line // in order; the numbers skip where a long function was cut
}

// A Line is a line of source and what it costs.
type Line struct {
	Number int
	Text   string
	// Self is spent on the line, or in the runtime and libraries that it calls.
	// Cum adds the variant's other functions that it calls.
	Self, Cum Cost
}

// A HotLine is a line with the place where it is.
type HotLine struct {
	Function, File string
	Line
}

// topFunctions returns every function of the stacks, the most flat time first.
func topFunctions(stacks []stack) []Function {
	byName := map[string]Function{}
	for _, s := range stacks {
		seen := map[string]bool{} // a recursive function counts once
		for i, f := range slices.Backward(s.frames) {
			if seen[f.function] {
				continue
			}
			seen[f.function] = true
			row := byName[f.function]
			row.Name, row.Cum = f.function, row.Cum.plus(s.cost)
			if i == len(s.frames)-1 {
				row.Flat = row.Flat.plus(s.cost)
			}
			byName[f.function] = row
		}
	}
	functions := sortedValues(byName)
	slices.SortStableFunc(functions, func(a, b Function) int {
		return cmp.Or(cmp.Compare(b.Flat.NS, a.Flat.NS), cmp.Compare(b.Cum.NS, a.Cum.NS))
	})
	return functions
}

// functionLines holds the costs of one function's lines.
type functionLines struct {
	name, file string
	start      int
	self, cum  Cost
	lines      map[int]Line
}

// costsByLine charges each stack to the innermost of its lines in the own files.
// It returns their functions, the one with the most cost of its own first.
func costsByLine(stacks []stack, own []string) []*functionLines {
	byName := map[string]*functionLines{}
	for _, s := range stacks {
		self := s.cost
		seenFunction, seenLine := map[string]bool{}, map[string]bool{}
		for i, f := range slices.Backward(s.frames) {
			if !slices.Contains(own, f.file) {
				continue
			}
			if byName[f.function] == nil {
				byName[f.function] = &functionLines{name: f.function, file: f.file, start: f.start, lines: map[int]Line{}}
			}
			function := byName[f.function]
			if !seenFunction[f.function] {
				function.self, function.cum = function.self.plus(self), function.cum.plus(s.cost)
			}
			place := stackKey(s.frames[i : i+1])
			if line := function.lines[f.line]; !seenLine[place] {
				function.lines[f.line] = Line{Self: line.Self.plus(self), Cum: line.Cum.plus(s.cost)}
			}
			self, seenFunction[f.function], seenLine[place] = Cost{}, true, true
		}
	}
	total := sum(stacks).cost
	functions := sortedValues(byName)
	slices.SortStableFunc(functions, func(a, b *functionLines) int {
		return cmp.Or(cmp.Compare(b.self.weight(total), a.self.weight(total)), cmp.Compare(b.cum.weight(total), a.cum.weight(total)))
	})
	return functions
}

// listings sets the costs of the stacks beside the saved source.
func listings(stacks []stack, source variantSource) []Listing {
	var all []Listing
	for _, f := range costsByLine(stacks, source.Own) {
		i := slices.IndexFunc(source.Excerpts, func(e excerpt) bool { return e.Function == f.name })
		if i < 0 {
			continue
		}
		listing := Listing{Function: f.name, File: f.file, Self: f.self, Cum: f.cum}
		text := source.Excerpts[i].Lines
		for _, n := range slices.Sorted(maps.Keys(text)) {
			listing.Lines = append(listing.Lines, Line{n, text[n], f.lines[n].Self, f.lines[n].Cum})
		}
		all = append(all, listing)
	}
	return all
}

// HotLines returns up to n of the listed lines, those that take the most time.
func (v *Variant) HotLines(n int) []HotLine {
	return v.topLines(n, func(c Cost) float64 { return c.NS })
}

// AllocatingLines returns up to n of the listed lines, those that allocate the
// most bytes.
func (v *Variant) AllocatingLines(n int) []HotLine {
	return v.topLines(n, func(c Cost) float64 { return c.Bytes })
}

func (v *Variant) topLines(n int, by func(Cost) float64) []HotLine {
	var lines []HotLine
	for _, listing := range v.Listings {
		for _, line := range listing.Lines {
			if by(line.Self) > 0 {
				lines = append(lines, HotLine{listing.Function, listing.File, line})
			}
		}
	}
	slices.SortStableFunc(lines, func(a, b HotLine) int { return cmp.Compare(by(b.Self), by(a.Self)) })
	return lines[:min(n, len(lines))]
}
