package view

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/hotpath/bench/internal/stats"
)

// A pair is a headline that a comparison named for itself.
type pair struct {
	Headline
	analysis *stats.Pair
}

// pairs gives each named pair its result, where it flips, its worth and its cause.
func (r *Report) pairs() Panel {
	var all []pair
	var headlines []Headline
	for _, s := range r.Sections {
		for i, named := range s.analysis.Pairs {
			result := named.Results[named.Headline]
			t := s.Tables[result.Table]
			h := Headline{t, t.Row(named.After), t.Row(named.Before), result.Speedup, result.Verdict}
			all, headlines = append(all, pair{h, &s.analysis.Pairs[i]}), append(headlines, h)
		}
	}
	if len(all) == 0 {
		return Panel{}
	}
	p := Panel{Title: "Pairs"}
	workload := p.hoistWorkload(headlines)
	g := tabulate(all,
		words("", func(x pair) Cell {
			return Cell{Text: cmp.Or(x.analysis.Title, x.Table.Section.Name), Aside: workload(x.Headline), Section: x.Table.Section}
		}),
		phrases("variants", func(x pair) string { return x.Subject.Impl + " over " + x.Against.Impl }),
		figures("speed-up", Strong, pair.ratio),
		figures(intervalHeading, Plain, pair.bounds),
		words("verdict", func(x pair) Cell {
			if x.Verdict == stats.Faster {
				return Cell{} // as the pair was meant to show
			}
			return x.verdict()
		}),
		words("whole program", func(x pair) Cell { return worthCell(x.analysis.Whole) }))
	var worths []*stats.Worth
	for i, x := range all {
		g.Rows[i].note(Plain, x.why())
		g.Rows[i].note(Plain, x.flips())
		if lead := x.overPlain(); lead != "" {
			g.Rows[i].note(Plain, x.Subject.Impl+" is "+lead)
		}
		worths = append(worths, x.analysis.Whole)
	}
	p.placeWorths(headlines, worths)
	p.warnBeside(&g, headlines)
	p.add(g)
	return p
}

// flips says where the other variant is the faster.
func (x pair) flips() string {
	flips := x.analysis.Flips()
	if len(flips) == 0 {
		return ""
	}
	var places tally // sizes, by sweep
	for _, flip := range flips {
		t := x.Table.Section.Tables[flip.Table]
		if t.size() == 0 {
			places.add(t.Label(), "")
		} else {
			places.add(joinSet(" ", t.Record.Sweep, t.processors()), strconv.Itoa(t.size()))
		}
	}
	var where []string
	for _, place := range places {
		if place.items[0] != "" {
			place.key = joinSet(" at ", place.key, "size "+enumerate(place.items, mostNamed))
		}
		where = append(where, place.key)
	}
	farthest := slices.MaxFunc(flips, func(a, b stats.PairResult) int {
		return cmp.Compare(max(a.Speedup.Value, 1/a.Speedup.Value), max(b.Speedup.Value, 1/b.Speedup.Value))
	})
	extent := Ratio(farthest.Speedup.Value)
	if len(flips) > 1 {
		extent = "to " + extent
	}
	return fmt.Sprintf("flips: %s is %s on %s (%s)", x.Subject.Impl, farthest.Verdict, strings.Join(where, "; "), extent)
}
