package view

import (
	"slices"
	"strings"

	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/stats"
)

// A Headline is a speed-up that the opening quotes.
type Headline struct {
	Table            *Table
	Subject, Against *Row
	Speedup          stats.Interval
	Verdict          stats.Verdict

	linesListed bool // a table of the lines whose time grew follows it
}

// Headlines returns the fastest variant of each comparison, from its headline table.
func (r *Report) Headlines() []Headline {
	var all []Headline
	for _, s := range r.Sections {
		t := s.Headline
		if s.Sided() || t.RunnerUp == "" {
			continue
		}
		best := t.Row(t.Leaders[0])
		if best.Baseline {
			all = append(all, Headline{t, best, t.Row(t.RunnerUp), t.Lead, t.Lead.Verdict(), false})
		} else {
			all = append(all, Headline{t, best, t.Baseline(), best.Speedup, best.Verdict, false})
		}
	}
	return all
}

// fastest is the opening of a run that compares variants.
func (r *Report) fastest() Panel {
	all := r.Headlines()
	var p Panel
	if alone := r.alone(); alone > 0 {
		p.Notes = []string{Plural(alone, "benchmark") + " timed with no other variant to compare."}
	}
	if len(all) == 0 {
		return p
	}
	p.Title = "The fastest of each"
	workload := p.hoistWorkload(all)
	g := tabulate(all,
		words("comparison", func(h Headline) Cell {
			return Cell{Text: h.Table.Section.Name, Aside: workload(h), Section: h.Table.Section}
		}),
		words("fastest", Headline.winner),
		figures("speed-up", Strong, Headline.ratio),
		figures(r.intervalHeading(), Plain, Headline.bounds),
		phrases("over", func(h Headline) string { return h.Against.Impl }),
		words("whole program", func(h Headline) Cell { return worthCell(h.worth()) }),
		figures("allocs/op", Plain, Headline.allocs))
	var worths []*stats.Worth
	for i, h := range all {
		g.Rows[i].note(Plain, h.overPlain())
		g.Rows[i].note(Faint, h.disturbed())
		g.Rows[i].note(Faint, h.rivalry())
		if bytes := h.difference(record.Bytes); bytes != "" { // one allocation may be a large one
			g.Rows[i].note(Faint, "allocates "+bytes)
		}
		for _, u := range newDelta(h.Table, h.Against, h.Subject).readings {
			if u.resource() {
				g.Rows[i].note(u.tone(), u.brief())
			}
		}
		worths = append(worths, h.worth())
	}
	p.placeWorths(all, worths)
	warnBeside(&g, all)
	p.add(g)
	return p
}

// Programs gives the fastest variant of each comparison that is not a part of a
// larger program, beside its baseline and beside its best plain rival.
func (r *Report) Programs() Grid {
	all := slices.DeleteFunc(r.Headlines(), func(h Headline) bool { return len(h.Table.Section.Wholes) > 0 })
	return tabulate(all,
		phrases("solver", func(h Headline) string { return h.Table.Section.Name }),
		words("fastest", Headline.winner),
		figures("time/op", Plain, func(h Headline) string { return h.Subject.Time() }),
		figures("speed-up", Strong, func(h Headline) string { return h.ratio() + " over " + h.Against.Impl }),
		figures("over a plain rival", Plain, func(h Headline) string {
			if h.overPlain() == "" {
				return ""
			}
			return Ratio(h.Table.OverPlain.Value)
		}))
}

// alone counts the tables that have nothing to compare, and no sibling that has.
func (r *Report) alone() (n int) {
	for _, t := range r.tables() {
		if !t.Compares() && (t.Section.Sided() || len(t.Section.Variants) == 1) {
			n++
		}
	}
	return n
}

// hoistWorkload names in the gist a workload that all the headlines share, and
// returns what is left to say of each.
func (p *Panel) hoistWorkload(all []Headline) func(Headline) string {
	first := all[0].Table.Label()
	if first == "" || slices.ContainsFunc(all, func(h Headline) bool { return h.Table.Label() != first }) {
		return func(h Headline) string { return h.Table.Label() }
	}
	p.Gist = "On " + first + "."
	return func(Headline) string { return "" }
}

func (h Headline) ratio() string  { return Ratio(h.Speedup.Value) }
func (h Headline) bounds() string { return Bounds(h.Speedup) }

func (h Headline) benchmark() Cell { return Cell{Text: h.Table.Title(), Section: h.Table.Section} }

// disturbed is known only against the baseline.
func (h Headline) disturbed() string {
	if !h.Against.Baseline {
		return ""
	}
	return h.Subject.disturbed()
}

