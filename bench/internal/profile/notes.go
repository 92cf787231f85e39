package profile

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"example.com/hotpath/bench/internal/profile/asm"
	"example.com/hotpath/bench/internal/profile/compiler"
	"example.com/hotpath/bench/internal/profile/stack"
	"example.com/hotpath/bench/internal/profile/store"
)

// decisionIndex holds decisions by the chainKey of their places.
type decisionIndex map[string][]compiler.Decision

// chainKey names a line through the calls that were inlined to reach it. The
// compiler decides anew at each: what escapes in one caller may not in another.
func chainKey(frames []stack.Frame) (key string) {
	for _, f := range frames {
		key += fmt.Sprintf("%s:%d ", f.File, f.Line)
	}
	return key
}

// diagnose asks the compiler about the packages of the excerpts, and returns the folder of its decisions.
// That is empty if it fails, as when they have been edited: a profile is of use without.
func (c Capture) diagnose(hot []store.Excerpt) (dir string) {
	var packages []string
	for _, e := range hot {
		packages = append(packages, path.Dir(e.File))
	}
	if c.Diagnose == nil || len(hot) == 0 {
		return ""
	}
	dir, err := c.Diagnose(packages)
	if err != nil {
		return ""
	}
	return dir
}

// readDecisions returns those in dir on the files of the excerpts.
func readDecisions(dir string, hot []store.Excerpt, l *locator) decisionIndex {
	if dir == "" {
		return nil
	}
	var bases []string
	for _, e := range hot {
		bases = append(bases, path.Base(e.File))
	}
	index := decisionIndex{}
	slices.Sort(bases)
	for _, base := range slices.Compact(bases) {
		decisions, _ := compiler.Read(dir, base)
		for _, d := range decisions {
			chain := make([]stack.Frame, len(d.At))
			for i, at := range d.At {
				chain[i] = stack.Frame{File: l.name(at.File, ""), Line: at.Line}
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

func (x decisionIndex) find(kind compiler.Kind, chain ...stack.Frame) []compiler.Decision {
	return slices.DeleteFunc(slices.Clone(x[chainKey(chain)]), func(d compiler.Decision) bool { return d.Kind != kind })
}

// notes joins the decisions to the stacks, and returns the notes on listed lines.
// Of those of a kind on one line, the one with the most cost behind it comes first.
func notes(set stack.Set, source store.Source, index decisionIndex, binary *asm.Binary) []store.Note {
	isOwn := stack.In(source.Own)
	sites := callSites{binary: binary, excerpts: source.Excerpts, code: map[uint64][]asm.Instruction{}}
	weights := map[store.Note]float64{}
	add := func(frames []stack.Frame, n store.Note, weight float64) {
		if i := stack.Innermost(frames, isOwn); i >= 0 && n.What != "" {
			n.File, n.Line = frames[i].File, frames[i].Line
			weights[n] += weight
		}
	}
	for _, s := range slices.Concat(set.Allocs, set.Retained) {
		for _, n := range index.allocationNotes(s.Frames, stack.Innermost(s.Frames, isOwn)) {
			add(s.Frames, n, s.Cost.Bytes+s.Cost.Retained)
		}
	}
	explained := map[store.Note]bool{} // by place alone
	for n := range weights {
		explained[store.Note{File: n.File, Line: n.Line}] = true
	}
	calls := map[string]store.Note{} // by call site and callee
	for _, s := range set.CPU {
		// The CPU's stacks explain the other lines: an allocation profile may be lacking, and it hides the runtime's frames.
		if i := stack.Innermost(s.Frames, isOwn); index != nil && i >= 0 && stack.ActivityOf(s.Frames) == stack.Allocation && i+1 < len(s.Frames) &&
			!explained[store.Note{File: s.Frames[i].File, Line: s.Frames[i].Line}] {
			found := index.allocationNotes(s.Frames, i)
			if len(found) == 0 {
				found = []store.Note{runtimeAllocationNote(s.Frames[i+1].Function)}
			}
			for _, n := range found {
				add(s.Frames, n, s.Cost.NS)
			}
		}
		parts := stack.Calls(s.Frames)
		add(parts[len(parts)-1], index.boundsNote(parts[len(parts)-1]), s.Cost.NS)
		for i, callee := range parts[1:] {
			if !slices.ContainsFunc(parts[i], isOwn) {
				continue
			}
			key := stack.Key(parts[i]) + callee[0].Function
			if _, known := calls[key]; !known {
				calls[key] = index.callNote(parts[i], callee[0], sites)
			}
			add(parts[i], calls[key], s.Cost.NS)
		}
	}
	return leading(weights, source.Excerpts)
}

// leading returns the notes on listed lines, without those that explain little
// beside another of their kind on the line.
func leading(weights map[store.Note]float64, excerpts []store.Excerpt) (listed []store.Note) {
	const leastBeside = 0.25
	heaviest := map[store.Note]float64{}
	slot := func(n store.Note) store.Note { return store.Note{File: n.File, Line: n.Line, Kind: n.Kind} }
	for n, weight := range weights {
		heaviest[slot(n)] = max(heaviest[slot(n)], weight)
	}
	for n, weight := range weights {
		if weight >= leastBeside*heaviest[slot(n)] && savedText(excerpts, n.File, n.Line) != "" {
			listed = append(listed, n)
		}
	}
	slices.SortFunc(listed, func(a, b store.Note) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line, cmp.Compare(a.Kind, b.Kind), cmp.Compare(weights[b], weights[a]), cmp.Compare(a.What+a.Why, b.What+b.Why))
	})
	return listed
}

// allocationNotes says why a stack allocates, given its innermost own frame.
func (x decisionIndex) allocationNotes(frames []stack.Frame, own int) (all []store.Note) {
	if own >= 0 && own+1 < len(frames) {
		callee := frames[own+1].Function
		if strings.HasPrefix(callee, "internal/runtime/maps.") {
			return []store.Note{{Kind: store.AllocationNote, What: "a map is made or grows"}}
		}
		if !stack.IsRuntime(callee) {
			return []store.Note{{Kind: store.AllocationNote, What: compiler.Quote(stack.ShortName(callee)) + " allocates"}}
		}
	}
	parts := stack.Calls(frames[:own+1])
	if len(parts) == 0 {
		return nil
	}
	for _, d := range x.find(compiler.Escape, parts[len(parts)-1]...) {
		if appended, ok := strings.CutPrefix(d.Subject, "append("); ok {
			slice, _, _ := strings.Cut(appended, ", ")
			all = append(all, store.Note{Kind: store.AllocationNote, What: "`append` grows " + compiler.Quote(slice)})
		} else if !strings.HasPrefix(d.Subject, `"`) { // a constant needs no memory
			all = append(all, store.Note{Kind: store.AllocationNote, What: compiler.Quote(d.Subject) + " escapes", Why: d.Reason})
		}
	}
	return all
}

// runtimeAllocationNote says why a line on which nothing escapes allocates all
// the same, given the function of the runtime that it calls.
func runtimeAllocationNote(callee string) store.Note {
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
			return store.Note{Kind: store.AllocationNote, What: what}
		}
	}
	return store.Note{}
}

