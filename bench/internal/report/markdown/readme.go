package markdown

import (
	"strings"

	"example.com/hotpath/bench/internal/report/chart"
	"example.com/hotpath/bench/internal/report/view"
)

// Headlines returns the few results that a README shows: the pairs, the fastest
// whole programs, and one chart. root leads from there to the run's results folder.
func Headlines(r *view.Report, root string) string {
	d := newDocument(root + "/")
	d.block(text(r.Opening(view.OneScreen)[0].Gist)) // names the workload, and explains the columns
	for _, g := range []view.Grid{r.Pairs().Grid(), r.Programs()} {
		if len(g.Rows) > 0 {
			d.grid(g)
		}
	}
	if c := chart.Headlines(r.Headlines()); c != nil {
		d.block("!" + d.chart(c))
	}
	d.block(text("Measured on "+r.Origins[0].Machine+".") + " The [full report](" + markup(d.root) + "report.md) has every table.")
	return strings.TrimSpace(d.String())
}
