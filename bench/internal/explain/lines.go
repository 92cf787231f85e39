package explain

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"

	"example.com/hotpath/bench/internal/profile/stack"
	"example.com/hotpath/bench/internal/profile/store"
)

// A Function is one row of a variant's top functions.
type Function struct {
	Name string     // with its import path; see ShortName
	Flat stack.Cost // spent in the function itself
	Cum  stack.Cost // with all that it calls
}

// A Listing is the source of one hot function.
type Listing struct {
	Function  string
	File      string     // import path and base name
	Self, Cum stack.Cost // as in Line
	Lines     []Line     // in order; the numbers skip where a long function was cut
}

// A Line is a line of source and what it costs.
type Line struct {
	Number int
	Text   string
	// Self is spent on the line, or in the runtime and libraries that it calls.
	// Cum adds the variant's other functions that it calls.
	Self, Cum stack.Cost
	Breakdown stack.Breakdown // of Self
}

// A HotLine is a line with the place where it is.
type HotLine struct {
	Function, File string
	Line
}

// topFunctions returns every function of the stacks, the most flat time first.
func topFunctions(stacks []stack.Stack) []Function {
	byName := map[string]Function{}
	for _, s := range stacks {
		seen := map[string]bool{} // a recursive function counts once
		for i, f := range slices.Backward(s.Frames) {
			if seen[f.Function] {
				continue
			}
			seen[f.Function] = true
			row := byName[f.Function]
			row.Name, row.Cum = f.Function, row.Cum.Plus(s.Cost)
			if i == len(s.Frames)-1 {
				row.Flat = row.Flat.Plus(s.Cost)
			}
			byName[f.Function] = row
		}
	}
	functions := stack.SortedValues(byName)
	slices.SortStableFunc(functions, func(a, b Function) int {
		return cmp.Or(cmp.Compare(b.Flat.NS, a.Flat.NS), cmp.Compare(b.Cum.NS, a.Cum.NS))
	})
	return functions
}

// listings sets the costs of the functions beside the saved source.
func listings(functions []*stack.FunctionLines, source store.Source) []Listing {
	var all []Listing
	for _, f := range functions {
		i := slices.IndexFunc(source.Excerpts, func(e store.Excerpt) bool { return e.Function == f.Name && e.File == f.File })
		if i < 0 {
			continue
		}
		listing := Listing{Function: f.Name, File: f.File, Self: f.Self, Cum: f.Cum}
		text := source.Excerpts[i].Lines
		for _, n := range slices.Sorted(maps.Keys(text)) {
			cost := f.Lines[n]
			listing.Lines = append(listing.Lines, Line{n, text[n], cost.Self, cost.Cum, cost.Breakdown})
		}
		all = append(all, listing)
	}
	return all
}

// HotLines returns up to n of the listed lines, those that take the most time.
func (v *Variant) HotLines(n int) []HotLine {
	return v.topLines(n, timeColumn.of)
}

// AllocatingLines returns up to n of the listed lines, those that allocate the
// most bytes.
func (v *Variant) AllocatingLines(n int) []HotLine {
	return v.topLines(n, bytesColumn.of)
}

// CostlyLines returns up to n of the lines that take the most time, and then up
// to half as many each of those that lead in another cost. All have a share
// worth reading.
func (v *Variant) CostlyLines(n int) []HotLine { return v.costlyLines(n, timeColumn) }

func (v *Variant) costlyLines(n int, first Column) (lines []HotLine) {
	for i, column := range slices.Insert(v.Columns(), 0, first) {
		for _, line := range v.topLines(n/min(i+1, 2), column.of) {
			if column.of(line.Self) >= leastShown*column.of(v.Total) && !slices.Contains(lines, line) {
				lines = append(lines, line)
			}
		}
	}
	return lines
}

// Place returns the line's base name and number: "rotate.go:31".
func (l HotLine) Place() string { return fmt.Sprintf("%s:%d", path.Base(l.File), l.Number) }

func (v *Variant) topLines(n int, by func(stack.Cost) float64) []HotLine {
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
