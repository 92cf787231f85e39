package view

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/record/figure"
	"example.com/hotpath/bench/internal/stats"
)

// A Sweep is one workload at rising sizes.
type Sweep struct {
	Group
	stats.Scaling
}

// Title names the sweep within its comparison.
func (s *Sweep) Title() string { return joinSet(" ", s.Sweep, s.Group[0].processors(), "by size") }

func (s *Sweep) panel() Panel {
	named := func(t *Table) string { return "size " + strconv.Itoa(t.size()) }
	gist := "the baseline's time, and the others' speed-ups"
	if s.Group[0].Section.Sided() {
		gist = "the first side's time, and the others' changes in it"
	}
	gist += "; = marks the same speed, and ? an unclear verdict"
	if !s.compares() {
		gist = "the time of one operation"
	}
	if s.hasGrowth() {
		gist += "; a growth of n^2 is a time that rises as the square of the size"
	}
	p := Panel{
		Title: s.Title(), Gist: gist,
		About: slices.Concat(s.about(named), s.crossings(), s.baselines()), Grids: []Grid{s.grid()}, Subject: s,
		Method: s.method(named), Notes: s.notes(named),
	}
	p.addUnits(s.Group, named)
	p.fold("Why a growth exponent is missing", Panel{Notes: s.withheld()})
	var each []Panel
	for _, t := range s.Group {
		full := t.panel()
		full.About, full.Subject, full.Notes, full.Method = nil, nil, nil, nil // the sweep has them
		each = append(each, full)
	}
	p.fold("Each size in full, with intervals and allocations", each...)
	return p
}

func (s *Sweep) compares() bool { return slices.ContainsFunc(s.Group, (*Table).Compares) }

func (s *Sweep) hasGrowth() bool {
	return slices.ContainsFunc(s.Growths, func(g stats.Growth) bool { return g.Withheld == "" })
}

// baselines says at which sizes the speed-ups are over another variant than the first.
func (s *Sweep) baselines() []string {
	usual := s.Measured()[0].Name
	var others tally
	for _, t := range s.Group {
		if t.Baseline().Impl != usual {
			others.add(t.Baseline().Impl, strconv.Itoa(t.size()))
		}
	}
	var all []string
	for _, other := range others {
		all = append(all, fmt.Sprintf("The baseline changes: at size %s, %s is absent and the speed-ups are over %s.",
			enumerate(other.items, mostNamed), usual, other.key))
	}
	return all
}

// growth says how a variant's time rises with the size, if that is known.
func (s *Sweep) growth(v *Variant) string {
	const flat = 0.05 // a smaller exponent is noise, and may be negative
	i := slices.IndexFunc(s.Growths, func(g stats.Growth) bool { return g.Impl == v.Name && g.Withheld == "" })
	switch {
	case i < 0:
		return figure.None
	case math.Abs(s.Growths[i].Exponent) < flat:
		return "flat"
	}
	return fmt.Sprintf("n^%.2f", s.Growths[i].Exponent)
}

// allocs spans a variant's allocations over the sizes. It is empty if several
// variants allocate alike at every size.
func (s *Sweep) allocs(v *Variant) string {
	var counts []string
	differ := !s.compares()
	for _, t := range s.Group {
		differ = differ || slices.ContainsFunc(t.Rows, func(r *Row) bool { return !r.matches(record.Allocs) })
		if r := t.Row(v.Name); r != nil {
			counts = append(counts, r.Allocs())
		}
	}
	switch counts = slices.Compact(counts); {
	case !differ:
		return ""
	case len(counts) == 1:
		return counts[0]
	}
	return counts[0] + "…" + counts[len(counts)-1]
}

// withheld says why growth exponents are missing.
func (s *Sweep) withheld() []string {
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

func (s *Sweep) crossings() []string {
	var all []string
	for _, x := range s.Crossovers {
		all = append(all, fmt.Sprintf("%s is faster than %s up to size %d, and slower from size %d.", x.Before, x.After, x.UpTo, x.From))
	}
	return all
}
