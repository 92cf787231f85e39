package view

import (
	"cmp"
	"fmt"
	"slices"
)

// A Scale is one workload on a rising number of processors.
type Scale struct{ Group }

// scales returns the workloads that were measured at several values of GOMAXPROCS.
func (s *Section) scales() []Scale {
	var all []Scale
	for _, t := range s.Tables {
		if t.Record.Procs == 0 {
			continue
		}
		i := slices.IndexFunc(all, func(scale Scale) bool { return scale.Group[0].Workload() == t.Workload() })
		if i < 0 {
			i, all = len(all), append(all, Scale{})
		}
		all[i].Group = append(all[i].Group, t)
	}
	for _, scale := range all {
		slices.SortFunc(scale.Group, func(a, b *Table) int { return cmp.Compare(a.Record.Procs, b.Record.Procs) })
	}
	return slices.DeleteFunc(all, func(scale Scale) bool { return len(scale.Group) < 2 })
}

// Title names the scale within its comparison.
func (s Scale) Title() string { return joinSet(" ", s.Group[0].Workload(), "by processors") }

// Gain is how many times faster a variant is in a table than on the fewest
// processors. It is zero if the variant is absent from either.
func (s Scale) Gain(t *Table, v *Variant) float64 {
	first, here := s.Group[0].Row(v.Name), t.Row(v.Name)
	if first == nil || here == nil {
		return 0
	}
	return first.NsPerOp / here.NsPerOp
}

func (s Scale) panel() Panel {
	grid := s.across("cpu", func(t *Table) int { return t.Record.Procs }, func(t *Table, v *Variant) Cell {
		cell := Cell{Text: t.Row(v.Name).Time()}
		if t != s.Group[0] {
			cell.Aside = Ratio(s.Gain(t, v))
		}
		return cell
	})
	return Panel{
		Title: s.Title(), Grids: []Grid{grid}, Subject: s,
		Gist:   fmt.Sprintf("each time, and how many times faster it is than at %s", s.Group[0].processors()),
		Method: []string{"Each number of processors was measured separately, so these ratios have no interval."},
	}
}
