package view

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/hotpath/bench/internal/record/figure"
	"example.com/hotpath/bench/internal/stats"
)

// A Group is several tables shown as one.
type Group []*Table

// Joined reports whether the tables are of several sections.
func (g Group) Joined() bool { return g[0].Section != g[len(g)-1].Section }

// Variants returns those of the first table's section.
func (g Group) Variants() []*Variant { return g[0].Section.Variants }

// Method says how the tables were measured.
func (g Group) Method() string {
	var methods []string
	for _, t := range g {
		if method := t.Method(); !slices.Contains(methods, method) {
			methods = append(methods, method)
		}
	}
	return strings.Join(methods, "; or ")
}

// Notes merges the notes of the tables.
func (g Group) Notes() []string {
	return notesOn(g, " at ", func(t *Table) string { return g.name(t).Text })
}

// A Sweep is one workload at rising sizes.
type Sweep struct {
	Group
	stats.Scaling
}

// Variants returns those that ran at any size.
func (s *Sweep) Variants() []*Variant {
	return slices.DeleteFunc(slices.Clone(s.Group.Variants()), func(v *Variant) bool {
		return !slices.ContainsFunc(s.Group, func(t *Table) bool { return t.Row(v.Name) != nil })
	})
}

// Title names the sweep within its comparison.
func (s *Sweep) Title() string { return joinSet(" ", s.Sweep, "by size") }

// Notes merges the notes of the tables.
func (s *Sweep) Notes() []string {
	return notesOn(s.Group, " at size ", func(t *Table) string { return strconv.Itoa(t.Record.Size) })
}

// growth says how a variant's time rises with the size, if that is known.
func (s *Sweep) growth(v *Variant) string {
	for _, g := range s.Growths {
		if g.Impl == v.Name && g.Withheld == "" {
			return "n^" + strings.Replace(fmt.Sprintf("%.2f", g.Exponent), "-0.00", "0.00", 1)
		}
	}
	return figure.None
}

// Withheld says why growth exponents are missing.
func (s *Sweep) Withheld() []string {
	var reasons tally
	for _, g := range s.Growths {
		if g.Withheld != "" {
			reasons.add(g.Withheld, g.Impl)
		}
	}
	var notes []string
	for _, r := range reasons {
		notes = append(notes, sentence("No exponent for "+enumerate(r.items, len(r.items))+": "+r.key))
	}
	return notes
}

// Crossings words the crossovers.
func (s *Sweep) Crossings() []string {
	var all []string
	for _, x := range s.Crossovers {
		all = append(all, fmt.Sprintf("%s is faster than %s up to size %d, and slower from size %d.", x.Before, x.After, x.UpTo, x.From))
	}
	return all
}

// notesOn says each thing once, with the tables to which it applies.
func notesOn(tables []*Table, preposition string, where func(*Table) string) []string {
	const placeholder = "\x00" // where the tables are to be named
	var notes tally
	for _, t := range tables {
		for _, d := range t.Record.Declined {
			notes.add(d.Impl+" is absent"+placeholder+": "+d.Reason, where(t))
		}
		for _, r := range t.Rows {
			if r.Verdict == stats.Unclear && r.Settle != "" {
				notes.add(r.Impl+" is unclear"+placeholder+": "+r.Settle, where(t))
			}
			if len(r.Metrics) > 0 {
				notes.add(r.Variant.Label()+" reports"+placeholder+": "+r.metrics(), where(t))
			}
		}
	}
	var all []string
	for _, note := range notes {
		at := enumerate(note.items, 6)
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

func sentence(s string) string { return strings.TrimRight(s, ". ") + "." }
