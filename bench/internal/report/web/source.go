package web

import (
	"fmt"
	"html/template"
	"math"
	"regexp"
	"slices"

	"example.com/hotpath/bench/internal/explain"
	"example.com/hotpath/bench/internal/profile/stack"
)

// HotLines returns the lines that lead in any cost.
func (p *variantPage) HotLines() []explain.HotLine { return p.Profile.CostlyLines(mostLines) }

// Findings returns those that open the page. The rest are beside their lines.
func (p *variantPage) Findings() []explain.Finding { return p.Profile.Findings(mostLines) }

// FindingsOn returns the findings on a line of a listing.
func (p *variantPage) FindingsOn(l explain.Listing, line explain.Line) []explain.Finding {
	return p.Profile.FindingsOn(explain.HotLine{Function: l.Function, File: l.File, Line: line})
}

// Anchor returns the id of a listed line, if it has a cost and so may be linked to.
func (p *variantPage) Anchor(function, file string, line explain.Line) string {
	if line.Cum == (stack.Cost{}) {
		return ""
	}
	i := slices.IndexFunc(p.Profile.Listings, func(l explain.Listing) bool { return l.Function == function && l.File == file })
	return fmt.Sprint("line-", i, "-", line.Number)
}

// withCode escapes a sentence, and sets what it has in backticks as code.
func withCode(sentence string) template.HTML {
	return template.HTML(backticks.ReplaceAllString(template.HTMLEscapeString(sentence), "<code>$1</code>"))
}

var backticks = regexp.MustCompile("`([^`]*)`")

// An assembly is the hot parts of a routine.
type assembly struct {
	explain.Routine
	HotParts [][]explain.Instruction
}

// Assembly returns the hottest instructions. `hotpath profile --asm` has the rest.
func (p *variantPage) Assembly() (shown []assembly) {
	const mostRows = 160
	routines := p.Profile.Routines()
	for least := leastShare * p.Profile.Total.NS; least > 0; least *= 1.5 {
		rows := 0
		shown = nil
		for _, r := range routines {
			if parts := r.HotParts(least); len(parts) > 0 {
				shown, rows = append(shown, assembly{r, parts}), rows+len(slices.Concat(parts...))
			}
		}
		if rows <= mostRows {
			break
		}
	}
	return shown
}

// Listings returns the source of the functions that matter, cut to the
// surroundings of the lines that cost anything.
func (p *variantPage) Listings() []explain.Listing {
	const leastFunctionShare = 0.03
	var listings []explain.Listing
	total, hot := p.Profile.Total, p.HotLines()
	for _, finding := range p.Findings() {
		hot = append(hot, finding.HotLine)
	}
	for _, l := range p.Profile.Listings {
		if l.Self.Weight(total) > leastFunctionShare || slices.ContainsFunc(hot, func(h explain.HotLine) bool { return h.Function == l.Function }) {
			l.Lines = withoutColdParts(l.Lines)
			listings = append(listings, l)
		}
	}
	return listings
}

func withoutColdParts(lines []explain.Line) []explain.Line {
	const shownWhole, context = 30, 3
	if len(lines) <= shownWhole {
		return lines
	}
	var kept []explain.Line
	for i, line := range lines {
		around := lines[max(0, i-context):min(len(lines), i+context+1)]
		if i == 0 || slices.ContainsFunc(around, func(l explain.Line) bool { return l.Cum != stack.Cost{} }) {
			kept = append(kept, line)
		}
	}
	return kept
}

// Heat is the strength, in percent, of a line's tint.
func (p *variantPage) Heat(line explain.Line) int {
	return max(p.TimeHeat(line.Self.NS), heat(line.Self.Weight(p.Profile.Total))/2)
}

// TimeHeat is the tint for so many nanoseconds.
func (p *variantPage) TimeHeat(ns float64) int {
	return heat(float64(extent(ns, p.Profile.Total.NS)) / 100)
}

func heat(share float64) int {
	const strongest = 60 // leaves the text legible
	return int(strongest * math.Sqrt(share))
}

// inCalls is the time of a line that other listings account for.
func inCalls(line explain.Line) float64 {
	if ns := line.Cum.NS - line.Self.NS; ns > line.Cum.NS*1e-6 {
		return ns
	}
	return 0
}

// skips reports whether lines were left out before the listing's line i.
func skips(l explain.Listing, i int) bool { return i > 0 && l.Lines[i].Number > l.Lines[i-1].Number+1 }
