package view

import (
	"slices"
	"strings"

	"example.com/hotpath/bench/internal/record"
)

// A Concern is every warning of one kind, with each piece of advice once.
type Concern struct {
	Kind   record.WarningKind
	Cases  []Case
	Advice []string
}

// A Case is one warning.
type Case struct {
	Where   string // empty if it concerns everything in view
	Message string
}

var concernTitles = map[record.WarningKind]string{
	record.BusyMachine:  "Busy machine",
	record.Placement:    "Sensitive to placement",
	record.Process:      "Differs between processes",
	record.Heap:         "Few collections",
	record.Collector:    "Hinges on the collector",
	record.Contradicted: "Contradicted by solo runs",
	record.Suspect:      "Suspect benchmark",
	record.ShortCall:    "Very short calls",
	record.FewInputs:    "Few inputs",
	record.RareCost:     "Rare costs",
	record.ControlOff:   "The control is off",
	record.Unseeded:     "Inputs that change between builds",
	record.FewBuilds:    "Few builds",
	record.OneCore:      "Goroutines on one core",
	record.OverBudget:   "Cut short by the budget",
	record.Skipped:      "Skipped",
	record.OneSided:     "On one side only",
	record.Failure:      "Failed or hung",
	record.NotPaired:    "Not paired",
	record.Incomplete:   "Incomplete",
	record.SidesDiffer:  "The sides",
}

// Title names the kind of warning.
func (c Concern) Title() string {
	if title, ok := concernTitles[c.Kind]; ok {
		return title
	}
	return capital(strings.ReplaceAll(string(c.Kind), "-", " "))
}

// Lines returns a line for each distinct message, with where it applies.
func (c Concern) Lines() []string {
	var messages tally
	for _, one := range c.Cases {
		messages.add(one.Message, one.Where)
	}
	var lines []string
	for _, m := range messages {
		places := slices.DeleteFunc(m.items, func(place string) bool { return place == "" })
		lines = append(lines, joinSet(": ", enumerate(places, mostNamed), sentence(m.key)))
	}
	return lines
}

type concerns []Concern

func (all *concerns) add(where string, warnings []record.Warning) {
	for _, w := range warnings {
		i := slices.IndexFunc(*all, func(c Concern) bool { return c.Kind == w.Kind })
		if i < 0 {
			i, *all = len(*all), append(*all, Concern{Kind: w.Kind})
		}
		c := &(*all)[i]
		c.Cases = append(c.Cases, Case{Where: joinSet(" ", where, w.Impl), Message: w.Message})
		if advice := sentence(w.Advice); w.Advice != "" && !slices.Contains(c.Advice, advice) {
			c.Advice = append(c.Advice, advice)
		}
	}
}
