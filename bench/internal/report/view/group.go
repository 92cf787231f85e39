package view

import (
	"slices"
	"strconv"
)

// A Group is several tables shown as one.
type Group []*Table

// Joined reports whether the tables are of several sections.
func (g Group) Joined() bool { return g[0].Section != g[len(g)-1].Section }

// Variants returns those of the first table's section.
func (g Group) Variants() []*Variant { return g[0].Section.Variants }

// Measured returns the variants that are in any of the tables.
func (g Group) Measured() []*Variant {
	return slices.DeleteFunc(slices.Clone(g.Variants()), func(v *Variant) bool {
		return !slices.ContainsFunc(g, func(t *Table) bool { return t.Row(v.Name) != nil })
	})
}

// panel lists the tables, a line each.
func (g Group) panel() Panel {
	where := func(t *Table) string {
		if len(g) == 1 {
			return ""
		}
		return g.name(t).Text
	}
	p := Panel{About: g.about(where), Method: g.method(where), Notes: g.notes(where)}
	p.add(g.grid())
	p.addUnits(g, where)
	if !g.Joined() {
		p.Subject = g
	}
	return p
}

// about explains the workloads, each explanation once.
func (g Group) about(where func(*Table) string) []string {
	return g.each(func(t *Table) []string { return paragraphs(t.Record.About) }, where)
}

func (g Group) buildRange() (fewest, most int) {
	fewest = g[0].Builds
	for _, t := range g {
		fewest, most = min(fewest, t.Builds), max(most, t.Builds)
	}
	return fewest, most
}

// builds counts a table's builds, or is empty if all the tables have as many.
func (g Group) builds(t *Table) string {
	if fewest, most := g.buildRange(); fewest == most {
		return ""
	}
	return strconv.Itoa(t.Builds)
}

// mostNamed is how many tables a sentence names before it counts the rest.
const mostNamed = 6

// notes says why variants are absent, and which warnings put a verdict in doubt.
func (g Group) notes(where func(*Table) string) []string {
	return g.each(func(t *Table) []string {
		var all []string
		for _, d := range t.Record.Declined {
			all = append(all, d.Impl+" is absent: "+d.Reason)
		}
		for _, r := range t.Rows {
			if r.SameAs != "" {
				all = append(all, r.Impl+" runs the code of "+r.SameAs)
			}
		}
		for _, doubt := range t.doubts() {
			all = append(all, "Warning: "+doubt)
		}
		return all
	}, where)
}

// A tally gathers distinct items under keys, both in order of arrival.
type tally []tallied

type tallied struct {
	key   string
	items []string
}

func (t *tally) add(key, item string) {
	i := slices.IndexFunc(*t, func(e tallied) bool { return e.key == key })
	if i < 0 {
		i, *t = len(*t), append(*t, tallied{key: key})
	}
	if entry := &(*t)[i]; !slices.Contains(entry.items, item) {
		entry.items = append(entry.items, item)
	}
}
