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
}

// Headlines returns the fastest variant of each comparison, from its headline table.
func (r *Report) Headlines() []Headline {
	var all []Headline
	for _, s := range r.Sections {
		t := s.Headline
		if s.sided() || t.RunnerUp == "" {
			continue
		}
		best := t.Row(t.Leaders[0])
		if best.Baseline {
			all = append(all, Headline{t, best, t.Row(t.RunnerUp), t.Lead, t.Lead.Verdict()})
		} else {
			all = append(all, Headline{t, best, t.Baseline(), best.Speedup, best.Verdict})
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
		figures(intervalHeading, Plain, Headline.bounds),
		phrases("over", func(h Headline) string { return h.Against.Impl }),
		words("whole program", func(h Headline) Cell { return worthCell(h.worth()) }),
		figures("allocs/op", Plain, Headline.allocs))
	var worths []*stats.Worth
	for i, h := range all {
		g.Rows[i].note(Plain, h.overPlain())
		g.Rows[i].note(Faint, h.rivalry())
		worths = append(worths, h.worth())
	}
	p.placeWorths(all, worths)
	p.warnBeside(&g, all)
	p.add(g)
	return p
}

// alone counts the tables that have nothing to compare, and no sibling that has.
func (r *Report) alone() (n int) {
	for _, t := range r.tables() {
		if !t.Compares() && (t.Section.sided() || len(t.Section.Variants) == 1) {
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

func (h Headline) verdict() Cell { return verdictCell(h.Verdict) }

func (h Headline) benchmark() Cell { return Cell{Text: h.Table.Title(), Section: h.Table.Section} }

// why is a sentence from the profiles, if there are any of the table and they can say.
func (h Headline) why() string {
	if profiles := h.Table.profiles(); profiles != nil {
		return strings.TrimSuffix(profiles.Why(h.Against.Impl, h.Subject.Impl, h.Speedup, h.Verdict), ".")
	}
	return ""
}

func (h Headline) winner() Cell {
	cell := Cell{Text: h.Subject.Variant.Label(), Variant: h.Subject.Variant, Tone: Strong}
	if h.Table.Winner == "" {
		cell.Tone = Doubtful
	}
	return cell
}

// allocs and memory are empty unless the two rows differ.
func (h Headline) allocs() string { return h.difference(record.Allocs) }
func (h Headline) memory() string { return h.difference(record.Bytes) }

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

// placeWorths names the workloads of the whole programs, where they are not the headlines' own.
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
	case !elsewhere:
	case len(workloads) == 1:
		p.Gist = joinSet(" ", p.Gist, "The whole program ran on "+workloads[0].key+".")
	default:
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
	return Estimate(t.OverPlain) + " over " + t.Plain
}

// rivalry says who else has a claim to be the fastest.
func (h Headline) rivalry() string {
	t := h.Table
	var parts, twins, others []string
	for _, r := range t.Rows {
		if r.SameAs == h.Subject.Impl {
			twins = append(twins, r.Impl)
		}
	}
	if len(twins) > 0 {
		parts = append(parts, "the same code as "+enumerate(twins, mostNamed))
	}
	if t.Winner == "" {
		parts = append(parts, "no winner: cannot rank "+enumerate(t.Leaders, mostNamed))
	}
	for _, other := range t.Section.Tables {
		if w := other.Winner; w != "" && w != h.Subject.Impl && !slices.Contains(others, w) && !slices.Contains(twins, w) {
			others = append(others, w)
		}
	}
	if len(others) > 0 {
		parts = append(parts, "won elsewhere by "+enumerate(others, mostNamed))
	}
	return strings.Join(parts, "; ")
}

// doubts are the reasons not to take a headline at face value, in a few words each.
func (h Headline) doubts() []string {
	var all []string
	if !h.Table.Record.Checked && !h.Table.Section.sided() { // between sides they never are
		all = append(all, checking(false))
	}
	var warnings concerns
	warnings.add("", slices.DeleteFunc(slices.Clone(h.Table.Warnings), func(w record.Warning) bool {
		return w.Impl != "" && w.Impl != h.Subject.Impl && w.Impl != h.Against.Impl
	}))
	for _, c := range warnings {
		all = append(all, strings.ToLower(c.Title()))
	}
	return all
}

// warnBeside puts each headline's doubts beside its row, but says once those
// that several rows all have.
func (p *Panel) warnBeside(g *Grid, all []Headline) {
	var common []string
	if len(all) > 1 {
		common = slices.DeleteFunc(all[0].doubts(), func(doubt string) bool {
			return slices.ContainsFunc(all, func(h Headline) bool { return !slices.Contains(h.doubts(), doubt) })
		})
	}
	for i, h := range all {
		own := slices.DeleteFunc(h.doubts(), func(doubt string) bool { return slices.Contains(common, doubt) })
		if len(own) > 0 {
			g.Rows[i].note(Doubtful, "warning: "+strings.Join(own, ", "))
		}
	}
	if len(common) > 0 {
		p.Notes = append(p.Notes, "Warning, for every row: "+strings.Join(common, ", ")+".")
	}
}
