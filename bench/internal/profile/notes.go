package profile

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"example.com/hotpath/bench/internal/profile/compiler"
	"example.com/hotpath/bench/internal/record/figure"
)

// A note is a decision of the compiler that the samples bear out, on the line
// that pays for it.
type note struct {
	File string   `json:"file"`
	Line int      `json:"line"`
	Kind noteKind `json:"kind"`
	What string   `json:"what"`          // "`buf` escapes"
	Why  string   `json:"why,omitempty"` // "it is returned"
}

type noteKind string

const (
	allocationNote noteKind = "allocation"
	boundsNote     noteKind = "bounds"
	callNote       noteKind = "call"
)

func (n note) isOn(l HotLine) bool { return n.File == l.File && n.Line == l.Number }

// decisionIndex holds decisions by the chainKey of their places.
type decisionIndex map[string][]compiler.Decision

// chainKey names a line through the calls that were inlined to reach it. The
// compiler decides anew at each: what escapes in one caller may not in another.
func chainKey(frames []frame) (key string) {
	for _, f := range frames {
		key += fmt.Sprintf("%s:%d ", f.file, f.line)
	}
	return key
}

// decisions asks the compiler about the files of the excerpts. It returns none
// if that fails, as when they have been edited: a profile is of use without.
func (c Capture) decisions(hot []excerpt, l *locator) decisionIndex {
	var packages, bases []string
	for _, e := range hot {
		packages, bases = append(packages, path.Dir(e.File)), append(bases, path.Base(e.File))
	}
	if c.Diagnose == nil || len(hot) == 0 {
		return nil
	}
	dir, err := c.Diagnose(packages)
	if err != nil {
		return nil
	}
	index := decisionIndex{}
	slices.Sort(bases)
	for _, base := range slices.Compact(bases) {
		decisions, _ := compiler.Read(dir, base)
		for _, d := range decisions {
			chain := make([]frame, len(d.At))
			for i, at := range d.At {
				chain[i] = frame{file: l.name(at.File, ""), line: at.Line}
			}
			// Generic code is compiled once for each shape, and in each package that uses it.
			isTwin := func(other compiler.Decision) bool { return other.Kind == d.Kind && slices.Equal(other.At, d.At) }
			if key := chainKey(chain); !slices.ContainsFunc(index[key], isTwin) {
				index[key] = append(index[key], d)
			}
		}
	}
	return index
}

func (x decisionIndex) find(kind compiler.Kind, chain ...frame) []compiler.Decision {
	return slices.DeleteFunc(slices.Clone(x[chainKey(chain)]), func(d compiler.Decision) bool { return d.Kind != kind })
}

// notes joins the decisions to the stacks, and returns the notes on listed lines.
// Of those of a kind on one line, the one with the most cost behind it comes first.
func notes(cpu, allocs []stack, source variantSource, index decisionIndex) []note {
	isOwn := func(f frame) bool { return slices.Contains(source.Own, f.file) }
	weights := map[note]float64{}
	add := func(frames []frame, n note, weight float64) {
		if i := lastIndex(frames, isOwn); i >= 0 && n.What != "" {
			n.File, n.Line = frames[i].file, frames[i].line
			weights[n] += weight
		}
	}
	for _, s := range allocs {
		for _, n := range index.allocationNotes(s.frames, lastIndex(s.frames, isOwn)) {
			add(s.frames, n, s.cost.Bytes)
		}
	}
	explained := map[note]bool{} // by place alone
	for n := range weights {
		explained[note{File: n.File, Line: n.Line}] = true
	}
	for _, s := range cpu {
		// An allocation profile hides the runtime's frames, so only these stacks show the callee.
		if i := lastIndex(s.frames, isOwn); index != nil && i >= 0 && i+1 < len(s.frames) && !explained[note{File: s.frames[i].file, Line: s.frames[i].line}] {
			add(s.frames, runtimeAllocationNote(s.frames[i+1].function), s.cost.NS)
		}
		parts := calls(s.frames)
		add(parts[len(parts)-1], index.boundsNote(parts[len(parts)-1]), s.cost.NS)
		for i, callee := range parts[1:] {
			add(parts[i], index.callNote(parts[i], callee[0]), s.cost.NS)
		}
	}
	var listed []note
	for n := range weights {
		if slices.ContainsFunc(source.Excerpts, func(e excerpt) bool { return e.File == n.File && e.Lines[n.Line] != "" }) {
			listed = append(listed, n)
		}
	}
	slices.SortFunc(listed, func(a, b note) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line, cmp.Compare(a.Kind, b.Kind), cmp.Compare(weights[b], weights[a]), cmp.Compare(a.What+a.Why, b.What+b.Why))
	})
	return listed
}

func lastIndex(frames []frame, is func(frame) bool) int {
	i := len(frames) - 1
	for i >= 0 && !is(frames[i]) {
		i--
	}
	return i
}

