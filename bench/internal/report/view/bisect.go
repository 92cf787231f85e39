package view

import (
	"cmp"
	"fmt"
	"strconv"

	"example.com/hotpath/bench/internal/record"
)

// finding gives the end of a search for a slow commit.
func (r *Report) finding() Panel {
	b := r.summary.Run.Bisect
	if b == nil {
		return Panel{}
	}
	unit := cmp.Or(b.Unit, record.Time)
	p := Panel{Title: "No commit is named.", Tone: Doubtful, About: paragraphs(b.Note)}
	if b.Finding == record.Found {
		first, worse := "First slow commit: ", "slower"
		if unit != record.Time {
			first, worse = "First commit that is worse in "+string(unit)+": ", "worse"
		}
		p.Title, p.Tone, p.Gist = first+short(b.Commit), Bad, b.Subject
		p.About = paragraphs(fmt.Sprintf("It is %s than %s, the last commit before it that can be measured, with %.0f%% confidence",
			worse, short(b.Parent), 100*b.Confidence), b.Note)
	}
	p.Notes = []string{fmt.Sprintf("Searched %s after %s, up to %s, in %s.", Plural(b.Commits, "commit"), short(b.Good), short(b.Bad), Plural(len(b.Probes), "measurement"))}
	var probes Panel
	probes.add(tabulate(b.Probes,
		phrases("commit", func(p record.Probe) string { return short(p.Commit) }),
		phrases("subject", func(p record.Probe) string { return p.Subject }),
		phrases("against", func(p record.Probe) string { return short(p.Against) }),
		figures("builds", Plain, measured(func(p record.Probe) string { return strconv.Itoa(p.Builds) })),
		figures(unitName(unit), Strong, measured(func(p record.Probe) string { return Percent(p.Ratio) }))))
	for i, probe := range b.Probes {
		probes.Grids[0].Rows[i].note(Faint, probe.Skipped)
		if probe.Skipped == "" && probe.Builds == 0 {
			probes.Grids[0].Rows[i].note(Faint, "not timed, since the change cannot affect the benchmark")
		}
	}
	p.fold("Each measurement of the search", probes)
	return p
}

func measured(text func(record.Probe) string) func(record.Probe) string {
	return func(p record.Probe) string {
		if p.Skipped != "" {
			return ""
		}
		return text(p)
	}
}
