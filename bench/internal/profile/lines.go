package profile

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"

	"example.com/hotpath/bench/internal/record/figure"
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
	Breakdown Breakdown // of Self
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
		seenFunction, seenLine := map[string]bool{}, map[frame]bool{}
		for _, f := range slices.Backward(s.frames) {
			if !slices.Contains(own, f.file) {
				continue
			}
			name := f.function + " " + f.file // with //line, one function lies in several files
			if byName[name] == nil {
				byName[name] = &functionLines{name: f.function, file: f.file, start: f.start, lines: map[int]Line{}}
			}
			function, at := byName[name], frame{function: name, line: f.line}
			if !seenFunction[name] {
				function.self, function.cum = function.self.plus(self), function.cum.plus(s.cost)
			}
			if line := function.lines[f.line]; !seenLine[at] {
				line.Self, line.Cum = line.Self.plus(self), line.Cum.plus(s.cost)
				line.Breakdown[s.activity] += self.NS
				function.lines[f.line] = line
			}
			self, seenFunction[name], seenLine[at] = Cost{}, true, true
		}
	}
	total := sum(stacks).cost
	functions := sortedValues(byName)
	slices.SortStableFunc(functions, func(a, b *functionLines) int {
		return cmp.Or(cmp.Compare(b.self.Weight(total), a.self.Weight(total)), cmp.Compare(b.cum.Weight(total), a.cum.Weight(total)))
	})
	return functions
}

// listings sets the costs of the stacks beside the saved source.
func listings(stacks []stack, source variantSource) []Listing {
	var all []Listing
	for _, f := range costsByLine(stacks, source.Own) {
		i := slices.IndexFunc(source.Excerpts, func(e excerpt) bool { return e.Function == f.name && e.File == f.file })
		if i < 0 {
			continue
		}
		listing := Listing{Function: f.name, File: f.file, Self: f.self, Cum: f.cum}
		text := source.Excerpts[i].Lines
		for _, n := range slices.Sorted(maps.Keys(text)) {
			line := f.lines[n]
			line.Number, line.Text = n, text[n]
			listing.Lines = append(listing.Lines, line)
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

// CostlyLines returns up to n of the lines that take the most time, and then up
// to half as many each of those that lead in another cost. All have a share
// worth reading.
func (v *Variant) CostlyLines(n int) []HotLine {
	var lines []HotLine
	for i, q := range slices.Concat(cpuLayout, allocsLayout, waitsLayout) {
		by := func(c Cost) float64 { return *q.of(&c) }
		for _, line := range v.topLines(n/min(i+1, 2), by) {
			if by(line.Self) >= leastShown*by(v.Total) && !slices.Contains(lines, line) {
				lines = append(lines, line)
			}
		}
	}
	return lines
}

// A Column is a cost that is shown beside a line's time.
type Column struct {
	Name   string
	of     func(Cost) float64
	format func(float64) string
}

// Text formats the column's part of a cost. It is empty for none.
func (c Column) Text(cost Cost) string {
	if c.of(cost) == 0 {
		return ""
	}
	return c.format(c.of(cost))
}

// Columns returns the costs other than time that the variant has.
func (v *Variant) Columns() []Column {
	return slices.DeleteFunc([]Column{
		{"allocated", func(c Cost) float64 { return c.Bytes }, figure.Bytes},
		{"objects", func(c Cost) float64 { return c.Allocs }, figure.Count},
		{"blocked", func(c Cost) float64 { return c.Blocked }, figure.Duration},
		{"holds up", func(c Cost) float64 { return c.Contended }, figure.Duration},
	}, func(c Column) bool { return c.of(v.Total) == 0 })
}

// Place returns the line's base name and number: "rotate.go:31".
func (l HotLine) Place() string { return fmt.Sprintf("%s:%d", path.Base(l.File), l.Number) }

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
