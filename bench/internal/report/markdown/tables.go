package markdown

import (
	"slices"
	"strconv"
	"strings"

	"example.com/hotpath/bench/internal/record/figure"
	"example.com/hotpath/bench/internal/report/view"
)

func (d *document) smallPrint(method string, notes []string) {
	d.block("<sub>" + text(method) + "</sub>")
	d.list(texts(notes...))
}

func (d *document) full(t *view.Table) {
	rows := [][]markup{texts(t.Workload(), "Time/op", "Speed-up", view.Confidence()+" interval", "Verdict", "Memory/op", "Allocs/op", "Throughput")}
	for _, r := range t.Rows {
		row := texts(r.Variant.Label(), r.Time(), r.Ratio(), r.Bounds(), r.Standing(), r.Memory(), r.Allocs(), r.Rate())
		if r.Winner {
			row[0] = strong(r.Impl)
		}
		rows = append(rows, row)
	}
	d.table("lrrrlrrr", rows)
	d.smallPrint(t.Method()+"; "+t.Steadiness(), t.Notes())
}

func (d *document) listed(tables view.Group) {
	variants := tables.Variants()
	headings := []string{"Benchmark", "Time/op", ""}
	if len(variants) > 1 {
		headings = []string{"Benchmark", variants[0].Name, variants[1].Name}
	}
	rows := [][]markup{texts(append(headings, "Speed-up", view.Confidence()+" interval", "Verdict", "Memory/op", "Allocs/op", "Throughput", "Noise", "Spread")...)}
	for _, t := range tables {
		times, last := append(t.Times(), ""), t.Last()
		rows = append(rows, texts(tables.Name(t), times[0], times[1], last.Ratio(), last.Bounds(), t.Change(),
			t.Memory(), t.Allocs(), last.Rate(), t.Noise(), t.Spread()))
	}
	d.table("lrrrrlrrrrr", rows)
	d.smallPrint(tables.Method(), tables.Notes())
}

func (d *document) sweep(s *view.Sweep) {
	headings, noise, spread := texts(s.Title()), texts("noise"), texts("spread")
	for _, t := range s.Group {
		headings = append(headings, text(strconv.Itoa(t.Record.Size)))
		noise, spread = append(noise, text(t.Noise())), append(spread, text(t.Spread()))
	}
	rows := [][]markup{append(headings, "Growth")}
	for _, v := range s.Variants() {
		row := texts(v.Title())
		for _, t := range s.Group {
			switch r := t.Row(v.Name); {
			case r == nil:
				row = append(row, figure.None)
			case r.Winner:
				row = append(row, strong(r.Brief()))
			default:
				row = append(row, text(r.Brief()))
			}
		}
		rows = append(rows, append(row, text(s.Growth(v.Name))))
	}
	d.table("l"+strings.Repeat("r", len(s.Group)+1), append(rows, append(noise, ""), append(spread, "")))
	d.smallPrint(s.Method()+". "+view.BriefKey+", and a winner is bold.", slices.Concat(s.Crossings(), s.Notes(), s.Withheld()))
}

func (d *document) whole(kernel, whole *view.Section) {
	d.block("**Worth to the whole program.** " + text(whole.About))
	if whole.Origin != kernel.Origin {
		d.origin(whole.Origin)
	}
	for _, t := range whole.Tables {
		rows := [][]markup{texts(t.Title(), "Time/op", "Kernel alone", "Whole", view.Confidence()+" interval", "Verdict")}
		for _, r := range t.Rows {
			rows = append(rows, texts(r.Impl, r.Time(), kernel.Alone(t, r), r.Ratio(), r.Bounds(), r.Standing()))
		}
		d.table("lrrrrl", rows)
		d.smallPrint(t.Method()+"; "+t.Steadiness(), t.Notes())
	}
}
