package web

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/hotpath/bench/internal/profile"
	"example.com/hotpath/bench/internal/report/view"
)

// Past these, a profile has only its sampling error to add.
const (
	mostFunctions = 12
	mostLines     = 5
	leastShare    = 0.005
)

// A variantPage is what the profiles say of one variant.
type variantPage struct {
	File     string
	Label    string // tells it from the other pages of its section
	Section  *view.Section
	Table    *view.Table // on which it was profiled
	Variant  *view.Variant
	Profile  *profile.Variant
	baseline *profile.Variant
}

func variantPages(s *view.Section, slugs view.Slugs) []*variantPage {
	if s.Profile == nil {
		return nil
	}
	var pages []*variantPage
	for _, workload := range s.Profile.Workloads() {
		for _, v := range s.Variants {
			own, label := workload.Variant(v.Name), v.Label()
			if own == nil {
				continue
			}
			if len(s.Profile.Others) > 0 {
				label = strings.TrimSpace(workload.Workload + " " + v.Name)
			}
			pages = append(pages, &variantPage{
				File: slugs.For(s.ID+" "+label) + ".html", Label: label, Section: s, Table: s.Table(workload.Workload),
				Variant: v, Profile: own, baseline: workload.Baseline,
			})
		}
	}
	return pages
}

// Style is the variant's.
func (p *variantPage) Style() int { return p.Variant.Style }

// Row returns the variant's measurements on the profiled workload, or nil.
func (p *variantPage) Row() *view.Row { return p.Table.Row(p.Variant.Name) }

// Thin reports whether the samples are too few to conclude anything from.
func (p *variantPage) Thin() bool { return p.Profile.Samples < profile.MinSamples }

// Functions returns those that take the most time, and those that allocate most.
func (p *variantPage) Functions() []profile.Function {
	var top []profile.Function
	total := p.Profile.Total
	for i, f := range p.Profile.Functions {
		if i < mostFunctions && f.Flat.NS > leastShare*total.NS || f.Flat.Bytes > 4*leastShare*total.Bytes {
			top = append(top, f)
		}
	}
	return top
}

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

// A differential is a variant's costs beside its baseline's.
type differential struct {
	Baseline              *profile.Variant
	Thin                  bool
	Total                 change
	Activities, Functions []change
}

// A change is one row of a differential.
type change struct {
	profile.Change
	Longest float64 // the change in time that fills the bar
}

// Differential returns nil for the baseline, or if that was not profiled.
func (p *variantPage) Differential() *differential {
	base := p.baseline
	if base == nil || base == p.Profile {
		return nil
	}
	d := p.Profile.Against(base)
	longest := 0.0
	for _, c := range slices.Concat(d.Activities, d.Functions, []profile.Change{d.Total}) {
		longest = max(longest, math.Abs(c.Delta().NS))
	}
	notable := func(changes []profile.Change) []change {
		var kept []change
		for i, c := range changes {
			slow := max(c.Base.NS, c.Variant.NS) > leastShare*max(base.Total.NS, p.Profile.Total.NS)
			greedy := math.Abs(c.Delta().Bytes) > 4*leastShare*max(base.Total.Bytes, p.Profile.Total.Bytes)
			if i < mostFunctions && slow || greedy {
				kept = append(kept, change{c, longest})
			}
		}
		return kept
	}
	functions := notable(d.Functions)
	for i := range functions {
		functions[i].Name = profile.ShortName(functions[i].Name)
	}
	d.Total.Name = "One operation"
	return &differential{
		Baseline: base, Thin: min(base.Samples, p.Profile.Samples) < profile.MinSamples,
		Total: change{d.Total, longest}, Activities: notable(d.Activities), Functions: functions,
	}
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

// activities returns those on which any of the pages' variants spends much time.
func activities(pages []*variantPage) []profile.Activity {
	var notable []profile.Activity
	for a := range profile.Activity(len(profile.Breakdown{})) {
		if slices.ContainsFunc(pages, func(p *variantPage) bool {
			return a == profile.OwnCode || !p.Thin() && p.Profile.Breakdown[a] > 4*leastShare*p.Profile.Total.NS
		}) {
			notable = append(notable, a)
		}
	}
	return notable
}
