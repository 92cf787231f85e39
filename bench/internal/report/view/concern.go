package view

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/stats"
)

// A Concern is every warning of one kind: what happened, whether the verdict
// stands, and what to do.
type Concern struct {
	Title, Standing string
	Lines           []string // each distinct message, with where it applies
	Advice          []string // on those lines
	More            []string // the lines for which there was no room
}

// A warningKind words a record.WarningKind.
type warningKind struct {
	title, standing string
	doubt           bool // it puts the verdict in doubt, and so is marked beside the result
}

var warningKinds = map[record.WarningKind]warningKind{
	record.BusyMachine:  {"Busy machine", "Any verdict stands, but the intervals are wider.", false},
	record.Placement:    {"Sensitive to code layout", "The verdict stands, but any one binary may differ from it.", false},
	record.Process:      {"Varies between processes", "The verdict stands, but any one process may differ from it.", false},
	record.Heap:         {"Few garbage collections", "The verdict stands, but its interval is wider.", false},
	record.ShortCall:    {"Very short calls", "The verdict stands, but the difference is understated.", false},
	record.FewBuilds:    {"Few builds", "Any verdict stands, but the intervals are wide.", false},
	record.SetUp:        {"Slow set-up", "The verdicts stand, but rest on few builds.", false},
	record.Neighbour:    {"Depends on other programs", "There is no verdict.", true},
	record.OverBudget:   {"Cut short by the budget", "The verdicts stand.", false},
	record.Collector:    {"Depends on the garbage collector", "The verdict may not hold in your program.", true},
	record.Contradicted: {"Differs when run alone", "The verdict is in doubt.", true},
	record.Suspect:      {"Suspect benchmark", "The verdict may not be on what you meant to measure.", true},
	record.FewInputs:    {"Few inputs", "The verdict may not hold on other inputs.", true},
	record.RareCost:     {"Rare long pauses", "The size of the difference is in doubt.", true},
	record.ControlOff:   {"The baseline differs from itself", "A verdict on so small a difference is in doubt.", true},
	record.Unseeded:     {"Inputs that change between builds", "The times stand, but the check of the answers does not cover them.", true},
	record.OneCore:      {"Goroutines on one core", "The verdict holds for one core only.", true},
	record.NotPaired:    {"Unpaired samples", "The verdicts are in doubt.", true},
	record.RunsDiffer:   {"The merged runs differ", "Each verdict stands, but do not compare times across runs.", false},
	record.SidesDiffer:  {"What was compared", "The verdicts stand for the code as it was built.", false},
	record.Incomplete:   {"Partial results", "What was measured stands.", false},
	record.Skipped:      {title: "Skipped"},
	record.OneSided:     {title: "On one side only"},
	record.Failure:      {title: "Failed or hung"},
}

func warningTitle(kind record.WarningKind) string {
	return cmp.Or(warningKinds[kind].title, capital(strings.ReplaceAll(string(kind), "-", " ")))
}

// A placed is a warning with the name of its table, if it has one.
type placed struct {
	record.Warning
	table string
}

// warnings gives each kind of warning once for the whole report. Those that do not
// bear on the opening's results are folded away.
func (r *Report) warnings(most int, advised bool) []Panel {
	var shown, folded []placed
	for _, w := range r.summary.Warnings {
		switch {
		case r.restatesUnmeasured(w):
		case most != All && r.onAlsoRans(w):
			folded = append(folded, placed{Warning: w})
		default:
			shown = append(shown, placed{Warning: w})
		}
	}
	tables := r.tables()
	for _, t := range tables {
		for _, w := range t.Warnings {
			if advised && w.Kind == record.FewBuilds {
				w.Advice = "" // the command above is the thing to do
			}
			if most == All || t.inOpening(w, len(tables) <= most) {
				shown = append(shown, placed{w, t.Title()})
			} else {
				folded = append(folded, placed{w, t.Title()})
			}
		}
	}
	var p Panel
	if len(folded) > 0 {
		others := Plural(len(folded), "warning") + " on inputs and variants that this summary leaves out"
		if r.Sided() {
			others = Plural(len(folded), "warning") + " on benchmarks whose time shows no change"
		} else if r.onlyTables() {
			others = Plural(len(folded), "other warning")
		}
		p.fold(others, Panel{Concerns: concerns(folded, most)})
		p.Omitted = "report.html has " + others + "."
	}
	all := concerns(shown, most)
	if slices.ContainsFunc(r.Headlines(), Headline.unchecked) {
		all = append(all, Concern{
			Title: "Answers not checked", Standing: "The times stand, but a faster variant may be a wrong one.",
			Lines:  []string{"hotpath cannot see what an ordinary benchmark computes."},
			Advice: []string{"test that the variants agree, or write the benchmark with bench.Compare, which checks that."},
		})
	}
	return []Panel{{Concerns: all}, p}
}

