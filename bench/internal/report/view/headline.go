package view

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/stats"
)

// A Headline is one table's result in a line.
type Headline struct {
	*Table
	// Subject is the row whose speed-up is quoted, over Against: the fastest
	// variant or, between revisions, the newer.
	Subject *Row
	Against string
	Speedup stats.Interval
	Result  string // the winner's name, that there is none, or a revision's verdict
	Caveats []string
}

// headlines speaks for each comparison through its headline table. Between
// revisions any table may hide a regression, so every change gets a line.
func (r *Report) headlines() []Headline {
	var all []Headline
	for _, s := range r.Sections {
		if !r.Revisions {
			if s.Headline.RunnerUp != "" {
				all = append(all, contest(s.Headline))
			}
			continue
		}
		for _, t := range s.withWholes() {
			if head := t.Last(); !head.Baseline && (head.Verdict == stats.Faster || head.Verdict == stats.Slower) {
				all = append(all, Headline{t, head, t.Baseline().Impl, head.Speedup, string(head.Verdict), t.doubts()})
			}
		}
	}
	if r.Revisions {
		slices.SortStableFunc(all, func(a, b Headline) int { return cmp.Compare(a.Speedup.Value, b.Speedup.Value) })
	}
	return all
}

func contest(t *Table) Headline {
	best := t.Row(t.Leaders[0])
	h := Headline{Table: t, Subject: best, Against: t.Baseline().Impl, Speedup: best.Speedup, Result: t.Winner}
	if best.Baseline {
		h.Against, h.Speedup = t.RunnerUp, t.Lead
	}
	if t.Winner == "" {
		h.Result, h.Caveats = "no winner", []string{"cannot rank " + enumerate(t.Leaders, 4)}
	}
	if others := t.otherWinners(); len(others) > 0 {
		h.Caveats = append(h.Caveats, "won elsewhere by "+enumerate(others, 3))
	}
	h.Caveats = append(h.Caveats, t.doubts()...)
	return h
}

// Versus says whose speed-up over whom is quoted.
func (h Headline) Versus() string {
	if h.Result == h.Subject.Impl {
		return "over " + h.Against
	}
	return h.Subject.Impl + " over " + h.Against
}

// Worth returns what the subject does for the whole program, or nil.
func (h Headline) Worth() *Worth {
	for i, w := range h.Section.Worth {
		if w.Impl == h.Subject.Impl && !h.Subject.Baseline {
			return &h.Section.Worth[i]
		}
	}
	return nil
}

// WorthOn names the workload of Worth where that is not the headline's own.
func (h Headline) WorthOn() string {
	if w := h.Worth(); w != nil && w.Workload != h.Workload() && w.Workload != "" {
		return " on " + w.Workload
	}
	return ""
}

// WorthNotes says in sentences what WorthOn says of each headline.
func (r *Report) WorthNotes() []string {
	var workloads tally
	for _, h := range r.Headlines {
		if on := h.WorthOn(); on != "" {
			workloads.add(on, h.Section.Name)
		}
	}
	var notes []string
	for _, w := range workloads {
		notes = append(notes, "The whole program ran"+w.key+" for "+enumerate(w.items, len(w.items))+".")
	}
	return notes
}

// HasWorth reports whether any headline has a worth.
func (r *Report) HasWorth() bool {
	return slices.ContainsFunc(r.Headlines, func(h Headline) bool { return h.Worth() != nil })
}

// doubts are the reasons not to take a table at face value.
func (t *Table) doubts() []string {
	var all []string
	if t.Record.Method == record.Unpaired {
		all = append(all, "unpaired")
	}
	if !t.Record.Checked {
		all = append(all, "answers not checked")
	}
	if slices.ContainsFunc(t.Warnings, func(w record.Warning) bool { return w.Kind == record.ControlOff }) {
		all = append(all, "the control is off")
	}
	return all
}

// hoistCaveats takes from several headlines the caveats that they all have.
func hoistCaveats(headlines []Headline) []string {
	if len(headlines) < 2 {
		return nil
	}
	common := slices.DeleteFunc(headlines[0].doubts(), func(doubt string) bool {
		return slices.ContainsFunc(headlines, func(h Headline) bool { return !slices.Contains(h.Caveats, doubt) })
	})
	for i := range headlines {
		headlines[i].Caveats = slices.DeleteFunc(headlines[i].Caveats, func(c string) bool { return slices.Contains(common, c) })
	}
	return common
}

func (t *Table) otherWinners() []string {
	var others []string
	for _, other := range t.Section.Tables {
		if other.Winner != "" && other.Winner != t.Winner && !slices.Contains(others, other.Winner) {
			others = append(others, other.Winner)
		}
	}
	return others
}

// Overview counts what the headlines leave out. It may be empty.
func (r *Report) Overview() string {
	verdicts, compared, alone := map[stats.Verdict]int{}, 0, 0
	for _, s := range r.Sections {
		for _, t := range s.withWholes() {
			if t.Compares() {
				verdicts[t.Last().Verdict]++
				compared++
			} else if r.Revisions || len(s.Variants) == 1 {
				alone++
			}
		}
	}
	var parts []string
	if r.Revisions && compared > 0 {
		parts = append(parts, fmt.Sprintf("Of %s against %s: %d slower, %d faster, %d the same, %d unclear.",
			Plural(compared, "benchmark"), r.bases(),
			verdicts[stats.Slower], verdicts[stats.Faster], verdicts[stats.Same], verdicts[stats.Unclear]))
	}
	if byChance := float64(compared) * (1 - stats.Confidence); r.Revisions && byChance >= 0.2 {
		parts = append(parts, "Each is judged alone, so chance may mark one in a hundred as changed.")
	}
	if len(r.caveats) > 0 {
		parts = append(parts, "For every verdict: "+strings.Join(r.caveats, "; ")+".")
	}
	if alone > 0 {
		parts = append(parts, Plural(alone, "benchmark")+" timed with no other variant to compare.")
	}
	if len(r.Sections) == 0 {
		parts = append(parts, "Nothing was measured.")
	}
	return strings.Join(parts, " ")
}

// bases names the revisions compared against, which merged runs need not share.
func (r *Report) bases() string {
	var bases []string
	for _, o := range r.Origins {
		if !slices.Contains(bases, o.Base) {
			bases = append(bases, o.Base)
		}
	}
	return enumerate(bases, 3)
}

// withWholes returns the section's tables and those of the sections nested in it.
func (s *Section) withWholes() []*Table {
	all := slices.Clone(s.Tables)
	for _, whole := range s.Wholes {
		all = append(all, whole.Tables...)
	}
	return all
}