// allocationNotes says why a stack allocates, given its innermost own frame.
func (x decisionIndex) allocationNotes(frames []frame, own int) (all []note) {
	if own >= 0 && own+1 < len(frames) {
		callee := frames[own+1].function
		if strings.HasPrefix(callee, "internal/runtime/maps.") {
			return []note{{Kind: allocationNote, What: "a map is made or grows"}}
		}
		if !isRuntime(callee) {
			return []note{{Kind: allocationNote, What: compiler.Quote(ShortName(callee)) + " allocates"}}
		}
	}
	parts := calls(frames[:own+1])
	if len(parts) == 0 {
		return nil
	}
	for _, d := range x.find(compiler.Escape, parts[len(parts)-1]...) {
		if appended, ok := strings.CutPrefix(d.Subject, "append("); ok {
			slice, _, _ := strings.Cut(appended, ", ")
			all = append(all, note{Kind: allocationNote, What: "`append` grows " + compiler.Quote(slice)})
		} else if !strings.HasPrefix(d.Subject, `"`) { // a constant needs no memory
			all = append(all, note{Kind: allocationNote, What: compiler.Quote(d.Subject) + " escapes", Why: d.Reason})
		}
	}
	return all
}

// runtimeAllocationNote says why a line on which nothing escapes allocates all
// the same, given the function of the runtime that it calls.
func runtimeAllocationNote(callee string) note {
	for prefix, what := range map[string]string{
		"runtime.makeslice":         "`make` has a size that is not a constant",
		"runtime.growslice":         "`append` outgrows its slice",
		"runtime.concatstring":      "strings are joined",
		"runtime.slicebytetostring": "bytes are copied into a string",
		"runtime.stringtoslice":     "a string is copied into a slice",
		"runtime.makechan":          "a channel is made",
		"runtime.mapassign":         "a map grows",
	} {
		if strings.HasPrefix(callee, prefix) {
			return note{Kind: allocationNote, What: what}
		}
	}
	return note{}
}

func (x decisionIndex) boundsNote(chain []frame) note {
	switch checks := len(x.find(compiler.BoundsCheck, chain...)); checks {
	case 0:
		return note{}
	case 1:
		return note{Kind: boundsNote, What: "a bounds check remains"}
	default:
		return note{Kind: boundsNote, What: fmt.Sprint(checks, " bounds checks remain")}
	}
}

// callNote says why a call was really made.
func (x decisionIndex) callNote(caller []frame, callee frame) note {
	n := note{Kind: callNote, What: compiler.Quote(ShortName(callee.function)) + " is not inlined"}
	declared := frame{file: callee.file, line: callee.start}
	if refusals := slices.Concat(x.find(compiler.NotInlinable, declared), x.find(compiler.CallKept, caller...)); len(refusals) > 0 {
		n.Why = refusals[0].Reason
		return n
	}
	if len(x.find(compiler.Inlinable, declared)) > 0 {
		n.Why = "it could be, in a direct call"
		return n
	}
	return note{}
}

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
	of := func(ns float64) string { return figure.Percent(share(ns, v.Total.NS)) }
	for _, kind := range []noteKind{allocationNote, boundsNote, callNote} {
		decided := v.decided(line, kind)
		if decided == "" {
			continue
		}
		memory, bytes := share(line.Breakdown.Memory(), v.Total.NS), share(line.Self.Bytes, v.Total.Bytes)
		switch self := share(line.Self.NS, v.Total.NS); {
		case kind == allocationNote && bytes > 0 && memory >= leastShare:
			all = append(all, Finding{line, of(line.Breakdown.Memory()) + " is allocation here, because " + decided + ".", memory})
		case kind == allocationNote && bytes >= mentionedShare:
			all = append(all, Finding{line, figure.Percent(bytes) + " of the bytes are allocated here, because " + decided + ".", leastShare})
		case kind == boundsNote && self >= leastShare:
			all = append(all, Finding{line, of(line.Self.NS) + " is spent here, where " + decided + ".", winnable * self})
		case kind == callNote && self >= leastShare:
			all = append(all, Finding{line, of(line.Self.NS) + " is spent here and " + of(line.Cum.NS-line.Self.NS) + " in calls, where " + decided + ".", winnable * self})
		}
	}
	return all
}

// decided words the leading notes of a kind on a line.
func (v *Variant) decided(line HotLine, kind noteKind) string {
	var clauses, said []string
	most := map[noteKind]int{allocationNote: 2, boundsNote: 1, callNote: 2}[kind]
	for _, n := range v.source.Notes {
		if n.Kind == kind && n.isOn(line) && len(said) < most && !slices.Contains(said, n.What) {
			clause := n.What
			if n.Why != "" {
				clause += " (" + n.Why + ")"
			}
			clauses, said = append(clauses, clause), append(said, n.What)
		}
	}
	return list(clauses)
}
