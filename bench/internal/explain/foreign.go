package explain

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"example.com/hotpath/bench/internal/profile/stack"
	"example.com/hotpath/bench/internal/profile/store"
	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/record/figure"
)

// A Foreign is the analysis of a profile that hotpath did not take. It has no
// operations and no measurements, so its figures are totals and shares.
type Foreign struct {
	ranking
	file *store.Foreign
}

var inUseColumn = Column{"in use", retainedColumn.of, figure.Bytes}

// NewForeign analyses a profile, with the source that profile.Match found for it.
func NewForeign(name string, file *store.Foreign, source store.Source) *Foreign {
	v := &Variant{Profile: record.Profile{Impl: name}, stacks: file.Set(), source: source}
	v.analyze()
	f := &Foreign{ranking{Variant: v, first: timeColumn}, file}
	switch {
	case file.InUse:
		f.first, f.others = inUseColumn, []Column{bytesColumn}
	case file.Kind == store.HeapProfile:
		f.first, f.others = bytesColumn, []Column{objectsColumn, inUseColumn}
	}
	return f
}

// CheckComparable fails unless two profiles are of one kind.
func (f *Foreign) CheckComparable(base *Foreign) error {
	if f.file.Kind != base.file.Kind || f.first.of(base.Total) == 0 {
		return fmt.Errorf("%s is %s and %s is %s: they cannot be compared", f.Impl, f.kind(), base.Impl, base.kind())
	}
	return nil
}

func (f *Foreign) kind() string {
	switch {
	case f.file.Kind == store.CPUProfile:
		return "a CPU profile"
	case f.file.InUse:
		return "a profile of the heap in use"
	}
	return "a profile of allocations"
}

func (f *Foreign) summary() string {
	if f.file.Kind == store.HeapProfile {
		return fmt.Sprintf("%s: %s, with %s in use and %s allocated", f.Impl, f.kind(), figure.Bytes(f.Total.Retained), figure.Bytes(f.Total.Bytes))
	}
	text := fmt.Sprintf("%s: %s of CPU time", f.Impl, figure.Duration(f.Total.NS))
	if f.file.Duration > 0 {
		text += " in " + figure.Duration(float64(f.file.Duration))
	}
	return fmt.Sprintf("%s (%d samples)", text, f.Samples)
}

const ownHeading = "own function, with its library calls"

const noVerdict = "This is no verdict: a share falls when other work grows, and the two loads may differ. To judge a change, measure it with hotpath bench."

// Text returns the profile's activities, top functions and hot lines for a terminal.
// If base is not nil, it shows how their shares differ. The warning is profile.Match's.
func (f *Foreign) Text(base *Foreign, warning string) string {
	var t terminalText
	t.paragraph("", f.summary())
	timed := f.file.Kind == store.CPUProfile
	if base != nil {
		t.paragraph("", base.summary())
	}
	if timed && (f.Samples < MinSamples || base != nil && base.Samples < MinSamples) {
		t.line("  too few samples to say where the time goes: it takes %d", MinSamples)
	}
	switch {
	case base != nil:
		t.shareChanges(f, base)
	case timed:
		t.breakdown(f.Variant)
		fallthrough
	default:
		t.functions(f.ranking, "function", f.Functions)
		t.functions(f.ranking, ownHeading, f.ownFunctions())
	}
	t.hotLines(f.ranking)
	t.findings(f.Variant)
	if warning != "" {
		t.line("")
		t.paragraph("  ", "warning: "+warning)
	}
	return t.String()
}

func (f *Foreign) ownFunctions() (functions []Function) {
	for _, l := range f.Listings {
		functions = append(functions, Function{l.Function, l.Self, l.Cum})
	}
	return functions
}

// parts returns the shares of a profile's activities, its functions and its own
// functions, in a cost.
func (f *Foreign) parts(of func(stack.Cost) float64) (activities, functions, own map[string]float64) {
	activities, functions, own = map[string]float64{}, map[string]float64{}, map[string]float64{}
	for a := range stack.Activities {
		activities[a.String()] = stack.Share(f.Breakdown[a], f.Total.NS)
	}
	for _, function := range f.Functions {
		functions[function.Name] = stack.Share(of(function.Flat), of(f.Total))
	}
	for name, cost := range f.ownCosts {
		own[name] = stack.Share(of(cost), of(f.Total))
	}
	return activities, functions, own
}

// stacksWith returns the stacks that have a cost.
func (f *Foreign) stacksWith(of func(stack.Cost) float64) []stack.Stack {
	return slices.DeleteFunc(f.stacks.All(), func(s stack.Stack) bool { return of(s.Cost) == 0 })
}

func (t *terminalText) shareChanges(f, base *Foreign) {
	const row = "%8s %8s %8s %1s  %s"
	of := f.first.of
	samples, baseSamples := max(1, stack.Sum(f.stacksWith(of)).Samples), max(1, stack.Sum(base.stacksWith(of)).Samples)
	table := func(heading string, after, before map[string]float64) {
		var names []string
		for _, shares := range []map[string]float64{after, before} {
			for name, share := range shares {
				if share >= leastShown && !slices.Contains(names, name) {
					names = append(names, name)
				}
			}
		}
		change := func(name string) float64 { return after[name] - before[name] }
		slices.SortFunc(names, func(a, b string) int {
			return cmp.Or(cmp.Compare(math.Abs(change(b)), math.Abs(change(a))), cmp.Compare(a, b))
		})
		for i, name := range names[:min(textRows, len(names))] {
			if i == 0 {
				t.line("")
				t.line(row, "--vs", "--from", "points", "", heading)
			}
			pooled := (after[name]*samples + before[name]*baseSamples) / (samples + baseSamples)
			sure := math.Abs(change(name)) > sigmas*math.Sqrt(pooled*(1-pooled)*(1/samples+1/baseSamples))
			t.line(row, orDot(figure.Percent, before[name]), orDot(figure.Percent, after[name]), fmt.Sprintf("%+.1f", 100*change(name)), doubt(sure), stack.ShortName(name))
		}
	}
	activities, functions, own := f.parts(of)
	baseActivities, baseFunctions, baseOwn := base.parts(of)
	table("activity", activities, baseActivities)
	table("function (flat)", functions, baseFunctions)
	table(ownHeading, own, baseOwn)
	t.line("")
	t.line("Each figure is a share of the total (%s). ~ marks a change within sampling error.", f.first.Name)
	t.paragraph("", noVerdict)
}

// FlamePage returns the profile's flame graph as one page that needs no other file.
// If base is not nil, it shows both, as shares.
func (f *Foreign) FlamePage(base *Foreign) ([]byte, error) {
	of := f.first.of
	graph := func(f *Foreign) flameGraph {
		stacks := f.stacksWith(of)
		g := newFlameGraph(stacks, of, 1, "B")
		if g.Root = "all"; f.file.Kind == store.CPUProfile {
			g.Unit = "ns"
		}
		if base != nil {
			g.Unit, g.Scale = "%", 100/of(f.Total)
		}
		return g
	}
	page := flamePage{Title: f.Impl, Note: f.summary() + ".", Headings: []string{f.Impl}, Graph: graph(f)}
	if base != nil {
		page.Other, page.Headings = new(graph(base)), append(page.Headings, base.Impl)
		page.Note = "A function is blue where its share of " + f.Impl + " is clearly smaller, and orange where larger. " + noVerdict
	}
	return page.standalone()
}
