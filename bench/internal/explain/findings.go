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
	said := map[string]bool{} // a line can be in two listings, as that of a loop over a function is
	all = slices.DeleteFunc(all, func(f Finding) bool {
		again := said[f.Place()+f.Sentence]
		said[f.Place()+f.Sentence] = true
		return again
	})
	return all[:min(n, len(all))]
}

// FindingsOn returns the findings on a line, where its cost is worth them.
func (v *Variant) FindingsOn(line HotLine) (all []Finding) {
	const (
		leastShare = 0.01
		// Roughly the most of a line's own time that is to be won by removing a check or a call.
		winnable = 0.25
		// Beside a callee that takes far longer than the call, inlining would save nothing.
		leastOverhead = 0.05
	)
	of := func(ns float64) string { return figure.Percent(stack.Share(ns, v.Total.NS)) }
	for _, kind := range []store.NoteKind{store.AllocationNote, store.BoundsNote, store.CallNote} {
		decided := v.decided(line, kind)
		if decided == "" {
			continue
		}
		memory, bytes := stack.Share(line.Breakdown.Memory(), v.Total.NS), stack.Share(line.Self.Bytes, v.Total.Bytes)
		// A check or a call costs instructions of the line itself, so it explains no time in what the line calls.
		own := v.inPlace[place{line.File, line.Number}]
		share := stack.Share(own, v.Total.NS)
		timed, retained := v.Samples >= MinSamples, stack.Share(line.Self.Retained, v.Total.Retained)
		switch explains := timed && share >= leastShare && own >= line.Self.NS/2; {
		case kind == store.AllocationNote && retained >= mentionedShare:
			all = append(all, Finding{line, figure.Percent(retained) + " of the memory that stays in use is allocated here, where " + decided + ".", retained})
		case kind == store.AllocationNote && timed && (bytes > 0 || v.Total.Bytes == 0 && line.Breakdown[stack.Allocation] > 0) && memory >= leastShare:
			all = append(all, Finding{line, of(line.Breakdown.Memory()) + " is allocation here, because " + decided + ".", memory})
		case kind == store.AllocationNote && bytes >= mentionedShare:
			all = append(all, Finding{line, figure.Percent(bytes) + " of the bytes are allocated here, because " + decided + ".", leastShare})
		case kind == store.BoundsNote && explains:
			all = append(all, Finding{line, of(own) + " is spent here, where " + decided + ".", winnable * share})
		case kind == store.CallNote && explains && own >= leastOverhead*(line.Cum.NS-own):
			all = append(all, Finding{line, of(own) + " is spent here and " + of(line.Cum.NS-own) + " in calls, where " + decided + ".", winnable * share})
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

// A place is a line of a file.
type place struct {
	file string
	line int
}

// timeInPlace adds up the samples that fell in each own line's instructions, with
// those that were inlined there from other files.
func timeInPlace(cpu []stack.Stack, own []string) map[place]float64 {
	times, isOwn := map[place]float64{}, stack.In(own)
	for _, s := range cpu {
		calls := stack.Calls(s.Frames)
		running := calls[len(calls)-1]
		if i := stack.Innermost(running, isOwn); i >= 0 {
			times[place{running[i].File, running[i].Line}] += s.Cost.NS
		}
	}
	return times
}
