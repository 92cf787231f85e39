package view

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/stats"
)

// changes is the opening of a run that compares two revisions: the decision, what
// got worse and where, what got better, and the rest in few words.
func (r *Report) changes(most int) []Panel {
	all := r.deltas()
	of := func(c class) []delta {
		return slices.DeleteFunc(slices.Clone(all), func(d delta) bool { return d.class() != c })
	}
	part := func(title, gist string, deltas []delta, most int) Panel {
		if len(deltas) == 0 {
			return Panel{}
		}
		p := Panel{Title: title, Gist: gist}
		r.list(&p, deltas, most)
		return p
	}
	top, worst, tolerated := Panel{Title: "Changes", About: r.counts(all)}, of(worse), Panel{}
	if r.summary.Gate != nil {
		tolerated = part("Worse", joinSet(" ", "These do not fail the gate.", r.unlimited(worst)), worst, most/2)
		top, worst = r.gate(), append(r.broken(), of(failing)...)
	}
	top.About = append(paragraphs(r.revisions()), top.About...)
	grown := r.grown(worst, most/2)
	r.list(&top, worst, most)

	rest := Panel{Notes: slices.Concat(r.means(all), r.unaffected())}
	if len(all) <= most/2 {
		r.list(&rest, of(unchanged), most)
	}
	if len(rest.Grids)+len(rest.Notes) > 0 {
		rest.Title = "The rest"
		if len(of(unchanged)) == len(all) {
			rest.Title = "Results"
		}
	}
	if len(all) == 0 {
		top.About, rest = append(top.About, rest.Notes...), Panel{}
	}
	open := part("Uncertain", "The gate can neither pass nor fail these.", of(uncertain), most/3)
	if slices.ContainsFunc(of(uncertain), func(d delta) bool { return d.withheld() == "" }) && r.summary.Unsettled().Tables == 0 {
		open.Notes = []string{"The noise here is too large to settle them: run the gate on a quieter machine."}
	}
	return []Panel{
		top, grown, tolerated, part("Better", "", of(better), most/2),
		open, rest, r.uncovered(most / 2),
	}
}

// settings is the opening of a run that tries settings. A trade is what its reader
// looks for, so it shows every result that there is room for, with its memory.
func (r *Report) settings(most int) Panel {
	all := r.deltas()
	p := Panel{Title: "Changes", About: r.counts(all), Notes: r.means(all)}
	r.list(&p, all, most)
	for _, side := range r.sides() {
		if side.Note != "" {
			p.Notes = append(p.Notes, side.Name+": "+side.Note)
		}
	}
	return p
}

// A contest is the deltas that set the same two sides against each other.
type contest struct {
	sides  string // empty between two revisions
	deltas []delta
}

func (r *Report) contests(all []delta) []contest {
	var contests []contest
	for _, d := range all {
		sides := ""
		if r.kind == record.KindTry { // the default may have skipped the benchmark
			sides = joinSet(" at ", "with "+d.Subject.Impl+" against "+d.Against.Impl, d.Table.processors())
		}
		i := slices.IndexFunc(contests, func(c contest) bool { return c.sides == sides })
		if i < 0 {
			i, contests = len(contests), append(contests, contest{sides: sides})
		}
		contests[i].deltas = append(contests[i].deltas, d)
	}
	slices.SortFunc(contests, func(a, b contest) int { return cmp.Compare(a.sides, b.sides) })
	return contests
}

// counts sums up the verdicts on time, in a sentence for each contest.
func (r *Report) counts(deltas []delta) []string {
	var all []string
	for _, c := range r.contests(deltas) {
		n := map[stats.Verdict]int{}
		for _, d := range c.deltas {
			n[d.Verdict]++
		}
		all = append(all, fmt.Sprintf("Of %s: %d slower, %d faster, %d the same, %d unclear.",
			joinSet(" ", Plural(len(c.deltas), "benchmark"), c.sides), n[stats.Slower], n[stats.Faster], n[stats.Same], n[stats.Unclear]))
	}
	const worthSaying = 0.2 // false changes to be expected
	if float64(len(deltas))*(1-stats.Confidence) >= worthSaying {
		all = append(all, "Each is judged alone, so chance may mark one in a hundred as changed.")
	}
	if alone := r.alone(); alone > 0 {
		all = append(all, Plural(alone, "benchmark")+" timed with no other side to compare.")
	}
	return all
}

// means gives the geometric mean of the changes in time, for each contest of several.
func (r *Report) means(deltas []delta) []string {
	var all []string
	for _, c := range r.contests(deltas) {
		var sum float64
		for _, d := range c.deltas {
			sum -= math.Log(d.Speedup.Value)
		}
		if n := len(c.deltas); n > 1 {
			all = append(all, fmt.Sprintf("%s: %s in time, over the %d benchmarks timed.",
				joinSet(" ", "Geometric mean", c.sides), Percent(math.Exp(sum/float64(n))), n))
		}
	}
	return all
}

// revisions says what was compared. Merged runs need not agree on it.
func (r *Report) revisions() string {
	var bases, heads []string
	note := func(all *[]string, name string) {
		if name != "" && !slices.Contains(*all, name) {
			*all = append(*all, name)
		}
	}
	for _, o := range r.summary.Run.Origins {
		s := o.Settings
		base, head := short(s.BaseCommit), revision(s.Commit, s.Dirty)
		if len(s.Sides) == 2 {
			base, head = cmp.Or(revision(s.Sides[0].Commit, s.Sides[0].Dirty), base), cmp.Or(revision(s.Sides[1].Commit, s.Sides[1].Dirty), head)
		}
		note(&bases, base)
		note(&heads, head)
	}
	return "Head is " + cmp.Or(enumerate(heads, mostNamed), "the working tree") + ", and base is " + cmp.Or(enumerate(bases, mostNamed), "a saved run")
}

// unaffected counts the benchmarks that were not timed, by the reason.
func (r *Report) unaffected() []string {
	var reasons tally
	for _, u := range r.summary.Run.Unaffected {
		reasons.add(u.Why, record.TableName(u.Comparison, u.Workload, 0))
	}
	var all []string
	for _, reason := range reasons {
		which := Plural(len(reason.items), "benchmark") + " unaffected, and so"
		if r.summary.Gate != nil && len(reasons) == 1 { // the gate has counted them
			which = "An unaffected benchmark is"
		}
		all = append(all, which+" not timed ("+reason.key+").")
	}
	return all
}

// uncovered names the changed functions of which the run can say nothing.
func (r *Report) uncovered(most int) Panel {
	all := r.summary.Run.Uncovered
	if len(all) == 0 {
		return Panel{}
	}
	grid := func(functions []record.Uncovered) Grid {
		return tabulate(functions,
			words("function", func(u record.Uncovered) Cell { return Cell{Text: u.Function, Tone: Code} }),
			words("line", func(u record.Uncovered) Cell { return r.place(u.File, u.Line) }))
	}
	p := Panel{Title: "Not covered", Tone: Doubtful, Gist: "The change edits " + Plural(len(all), "function") + " that no benchmark runs."}
	p.add(grid(all[:min(most, len(all))]))
	if len(all) > most {
		p.fold(Plural(len(all)-most, "other"), Panel{Grids: []Grid{grid(all[most:])}})
		p.Omitted = "And " + Plural(len(all)-most, "other") + ", in report.html."
	}
	return p
}
