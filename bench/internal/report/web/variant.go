package web

import (
	"maps"
	"math"
	"net/url"
	"slices"
	"strings"

	"example.com/hotpath/bench/internal/explain"
	"example.com/hotpath/bench/internal/profile/stack"
	"example.com/hotpath/bench/internal/report/view"
	"example.com/hotpath/bench/internal/stats"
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
	Profile  *explain.Variant
	workload *explain.Comparison
}

// Flames returns the flame graphs of the named run, by their paths in its profiles folder.
func Flames(r *view.Report, name string) (map[string][]byte, error) {
	results := "../../results/" + url.PathEscape(name) + "/"
	files := map[string][]byte{}
	for section, pages := range newSite(r, name).pagesOf {
		for _, page := range pages {
			flames, err := page.workload.FlameFiles(page.Profile, explain.WayBack{
				Report: results + Index + "#" + url.PathEscape(section.ID) + ".profiles",
				Page:   results + escapePath(Folder+"/"+page.File),
			})
			if err != nil {
				return nil, err
			}
			maps.Copy(files, flames)
		}
	}
	return files, nil
}

func variantPages(s *view.Section, slugs view.Slugs) []*variantPage {
	if s.Profile == nil {
		return nil
	}
	var pages []*variantPage
	for _, workload := range s.Profile.Workloads() {
		for _, v := range s.Variants {
			own, label, table := workload.Variant(v.Name), v.Label(), s.TableOf(workload)
			if own == nil {
				continue
			}
			if len(s.Profile.Others) > 0 {
				label = strings.TrimSpace(table.Label() + " " + v.Name)
			}
			pages = append(pages, &variantPage{
				File: slugs.For(s.ID+" "+label) + ".html", Label: label, Section: s, Table: table,
				Variant: v, Profile: own, workload: workload,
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
func (p *variantPage) Thin() bool { return p.Profile.Samples < explain.MinSamples }

// Share formats a part of the time with its sampling error. It is empty for none.
func (p *variantPage) Share(ns float64) string {
	if ns <= 0 {
		return ""
	}
	return p.Profile.Share(ns)
}

// Collector is the nanoseconds that the garbage collector takes.
func (p *variantPage) Collector() float64 { return p.Profile.Breakdown[stack.Collection] }

// Commands returns those that show more of the variant.
func (p *variantPage) Commands(runName string) []explain.Command {
	return p.workload.Commands(p.Profile, runName)
}

// Functions returns those that take the most time, and those that allocate most.
func (p *variantPage) Functions() []explain.Function {
	var top []explain.Function
	total := p.Profile.Total
	for i, f := range p.Profile.Functions {
		if i < mostFunctions && f.Flat.NS > leastShare*total.NS || f.Flat.Bytes > 4*leastShare*total.Bytes {
			top = append(top, f)
		}
	}
	return top
}

// A differential is a variant's costs beside its baseline's.
type differential struct {
	Baseline              *explain.Variant
	Thin, Unclear         bool // the samples are too few; the measurements give no verdict
	Total                 change
	Activities, Functions []change
}

// A change is one row of a differential.
type change struct {
	explain.Change
	Longest float64 // the change in time that fills the bar
}

// Differential sets the variant against the baseline or, in a history, against the
// commit before. It returns nil if there is none, or if that was not profiled.
func (p *variantPage) Differential() *differential {
	before := p.Table.Before(p.Row())
	if before == nil || p.workload.Variant(before.Impl) == nil {
		return nil
	}
	base := p.workload.Variant(before.Impl)
	d := p.Profile.Against(base)
	longest := 0.0
	for _, c := range slices.Concat(d.Activities, d.Functions, []explain.Change{d.Total}) {
		longest = max(longest, math.Abs(c.Delta().NS))
	}
	notable := func(changes []explain.Change) []change {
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
		functions[i].Name = stack.ShortName(functions[i].Name)
	}
	d.Total.Name = "One operation"
	return &differential{
		Baseline: base, Unclear: d.Verdict == stats.Unclear, Thin: min(base.Samples, p.Profile.Samples) < explain.MinSamples,
		Total: change{d.Total, longest}, Activities: notable(d.Activities), Functions: functions,
	}
}

// activities returns those on which any of the pages' variants spends much time.
func activities(pages []*variantPage) []stack.Activity {
	var notable []stack.Activity
	for a := range stack.Activity(len(stack.Breakdown{})) {
		if slices.ContainsFunc(pages, func(p *variantPage) bool {
			return a == stack.OwnCode || !p.Thin() && p.Profile.Breakdown[a] > 4*leastShare*p.Profile.Total.NS
		}) {
			notable = append(notable, a)
		}
	}
	return notable
}