func (x decisionIndex) boundsNote(chain []stack.Frame) store.Note {
	switch checks := len(x.find(compiler.BoundsCheck, chain...)); checks {
	case 0:
		return store.Note{}
	case 1:
		return store.Note{Kind: store.BoundsNote, What: "a bounds check remains"}
	default:
		return store.Note{Kind: store.BoundsNote, What: fmt.Sprint(checks, " bounds checks remain")}
	}
}

// callNote says why a call was not inlined. What the compiler says of the callee
// is the cause only if the call is direct.
func (x decisionIndex) callNote(caller []stack.Frame, callee stack.Frame, sites callSites) store.Note {
	declared := stack.Frame{File: callee.File, Line: callee.Start}
	refusals := slices.Concat(x.find(compiler.NotInlinable, declared), x.find(compiler.CallKept, caller...))
	inlinable := len(x.find(compiler.Inlinable, declared)) > 0
	if len(refusals) == 0 && !inlinable {
		return store.Note{}
	}
	n := store.Note{Kind: store.CallNote, What: compiler.Quote(stack.ShortName(callee.Function)) + " is not inlined"}
	switch direct, known := sites.isDirect(caller, callee); {
	case known && !direct:
		n.Why = "it is called through an interface or a function value"
	case known && len(refusals) > 0:
		n.Why = refusals[0].Reason
	default:
		return store.Note{}
	}
	return n
}

// callSites tells direct calls from those through an interface or a function value.
type callSites struct {
	binary   *asm.Binary // or nil
	excerpts []store.Excerpt
	code     map[uint64][]asm.Instruction // of the functions decoded so far, by entry
}

// isDirect goes by the instruction. Without a binary it knows only the calls of
// plain functions by name, as the source of a method call shows no types.
func (c callSites) isDirect(caller []stack.Frame, callee stack.Frame) (direct, known bool) {
	address := caller[0].Address
	if c.binary == nil || address == 0 {
		at := caller[len(caller)-1]
		name := strings.TrimPrefix(callee.Function, stack.PackageOf(callee.Function)+".")
		direct = !strings.Contains(name, ".") && strings.Contains(savedText(c.excerpts, at.File, at.Line), name+"(")
		return direct, direct
	}
	entry := c.binary.Entry(address)
	if _, decoded := c.code[entry]; !decoded {
		c.code[entry] = nil
		if f, err := c.binary.Function(entry); err == nil {
			c.code[entry] = f.Instructions()
		}
	}
	for _, in := range c.code[entry] {
		if address-in.Address < uint64(in.Size) && strings.HasPrefix(in.Text, "CALL ") {
			return strings.HasSuffix(in.Text, "(SB)"), true
		}
	}
	return false, false
}
