package view

import (
	"fmt"
	"path"
	"strconv"
	"strings"

	"example.com/hotpath/bench/internal/explain"
	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/record/figure"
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
	p.SmallPrint = fmt.Sprintf("%s after %s, up to %s; %s", Plural(b.Commits, "commit"), short(b.Good), short(b.Bad), Plural(len(b.Probes), "measurement"))
	var probes Panel
	probes.add(tabulate(b.Probes,
		phrases("commit", func(p record.Probe) string { return short(p.Commit) }),
		phrases("against", func(p record.Probe) string { return short(p.Against) }),
		figures("builds", Plain, measured(func(p record.Probe) string { return strconv.Itoa(p.Builds) })),
		figures("time", Strong, measured(func(p record.Probe) string { return change(p.Ratio) }))))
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

// mostGrown is how many lines are blamed. Past these a profile has little but its error to add.
const mostGrown = 5

// grown lists the lines that cost more at the first slow commit than before it.
func (r *Report) grown() Panel {
	b := r.summary.Run.Bisect
	if b == nil || b.Finding != record.Found {
		return Panel{}
	}
	p := Panel{Title: "The lines whose cost grew", Gist: "Unknown: there are no profiles."}
	for _, t := range r.tables() {
		profiles := t.profiles()
		if profiles == nil || record.TableName(t.Section.Name, t.Workload(), t.Record.Procs) != b.Benchmark {
			continue
		}
		lines, known := profiles.Grown(record.Base, record.Head, mostGrown)
		switch {
		case !known:
			p.Gist = "Unknown: the profiles have too few samples."
		case len(lines) == 0:
			p.Gist = "None grew by more than the profiles' sampling error."
		default:
			p.Gist = "In " + b.Benchmark + ", by the time of one operation."
		}
		p.add(tabulate(lines,
			phrases("line", func(l explain.Growth) string { return path.Base(l.File) + ":" + strconv.Itoa(l.Number) }),
			figures("before", Plain, func(l explain.Growth) string { return figure.Exact(figure.Duration(l.Before)) }),
			figures("after", Strong, func(l explain.Growth) string { return figure.Exact(figure.Duration(l.After)) }),
			words("source", func(l explain.Growth) Cell { return Cell{Text: strings.TrimSpace(l.Text), Tone: Code} })))
	}
	return p
}