// onAlsoRans reports whether a run's warning of layout, such as that on C code, names
// only variants that the opening does not quote.
func (r *Report) onAlsoRans(w record.Warning) bool {
	names := func(impl string) bool { return strings.Contains(w.Message, "/impl="+impl) }
	quoted := r.Headlines()
	for _, x := range r.Pairs() {
		quoted = append(quoted, x.Headline)
	}
	return w.Kind == record.Placement && len(quoted) > 0 && names("") &&
		!slices.ContainsFunc(quoted, func(h Headline) bool { return names(h.Subject.Impl) || names(h.Against.Impl) })
}

// unchecked is false between sides, whose answers are never compared.
func (h Headline) unchecked() bool { return !h.Table.Record.Checked && !h.Table.Section.Sided() }

// inOpening reports whether one of the table's warnings belongs in the first screen.
// few says that the run is so small that its tables are read with that.
func (t *Table) inOpening(w record.Warning, few bool) bool {
	doubt := warningKinds[w.Kind].doubt
	if t.Section.Sided() {
		return doubt || slices.ContainsFunc(t.Rows[1:], func(row *Row) bool {
			return newDelta(t, t.Baseline(), row).class() != unchanged || row.atGate == nil && row.Verdict == stats.Unclear
		})
	}
	quoted := w.Impl == "" || w.Impl == t.Baseline().Impl || slices.Contains(t.Leaders, w.Impl) ||
		slices.ContainsFunc(t.Section.Pairs, func(p record.Pair) bool { return w.Impl == p.Before || w.Impl == p.After })
	return few || doubt && !t.Section.report.SpeaksFor(t.Section) || t == t.Section.Headline && quoted && (doubt || t.Section.Kernel == "")
}

// Concerns returns the warnings that bear on a variant in the table: its own, and
// those of the run that name it.
func (t *Table) Concerns(v *Variant) []Concern {
	var all []placed
	quote := func(s string) string { return regexp.QuoteMeta(strings.ToValidUTF8(s, "")) }
	name := quote(record.TableName(t.Section.Name, t.Workload(), 0))
	named := regexp.MustCompile(`(^| )` + name + `(/[^/ ]*` + quote(v.Name) + `)?[:, ]`)
	for _, w := range t.Section.report.summary.Warnings {
		if named.MatchString(w.Message) {
			all = append(all, placed{Warning: w})
		}
	}
	for _, w := range t.Warnings {
		if w.Impl == "" || w.Impl == v.Name {
			all = append(all, placed{Warning: w})
		}
	}
	return concerns(all, All)
}

func concerns(warnings []placed, most int) []Concern {
	var all []Concern
	for len(warnings) > 0 {
		kind, room := warnings[0].Kind, max(1, most/5)
		if warnings[0].table == "" { // those of a whole run do not repeat each other
			room = max(1, most/2)
		}
		var messages tally
		advice := map[string]string{}
		for _, w := range warnings {
			if w.Kind == kind {
				messages.add(w.Message, joinSet(" ", w.table, w.Impl))
				advice[w.Message] = w.Advice
			}
		}
		c := Concern{Title: warningTitle(kind), Standing: warningKinds[kind].standing}
		for i, m := range messages {
			places := slices.DeleteFunc(m.items, func(place string) bool { return place == "" })
			line := joinSet(": ", enumerate(places, max(1, most/3)), sentence(m.key))
			if i >= room {
				c.More = append(c.More, line)
				continue
			}
			c.Lines = append(c.Lines, line)
			if a := advice[m.key]; a != "" && !slices.Contains(c.Advice, sentence(a)) {
				c.Advice = append(c.Advice, sentence(a))
			}
		}
		all, warnings = append(all, c), slices.DeleteFunc(warnings, func(w placed) bool { return w.Kind == kind })
	}
	return all
}

// doubts names the warnings that put a verdict on any of the variants in doubt.
func (t *Table) doubts(impls ...string) []string {
	var all []string
	for _, w := range t.Warnings {
		title := strings.ToLower(warningTitle(w.Kind))
		if warningKinds[w.Kind].doubt && (w.Impl == "" || impls == nil || slices.Contains(impls, w.Impl)) && !slices.Contains(all, title) {
			all = append(all, title)
		}
	}
	return all
}

// warnBeside marks each headline that a warning puts in doubt.
func warnBeside(g *Grid, all []Headline) {
	for i, h := range all {
		if h.Table == nil {
			continue
		}
		doubts := h.Table.doubts(h.Subject.Impl, h.Against.Impl)
		if h.unchecked() {
			doubts = append(doubts, "answers not checked")
		}
		if len(doubts) > 0 {
			g.Rows[i].note(Doubtful, "warning: "+strings.Join(doubts, ", "))
		}
	}
}
