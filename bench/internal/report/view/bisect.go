package view

import (
	"fmt"
	"strconv"

	"example.com/hotpath/bench/internal/record"
)

// Searched reports whether the run ends a search, whose answer is all in the opening.
func (r *Report) Searched() bool { return r.summary.Run.Bisect != nil }

// finding gives the end of a search for a slow commit.
func (r *Report) finding() Panel {
	b := r.summary.Run.Bisect
	if b == nil {
		return Panel{}
	}
	p := Panel{Title: "No commit is named.", Tone: Doubtful, About: paragraphs(b.Note)}
	if b.Finding == record.Found {
		p.Title, p.Tone, p.Gist = "First slow commit: "+short(b.Commit), Bad, b.Subject
		p.About = paragraphs(fmt.Sprintf("It is slower than %s, the last commit before it that can be measured, with %.0f%% confidence",
			short(b.Parent), 100*b.Confidence), b.Note)
	}
	p.Notes = []string{fmt.Sprintf("Searched %s after %s, up to %s, in %s.", Plural(b.Commits, "commit"), short(b.Good), short(b.Bad), Plural(len(b.Probes), "measurement"))}
	var probes Panel
	probes.add(tabulate(b.Probes,
		phrases("commit", func(p record.Probe) string { return short(p.Commit) }),
		phrases("against", func(p record.Probe) string { return short(p.Against) }),
		figures("builds", Plain, measured(func(p record.Probe) string { return strconv.Itoa(p.Builds) })),
		figures("time", Strong, measured(func(p record.Probe) string { return Percent(p.Ratio) }))))
	for i, probe := range b.Probes {
		probes.Grids[0].Rows[i].note(Faint, probe.Skipped)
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
