package explain

import (
	"cmp"
	"slices"

	"example.com/hotpath/bench/internal/profile/stack"
	"example.com/hotpath/bench/internal/profile/store"
	"example.com/hotpath/bench/internal/record/figure"
)

func isOn(n store.Note, l HotLine) bool { return n.File == l.File && n.Line == l.Number }

// A Finding is a sentence that joins a line's cost to the compiler's decision.
type Finding struct {
	HotLine
	Sentence string // with code in backticks
	weight   float64
}

// Findings returns up to n findings, those with the most time at stake first.
func (v *Variant) Findings(n int) []Finding {
	var all []Finding
	for _, listing := range v.Listings {
		for _, line := range listing.Lines {
			all = append(all, v.FindingsOn(HotLine{listing.Function, listing.File, line})...)
		}
	}
	slices.SortStableFunc(all, func(a, b Finding) int { return cmp.Compare(b.weight, a.weight) })
	return all[:min(n, len(all))]
}

// FindingsOn returns the findings on a line, where its cost is worth them.
func (v *Variant) FindingsOn(line HotLine) (all []Finding) {
	const (
		leastShare = 0.01
		// Roughly the most of a line's own time that is to be won by removing a check or a call.
		winnable = 0.25
	)
	of := func(ns float64) string { return figure.Percent(stack.Share(ns, v.Total.NS)) }
	for _, kind := range []store.NoteKind{store.AllocationNote, store.BoundsNote, store.CallNote} {
		decided := v.decided(line, kind)
		if decided == "" {
			continue
		}
		memory, bytes := stack.Share(line.Breakdown.Memory(), v.Total.NS), stack.Share(line.Self.Bytes, v.Total.Bytes)
		switch self := stack.Share(line.Self.NS, v.Total.NS); {
		case kind == store.AllocationNote && bytes > 0 && memory >= leastShare:
			all = append(all, Finding{line, of(line.Breakdown.Memory()) + " is allocation here, because " + decided + ".", memory})
		case kind == store.AllocationNote && bytes >= mentionedShare:
			all = append(all, Finding{line, figure.Percent(bytes) + " of the bytes are allocated here, because " + decided + ".", leastShare})
		case kind == store.BoundsNote && self >= leastShare:
			all = append(all, Finding{line, of(line.Self.NS) + " is spent here, where " + decided + ".", winnable * self})
		case kind == store.CallNote && self >= leastShare:
			all = append(all, Finding{line, of(line.Self.NS) + " is spent here and " + of(line.Cum.NS-line.Self.NS) + " in calls, where " + decided + ".", winnable * self})
		}
	}
	return all
}

// decided words the leading notes of a kind on a line.
func (v *Variant) decided(line HotLine, kind store.NoteKind) string {
	var clauses, said []string
	most := map[store.NoteKind]int{store.AllocationNote: 2, store.BoundsNote: 1, store.CallNote: 2}[kind]
	for _, n := range v.source.Notes {
		if n.Kind == kind && isOn(n, line) && len(said) < most && !slices.Contains(said, n.What) {
			clause := n.What
			if n.Why != "" {
				clause += " (" + n.Why + ")"
			}
			clauses, said = append(clauses, clause), append(said, n.What)
		}
	}
	return list(clauses)
}
