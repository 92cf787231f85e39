package explain

import (
	"cmp"
	"maps"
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
	now := byText(later)
	at := slices.IndexFunc(v.Listings, func(l Listing) bool { return l.Function == later.Function && l.File == later.File })
	if at < 0 { // it is new, or was too cheap for its text to be saved
		for _, line := range stack.SortedValues(now) {
			lines = append(lines, growth(line, of(v.ownCosts[later.Function])*stack.Share(of(line.Self), of(later.Self)), of(line.Self)))
		}
		return lines
	}
	earlier := byText(v.Listings[at])
	var edited []Growth
	for _, text := range slices.Sorted(maps.Keys(now)) {
		if was, kept := earlier[text]; kept {
			lines = append(lines, growth(now[text], of(was.Self), of(now[text].Self)))
		} else if of(now[text].Cum) > 0 {
			edited = append(edited, growth(now[text], 0, of(now[text].Cum)))
		}
	}
	for text, lost := range earlier {
		if _, kept := now[text]; !kept && len(edited) > 0 {
			edited[mostLike(text, edited)].Before += of(lost.Cum)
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

// byText adds up a function's lines of equal text, under the number of the most costly.
func byText(listing Listing) map[string]Line {
	lines, weights := map[string]Line{}, map[string]float64{}
	for _, line := range listing.Lines {
		text := strings.TrimSpace(line.Text)
		sum, seen := lines[text]
		if weight := line.Cum.Weight(listing.Cum); !seen || weight > weights[text] {
			sum.Number, sum.Text, weights[text] = line.Number, line.Text, weight
		}
		sum.Self, sum.Cum = sum.Self.Plus(line.Self), sum.Cum.Plus(line.Cum)
		lines[text] = sum
	}
	return lines
}

// differClearly reports whether parts of two variants' times differ by more than sampling error.
func differClearly(a *Variant, ofA float64, b *Variant, ofB float64) bool {
	return math.Abs(ofA-ofB) > sigmas*math.Hypot(a.standardError(ofA), b.standardError(ofB))
}