// why is a sentence from the profiles, if there are any of the table and they can say.
func (h Headline) why() string {
	profiles := h.Table.profiles()
	if profiles == nil {
		return ""
	}
	why := profiles.Why
	if h.linesListed {
		why = profiles.WhyWithoutLine
	}
	return strings.TrimSuffix(why(h.Against.Impl, h.Subject.Impl, h.Speedup, h.Verdict), ".")
}

func (h Headline) winner() Cell {
	cell := Cell{Text: h.Subject.Variant.Label(), Variant: h.Subject.Variant, Table: h.Table, Tone: Strong}
	if h.Table.Winner == "" {
		cell.Tone, cell.Aside = Doubtful, "tied"
	}
	return cell
}

func (h Headline) allocs() string { return h.difference(record.Allocs) }

// difference is empty unless the two rows differ in the unit.
func (h Headline) difference(unit record.Unit) string {
	// Between two rows that match the baseline, a fraction is the runtime's own.
	if h.Subject.matches(unit) && h.Against.matches(unit) || h.Against.amount(unit) == h.Subject.amount(unit) {
		return ""
	}
	return fromTo(h.Against.amount(unit), h.Subject.amount(unit))
}

// worth returns what the subject does for the whole program, or nil.
func (h Headline) worth() *stats.Worth {
	worths := h.Table.Section.analysis.Worth
	if i := slices.IndexFunc(worths, func(w stats.Worth) bool { return w.Impl == h.Subject.Impl }); i >= 0 && h.Against.Baseline {
		return &worths[i]
	}
	return nil
}

func worthCell(w *stats.Worth) Cell {
	switch {
	case w == nil:
		return Cell{}
	case w.Verdict == stats.Faster:
		return Cell{Text: Ratio(w.Whole.Value)}
	}
	return Cell{Text: Ratio(w.Whole.Value), Aside: string(w.Verdict), Tone: verdictTones[w.Verdict]}
}

const wholeProgram = "“Whole program” is the speed-up of the program around a part when only that part is replaced"

// placeWorths explains the column of whole programs, and names their workloads
// where those are not the headlines' own.
func (p *Panel) placeWorths(all []Headline, worths []*stats.Worth) {
	var workloads tally
	elsewhere := false
	for i, w := range worths {
		if w != nil && w.Workload != "" {
			workloads.add(w.Workload, all[i].Table.Section.Name)
			elsewhere = elsewhere || w.Workload != all[i].Table.Workload()
		}
	}
	switch {
	case !slices.ContainsFunc(worths, func(w *stats.Worth) bool { return w != nil }):
	case !elsewhere:
		p.Gist = joinSet(" ", p.Gist, wholeProgram+".")
	case len(workloads) == 1:
		p.Gist = joinSet(" ", p.Gist, wholeProgram+", on "+workloads[0].key+".")
	default:
		p.Gist = joinSet(" ", p.Gist, wholeProgram+".")
		for _, w := range workloads {
			p.Notes = append(p.Notes, "The whole program ran on "+w.key+" for "+enumerate(w.items, len(w.items))+".")
		}
	}
}

// overPlain sets the strongest plain rival beside the fastest variant's figure,
// which may owe more to a weak baseline than to the variant.
func (h Headline) overPlain() string {
	t := h.Table
	if t.Plain == "" || t.Plain == h.Against.Impl || t.Leaders[0] != h.Subject.Impl {
		return ""
	}
	rival := "the straightforward variant, "
	if t.Plain != "plain" {
		rival = "the runner-up, "
	}
	return Estimate(t.OverPlain) + " as fast as " + rival + t.Plain
}

// rivalry says who else has a claim to be the fastest.
func (h Headline) rivalry() string {
	t := h.Table
	var parts, twins, others []string
	for _, r := range t.Rows {
		if r.SameAs == h.Subject.Impl {
			twins, parts = append(twins, r.Impl), append(parts, r.Impl+" just calls "+r.SameAs+" on this workload")
		}
	}
	if t.Winner == "" {
		parts = append(parts, "the measurements cannot rank "+enumerate(t.Leaders, mostNamed))
	}
	for _, other := range t.Section.Tables {
		if w := other.Winner; w != "" && w != h.Subject.Impl && !slices.Contains(others, w) && !slices.Contains(twins, w) {
			others = append(others, w)
		}
	}
	if len(others) > 0 {
		parts = append(parts, "on other inputs or sizes the fastest is "+strings.Replace(enumerate(others, mostNamed), " and ", " or ", 1))
	}
	return strings.Join(parts, "; ")
}
