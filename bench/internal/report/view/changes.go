package view

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/stats"
)

// changes is the opening of a run that compares sides. Any table may hide a
// regression, so every change gets a line, the worst first.
func (r *Report) changes() Panel {
	var all []Headline
	for _, t := range r.tables() {
		for _, row := range t.Rows[1:] {
			if h := (Headline{t, row, t.Baseline(), row.Speedup, row.Verdict}); h.changed() {
				all = append(all, h)
			}
		}
	}
	slices.SortStableFunc(all, func(a, b Headline) int { return cmp.Compare(a.Speedup.Value, b.Speedup.Value) })

	p := Panel{Title: "Changes", About: r.counts()}
	g := tabulate(all,
		words("benchmark", Headline.benchmark),
		words("setting", func(h Headline) Cell {
			if r.kind != record.KindTry {
				return Cell{}
			}
			return h.Subject.name()
		}),
		words("time", Headline.verdict),
		figures("speed-up", Strong, Headline.ratio),
		figures(intervalHeading, Plain, Headline.bounds),
		figures("time/op", Plain, func(h Headline) string { return fromTo(h.Against.Time(), h.Subject.Time()) }).detail(),
		figures("memory/op", Plain, Headline.memory),
		figures("allocs/op", Plain, Headline.allocs))
	for i, h := range all {
		g.Rows[i].note(Plain, h.why())
		for _, u := range h.otherChanges() {
			if u.custom() {
				g.Rows[i].note(verdictTones[u.Verdict], fmt.Sprintf("%s %s: %s", u.Unit, u.value(), u.Verdict))
			}
		}
	}
	p.warnBeside(&g, all)
	p.add(g)
	for _, side := range r.sides() {
		if side.Note != "" {
			p.Notes = append(p.Notes, side.Name+": "+side.Note)
		}
	}
	return p
}

func (h Headline) changed() bool {
	return h.Subject.differs() || h.allocs() != "" || len(h.otherChanges()) > 0
}

// otherChanges returns the subject's changes in units other than time.
func (h Headline) otherChanges() []reading {
	return slices.DeleteFunc(Group{h.Table}.readings(), func(u reading) bool { return u.row != h.Subject || !u.changed() })
}

// counts sums up the verdicts on time, in a sentence for each side.
func (r *Report) counts() []string {
	var contests []string
	verdicts, compared := map[string]map[stats.Verdict]int{}, 0
	for _, t := range r.tables() {
		for _, row := range t.Rows[1:] {
			against := "against " + r.bases()
			if r.kind == record.KindTry { // the default may have skipped it
				against = "with " + row.Impl + " against " + t.Rows[0].Impl
			}
			if verdicts[against] == nil {
				contests, verdicts[against] = append(contests, against), map[stats.Verdict]int{}
			}
			verdicts[against][row.Verdict]++
			compared++
		}
	}
	var all []string
	for _, against := range contests {
		n := verdicts[against]
		all = append(all, fmt.Sprintf("Of %s %s: %d slower, %d faster, %d the same, %d unclear.",
			Plural(n[stats.Slower]+n[stats.Faster]+n[stats.Same]+n[stats.Unclear], "benchmark"), against,
			n[stats.Slower], n[stats.Faster], n[stats.Same], n[stats.Unclear]))
	}
	const worthSaying = 0.2 // false changes to be expected
	if float64(compared)*(1-stats.Confidence) >= worthSaying {
		all = append(all, "Each is judged alone, so chance may mark one in a hundred as changed.")
	}
	if alone := r.alone(); alone > 0 {
		all = append(all, Plural(alone, "benchmark")+" timed with no other side to compare.")
	}
	return all
}

// bases names the revisions compared against, which merged runs need not share.
func (r *Report) bases() string {
	var bases []string
	for _, o := range r.summary.Run.Origins {
		base := short(o.Settings.BaseCommit)
		if sides := o.Settings.Sides; len(sides) > 0 {
			base = cmp.Or(revision(sides[0].Commit, sides[0].Dirty), base, sides[0].Name)
		}
		if !slices.Contains(bases, base) {
			bases = append(bases, base)
		}
	}
	return enumerate(bases, mostNamed)
}
