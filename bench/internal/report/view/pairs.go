package view

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/hotpath/bench/internal/stats"
)

// A Pair is a headline that a comparison named for itself.
type Pair struct {
	Headline
	analysis *stats.Pair
}

// Pairs are those that a report opens with.
type Pairs []Pair

// Pairs returns the pairs that the comparisons name.
func (r *Report) Pairs() Pairs {
	var all Pairs
	for _, s := range r.Sections {
		for i, named := range s.analysis.Pairs {
			result := named.Results[named.Headline]
			t := s.Tables[result.Table]
			all = append(all, Pair{Headline{t, t.Row(named.After), t.Row(named.Before), result.Speedup, result.Verdict, false}, &s.analysis.Pairs[i]})
		}
	}
	return all
}

// suitePairs has the plain names of the variants in the built-in suite's pairs, by Pair.Key.
var suitePairs = map[string][2]string{
	"MarbleVisited/nested4d/bitset": {"the 4D array", "the bitset"},
	"MazeStep/heap/direct":          {"the priority queue", "the direct choice"},
	"MazeRotate/copy/inplace":       {"copying", "turning in place"},
	"OutlineSolve/baseline/plain":   {"the doubled grid", "the edge graph"},
}

// Key names the pair by its comparison and its variants.
func (x Pair) Key() string { return x.Table.Section.Name + "/" + x.Against.Impl + "/" + x.Subject.Impl }

// Result says which of the two is the faster, and by how much.
func (x Pair) Result() string {
	before, after := x.Against.Impl, x.Subject.Impl
	if names, ok := suitePairs[x.Key()]; ok {
		before, after = names[0], names[1]
	}
	switch x.Verdict {
	case stats.Faster:
		return after + " is " + Ratio(x.Speedup.Value) + " faster than " + before
	case stats.Slower:
		return before + " is " + Ratio(1/x.Speedup.Value) + " faster than " + after
	case stats.Same:
		return after + " is as fast as " + before
	}
	return "it is unclear whether " + after + " is faster than " + before
}

// Bounds is the interval of the ratio in Result.
func (x Pair) Bounds() string {
	if x.Verdict == stats.Slower {
		return Bounds(x.Speedup.Inverse())
	}
	return Bounds(x.Speedup)
}

// Grid gives each pair its result, and its effect on the whole program.
func (all Pairs) Grid() Grid {
	return tabulate(all,
		words("result", func(x Pair) Cell {
			cell := Cell{Text: x.Result(), Section: x.Table.Section}
			if _, ok := suitePairs[x.Key()]; ok {
				cell.Text = capital(cell.Text)
			} else {
				cell.Aside = x.analysis.Title
			}
			return cell
		}),
		figures(Confidence()+" interval", Plain, Pair.Bounds),
		words("whole program", func(x Pair) Cell { return worthCell(x.analysis.Whole) }))
}

// pairs adds to each pair's result its cause, and where it is reversed.
func (r *Report) pairs() Panel {
	all := r.Pairs()
	if len(all) == 0 {
		return Panel{}
	}
	var headlines []Headline
	var worths []*stats.Worth
	for _, x := range all {
		headlines, worths = append(headlines, x.Headline), append(worths, x.analysis.Whole)
	}
	p, g := Panel{Title: "One approach against another", Subject: all}, all.Grid()
	workload := p.hoistWorkload(headlines)
	for i, x := range all {
		if _, ok := suitePairs[x.Key()]; ok { // the notes use the variants' own names
			g.Rows[i].note(Faint, x.Subject.Impl+" against "+x.Against.Impl+", in "+x.Table.Section.Name)
		}
		if on := workload(x.Headline); on != "" {
			g.Rows[i].note(Faint, "on "+on)
		}
		g.Rows[i].explain(x.Headline)
		g.Rows[i].note(Plain, x.flips())
		if x.Verdict == stats.Faster { // or the result above is the inverse ratio
			g.Rows[i].note(Faint, x.disturbed())
		}
	}
	p.placeWorths(headlines, worths)
	warnBeside(&g, headlines)
	p.add(g)
	return p
}

// flips says where the other variant is the faster.
func (x Pair) flips() string {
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
	extent := Ratio(max(farthest.Speedup.Value, 1/farthest.Speedup.Value))
	if len(flips) > 1 {
		extent = "up to " + extent
	}
	return fmt.Sprintf("but %s is %s %s on %s", x.Subject.Impl, extent, farthest.Verdict, strings.Join(where, "; "))
}
