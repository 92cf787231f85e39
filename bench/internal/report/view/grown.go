package view

import (
	"cmp"
	"net/url"
	"path"
	"strconv"
	"strings"

	"example.com/hotpath/bench/internal/explain"
	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/record/figure"
)

// mostGrown is how many lines are blamed. Past these a profile has little but its error to add.
const mostGrown = 5

// profiledAs has the unit in which profiles explain a loss in another.
// They know what a line allocates, but not when that is freed.
var profiledAs = map[record.Unit]record.Unit{
	record.Time: record.Time, record.Throughput: record.Time, record.CPUTime: record.CPUTime,
	record.Bytes: record.Bytes, record.PeakHeap: record.Bytes, record.Allocs: record.Allocs, record.Retained: record.Retained,
}

// grown lists the lines whose cost grew in the first of the deltas that profiles can explain,
// and marks that delta.
func (r *Report) grown(worst []delta, most int) Panel {
	search := r.summary.Run.Bisect
	if search != nil && search.Finding != record.Found {
		return Panel{}
	}
	for i, d := range worst {
		loss := d.first(func(u reading) bool {
			return u.worse() && profiledAs[u.Unit] != "" && (search == nil || u.Unit == cmp.Or(search.Unit, record.Time))
		})
		if loss != nil && d.Table.profiles() != nil {
			p := r.grownIn(d, profiledAs[loss.Unit], most)
			worst[i].linesListed = len(p.Grids) > 0 && profiledAs[loss.Unit] == record.Time
			return p
		}
	}
	return Panel{}
}

func (r *Report) grownIn(d delta, unit record.Unit, most int) Panel {
	lines, known := d.Table.profiles().GrownIn(unit, d.Against.Impl, d.Subject.Impl, min(max(1, most), mostGrown))
	if unit == record.Retained && len(lines) == 0 { // what a b.N function held is gone when its profile is taken
		return r.grownIn(d, record.Bytes, most)
	}
	p := Panel{Title: "The lines whose cost grew", Gist: "In " + d.Table.Title() + ", by " + unitName(unit) + "."}
	switch {
	case !known:
		p.Gist = "Unknown: the profiles of " + d.Table.Title() + " have too few samples."
	case len(lines) == 0:
		p.Gist = "In " + d.Table.Title() + ", none grew by more than the profiles' sampling error."
	}
	cost := func(value float64) string {
		if value == 0 {
			return figure.Exact(amount(unit, 0))
		}
		return amount(unit, value)
	}
	p.add(tabulate(lines,
		words("line", func(l explain.Growth) Cell {
			cell := Cell{Text: path.Base(l.File) + ":" + strconv.Itoa(l.Number)}
			if file := r.inRepository(l.File); file != "" {
				cell = r.place(file, l.Number)
			}
			cell.Profiled = d.Subject
			return cell
		}),
		words("diff", func(l explain.Growth) Cell {
			if r.summary.Run.Changed.Has(r.inRepository(l.File), l.Number) {
				return Cell{Text: "edited", Tone: Bad}
			}
			return Cell{}
		}),
		figures("before", Plain, func(l explain.Growth) string { return cost(l.Before) }),
		figures("after", Strong, func(l explain.Growth) string { return cost(l.After) }),
		words("source", func(l explain.Growth) Cell { return Cell{Text: strings.TrimSpace(l.Text), Tone: Code} })))
	return p
}

// inRepository returns the path from the repository's root of a file that a profile
// names by import path. It is empty for a file of another repository.
func (r *Report) inRepository(file string) string {
	for module := path.Dir(file); module != "." && module != "/"; module = path.Dir(module) {
		if folder, ok := r.summary.Run.Modules[module]; ok {
			return path.Join(folder, file[len(module):])
		}
	}
	return ""
}

// place names a line at head. If head is a commit, it also leads there from a pull request.
func (r *Report) place(file string, line int) Cell {
	cell := Cell{Text: file + ":" + strconv.Itoa(line)}
	if origins := r.summary.Run.Origins; r.kind == record.KindBase && origins[0].Settings.Commit != "" && !origins[0].Settings.Dirty {
		cell.Blob = (&url.URL{Path: "../blob/" + origins[0].Settings.Commit + "/" + file, Fragment: "L" + strconv.Itoa(line)}).String()
	}
	return cell
}
