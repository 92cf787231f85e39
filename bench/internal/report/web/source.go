package web

import (
	"math"
	"slices"
	"strconv"

	"example.com/hotpath/bench/internal/profile"
)

// HotLines returns the lines that take the most time or allocate the most.
func (p *variantPage) HotLines() []profile.HotLine {
	total := p.Profile.Total
	lines := slices.DeleteFunc(p.Profile.HotLines(mostLines), func(l profile.HotLine) bool { return l.Self.NS < leastShare*total.NS })
	for _, l := range p.Profile.AllocatingLines(mostLines) {
		if l.Self.Bytes >= leastShare*total.Bytes && !slices.Contains(lines, l) {
			lines = append(lines, l)
		}
	}
	return lines
}

// Anchor returns the id of a listed line, if it is one of HotLines.
func (p *variantPage) Anchor(function string, line profile.Line) string {
	if line.Self == (profile.Cost{}) {
		return ""
	}
	i := slices.IndexFunc(p.HotLines(), func(l profile.HotLine) bool { return l.Function == function && l.Line == line })
	if i < 0 {
		return ""
	}
	return "hot-" + strconv.Itoa(i+1)
}

// Listings returns the source of the functions that matter, cut to the
// surroundings of the lines that cost anything.
func (p *variantPage) Listings() []profile.Listing {
	const leastFunctionShare = 0.03
	var listings []profile.Listing
	total, hot := p.Profile.Total, p.HotLines()
	for _, l := range p.Profile.Listings {
		if l.Self.NS > leastFunctionShare*total.NS || l.Self.Bytes > leastFunctionShare*total.Bytes ||
			slices.ContainsFunc(hot, func(h profile.HotLine) bool { return h.Function == l.Function }) {
			l.Lines = withoutColdStretches(l.Lines)
			listings = append(listings, l)
		}
	}
	return listings
}

func withoutColdStretches(lines []profile.Line) []profile.Line {
	const shownWhole, context = 30, 3
	if len(lines) <= shownWhole {
		return lines
	}
	var kept []profile.Line
	for i, line := range lines {
		around := lines[max(0, i-context):min(len(lines), i+context+1)]
		if i == 0 || slices.ContainsFunc(around, func(l profile.Line) bool { return l.Cum != profile.Cost{} }) {
			kept = append(kept, line)
		}
	}
	return kept
}

// Heat is the strength, in percent, of a line's tint.
func (p *variantPage) Heat(line profile.Line) int {
	const strongest = 0.6 // leaves the text legible
	share := max(extent(line.Self.NS, p.Profile.Total.NS), extent(line.Self.Bytes, p.Profile.Total.Bytes)/4)
	return int(strongest * 10 * math.Sqrt(float64(share)))
}

// inCalls is the time of a line that other listings account for.
func inCalls(line profile.Line) float64 {
	if ns := line.Cum.NS - line.Self.NS; ns > line.Cum.NS*1e-6 {
		return ns
	}
	return 0
}

// skips reports whether lines were left out before the listing's line i.
func skips(l profile.Listing, i int) bool { return i > 0 && l.Lines[i].Number > l.Lines[i-1].Number+1 }
