package view

import (
	"slices"
	"strconv"
	"strings"

	"example.com/hotpath/bench/internal/stats"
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
	p := Panel{About: g.about(where), SmallPrint: g.method(where), Notes: notesOn(g, " at ", where), Concerns: g.concerns(where)}
	p.add(g.grid())
	p.addUnits(g, where)
	if !g.Joined() {
		p.Subject = g
	}
	return p
}

// about explains the workloads, each explanation once.
func (g Group) about(where func(*Table) string) []string {
	var abouts tally
	for _, t := range g {
		if t.Record.About != "" {
			abouts.add(t.Record.About, where(t))
		}
	}
	var all []string
	for _, about := range abouts {
		if len(about.items) < len(g) {
			about.key = joinSet(": ", enumerate(about.items, mostNamed), about.key)
		}
		all = append(all, sentence(about.key))
	}
	return all
}

// method says how the tables were measured, and for how long.
func (g Group) method(where func(*Table) string) string {
	fewest, most := g.buildRange()
	count := Plural(most, g[0].sample())
	if fewest < most {
		count = strconv.Itoa(fewest) + " to " + count
	}
	if endings := g.mostly((*Table).ending, where); endings != fixedEnding {
		count += " (" + endings + ")"
	}
	checks := checking(!slices.ContainsFunc(g, func(t *Table) bool { return !t.Record.Checked }))
	if slices.ContainsFunc(g, func(t *Table) bool { return t.Record.Rechecked > 0 }) {
		checks += " (the second pass had time for only some inputs)"
	}
	return joinSet(", ", g.mostly((*Table).way, where), count, checks)
}

// mostly gives what is said of most of the tables, and names those that differ.
func (g Group) mostly(say, where func(*Table) string) string {
	var sayings tally
	for _, t := range g {
		sayings.add(say(t), where(t))
	}
	slices.SortStableFunc(sayings, func(a, b tallied) int { return len(b.items) - len(a.items) })
	text := sayings[0].key
	for _, other := range sayings[1:] {
		text += ", but " + other.key + " for " + enumerate(other.items, mostNamed)
	}
	return text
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

func (g Group) concerns(where func(*Table) string) []Concern {
	var all concerns
	for _, t := range g {
		all.add(where(t), t.Warnings)
	}
	return all
}

// mostNamed is how many tables a sentence names before it counts the rest.
const mostNamed = 6

// notesOn says why variants are absent and what would settle unclear verdicts:
// each thing once, with the tables to which it applies.
func notesOn(tables []*Table, preposition string, where func(*Table) string) []string {
	const placeholder = "\x00" // where the tables are to be named
	var notes tally
	for _, t := range tables {
		for _, d := range t.Record.Declined {
			notes.add(d.Impl+" is absent"+placeholder+": "+d.Reason, where(t))
		}
		for _, r := range t.Rows {
			if r.SameAs != "" {
				notes.add(r.Impl+" runs the code of "+r.SameAs+placeholder, where(t))
			}
			if r.Verdict == stats.Unclear && r.Settle != "" {
				notes.add(r.Impl+" is unclear"+placeholder+": "+r.Settle, where(t))
			}
		}
	}
	var all []string
	for _, note := range notes {
		at := enumerate(note.items, mostNamed)
		if at != "" {
			at = preposition + at
		}
		all = append(all, sentence(strings.Replace(note.key, placeholder, at, 1)))
	}
	return all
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
