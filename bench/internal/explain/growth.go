package explain

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"example.com/hotpath/bench/internal/profile/stack"
	"example.com/hotpath/bench/internal/record"
)

// A Growth is a line that costs more in one variant than in another.
type Growth struct {
	Function string
	File     string // import path and base name
	Number   int    // in the later variant
	Text     string
	// Before and After are for one operation. An edited line is set against the
	// lines that it most resembles of those that are gone, and counts all that it calls.
	Before, After float64
}

// Grown is GrownIn for time.
func (c *Comparison) Grown(before, after string, n int) (lines []Growth, known bool) {
	return c.GrownIn(record.Time, before, after, n)
}

// GrownIn returns up to n lines of after whose cost in a unit passes that in before
// by more than sampling error, the largest growth first. known is false if either
// profile is missing or has too few samples, or if profiles do not record the unit.
func (c *Comparison) GrownIn(unit record.Unit, before, after string, n int) (lines []Growth, known bool) {
	base, v := c.Variant(before), c.Variant(after)
	column, recorded := columnOf[unit]
	timed := column.Name == timeColumn.Name
	if base == nil || v == nil || !recorded || timed && min(base.Samples, v.Samples) < MinSamples {
		return nil, false
	}
	for _, listing := range v.Listings {
		lines = append(lines, base.beside(listing, column.of)...)
	}
	lines = slices.DeleteFunc(lines, func(g Growth) bool {
		if timed {
			return !differClearly(base, g.Before, v, g.After) || g.After < g.Before
		}
		return g.After-g.Before <= 2*leastShown*column.of(v.Total) // memory is counted, but on other inputs
	})
	slices.SortStableFunc(lines, func(a, b Growth) int { return cmp.Compare(b.After-b.Before, a.After-a.Before) })
	const negligible = 0.01 // of the largest growth
	if i := slices.IndexFunc(lines, func(g Growth) bool { return g.After-g.Before < negligible*(lines[0].After-lines[0].Before) }); i >= 0 {
		lines = lines[:i]
	}
	return lines[:min(n, len(lines))], true
}

// beside sets the lines of another variant's function beside v's. They are matched
// by their text, as an edit moves their numbers.
func (v *Variant) beside(later Listing, of func(stack.Cost) float64) (lines []Growth) {
	growth := func(l Line, before, after float64) Growth {
		return Growth{later.Function, later.File, l.Number, l.Text, before, after}
	}
	at := slices.IndexFunc(v.Listings, func(l Listing) bool { return l.Function == later.Function && l.File == later.File })
	if at < 0 { // it is new, or was too cheap for its text to be saved
		for _, line := range later.Lines {
			lines = append(lines, growth(line, of(v.ownCosts[later.Function])*stack.Share(of(line.Self), of(later.Self)), of(line.Self)))
		}
		return lines
	}
	earlier := v.Listings[at].Lines
	was, kept := matchLines(earlier, later.Lines)
	var edited []Growth
	for i, line := range later.Lines {
		if j, matched := was[i]; matched {
			lines = append(lines, growth(line, of(earlier[j].Self), of(line.Self)))
		} else if of(line.Cum) > 0 {
			edited = append(edited, growth(line, 0, of(line.Cum)))
		}
	}
	for j, lost := range earlier {
		if !kept[j] && len(edited) > 0 {
			edited[mostLike(strings.TrimSpace(lost.Text), edited)].Before += of(lost.Cum)
		}
	}
	return append(lines, edited...)
}

// mostLike returns the index of the line that is nearest to a text, for its length.
func mostLike(text string, lines []Growth) int {
	distances := make([]float64, len(lines))
	for i, line := range lines {
		other := strings.TrimSpace(line.Text)
		distances[i] = float64(editDistance(text, other)) / float64(1+max(len(text), len(other)))
	}
	return slices.Index(distances, slices.Min(distances))
}

// matchLines returns the earlier index of each later line that has one, and the earlier lines
// that are kept. Of lines with one text, those match whose neighbours are the most alike.
func matchLines(earlier, later []Line) (was map[int]int, kept map[int]bool) {
	const reach = 8 // lines on each side
	same := func(i, j int) bool {
		return min(i, j) >= 0 && i < len(later) && j < len(earlier) && strings.TrimSpace(later[i].Text) == strings.TrimSpace(earlier[j].Text)
	}
	type pair struct{ i, j, alike int }
	var pairs []pair
	for i := range later {
		for j := range earlier {
			if !same(i, j) {
				continue
			}
			p := pair{i, j, 0}
			for _, step := range []int{-1, 1} {
				for n := 1; n <= reach && same(i+n*step, j+n*step); n++ {
					p.alike++
				}
			}
			pairs = append(pairs, p)
		}
	}
	slices.SortStableFunc(pairs, func(a, b pair) int { return b.alike - a.alike })
	was, kept = map[int]int{}, map[int]bool{}
	for _, p := range pairs {
		if _, matched := was[p.i]; !matched && !kept[p.j] {
			was[p.i], kept[p.j] = p.j, true
		}
	}
	return was, kept
}

// differClearly reports whether parts of two variants' times differ by more than sampling error.
func differClearly(a *Variant, ofA float64, b *Variant, ofB float64) bool {
	return math.Abs(ofA-ofB) > sigmas*math.Hypot(a.standardError(ofA), b.standardError(ofB))
}
