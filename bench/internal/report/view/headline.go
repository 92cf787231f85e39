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
				all = append(all, Headline{t, head, t.Baseline().Impl, head.Speedup, string(head.Verdict)})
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
		h.Result = "no winner"
	}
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

// HasWorth reports whether any headline has a worth.
func (r *Report) HasWorth() bool {
	return slices.ContainsFunc(r.Headlines, func(h Headline) bool { return h.Worth() != nil })
}

// Caveats are the reasons not to take the line at face value.
func (h Headline) Caveats() []string {
	var all []string
	if h.Winner == "" && len(h.Leaders) > 1 {
		all = append(all, "too close to call: "+strings.Join(h.Leaders, ", "))
	}
	if others := h.otherWinners(); len(others) > 0 {
		all = append(all, "won elsewhere by "+enumerate(others, 3))
	}
	if h.Record.Method == record.Unpaired {
		all = append(all, "unpaired")
	}
	if !h.Record.Checked {
		all = append(all, "answers not checked")
	}
	return all
}

func (h Headline) otherWinners() []string {
	var others []string
	if h.Result == string(h.Subject.Verdict) {
		return nil // between revisions, every change has its own line
	}
	for _, t := range h.Section.Tables {
		if t.RunnerUp != "" && t.Winner != "" && t.Winner != h.Winner && !slices.Contains(others, t.Winner) {
			others = append(others, t.Winner)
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
			Plural(compared, "benchmark"), r.Origins[0].Base,
			verdicts[stats.Slower], verdicts[stats.Faster], verdicts[stats.Same], verdicts[stats.Unclear]))
	}
	if byChance := float64(compared) * (1 - stats.Confidence); r.Revisions && byChance >= 0.2 {
		parts = append(parts, "Each is judged alone, so chance may mark one in a hundred as changed.")
	}
	if alone > 0 {
		parts = append(parts, Plural(alone, "benchmark")+" timed with no other variant to compare.")
	}
	if len(r.Sections) == 0 {
		parts = append(parts, "Nothing was measured.")
	}
	return strings.Join(parts, " ")
}

// withWholes returns the section's tables and those of the sections nested in it.
func (s *Section) withWholes() []*Table {
	all := slices.Clone(s.Tables)
	for _, whole := range s.Wholes {
		all = append(all, whole.Tables...)
	}
	return all
}
