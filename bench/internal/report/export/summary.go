// Package export writes a run's results for programs to read: summary.json, and
// bench.txt in the standard Go benchmark format.
package export

import (
	"encoding/json"
	"io"

	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/stats"
)

// summaryFormat rises only if a field of summary.json changes its meaning.
const summaryFormat = 1

// Summary writes summary.json, whose fields docs/files.md describes.
func Summary(w io.Writer, s *stats.Summary) error {
	file := summaryFile{
		Format:     summaryFormat,
		Confidence: stats.Confidence,
		Margin:     stats.Margin,
		Origins:    list(s.Run.Origins),
		Rows:       []row{},
		Tables:     []table{},
		Scaling:    []scaling{},
		Worth:      []worth{},
		Warnings:   list(s.Warnings),
	}
	if len(s.Run.Origins) > 0 {
		file.Machine = s.Run.Origins[0].Machine
	}
	for _, c := range s.Comparisons {
		file.add(c)
	}
	enc := json.NewEncoder(w)
	enc.SetIndent("", " ")
	return enc.Encode(file)
}

func (f *summaryFile) add(c stats.Comparison) {
	for i, t := range c.Tables {
		f.Tables = append(f.Tables, newTable(c.Record, t, i == c.Record.Headline()))
		for _, r := range t.Rows {
			f.Rows = append(f.Rows, newRow(c.Record, t, r))
		}
	}
	for _, s := range c.Scalings {
		f.Scaling = append(f.Scaling, newScaling(c, s))
	}
	for _, w := range c.Worth {
		f.Worth = append(f.Worth, worth{
			Comparison: c.Record.Name, Impl: w.Impl, Workload: w.Workload,
			Kernel: newInterval(w.Kernel), Whole: newInterval(w.Whole), Verdict: w.Verdict,
		})
	}
}

func newRow(c *record.Comparison, t stats.Table, r stats.Row) row {
	metrics := make(map[string]number, len(r.Metrics))
	for unit, value := range r.Metrics {
		metrics[unit] = number(value)
	}
	return row{
		Comparison: c.Name, Workload: t.Record.Workload, Impl: r.Impl, Baseline: t.Rows[0].Impl,
		NsPerOp: number(r.NsPerOp), BytesPerOp: number(r.BytesPerOp), AllocsPerOp: number(r.AllocsPerOp),
		interval: newInterval(r.Speedup), Verdict: r.Verdict, Settle: r.Settle, Spread: number(r.Spread),
		Method: t.Record.Method, Checked: t.Record.Checked && !r.Reference, Reference: r.Reference,
		Throughput: number(r.Throughput), Metrics: metrics, Origin: c.Origin,
	}
}

func newTable(c *record.Comparison, t stats.Table, headline bool) table {
	out := table{
		Comparison: c.Name, Package: c.Package, Kernel: c.Kernel, Workload: t.Record.Workload,
		Headline: headline, Origin: c.Origin, Method: t.Record.Method, Checked: t.Record.Checked,
		Builds: t.Builds, Inputs: t.Record.Inputs,
		Winner: t.Winner, Leaders: list(t.Leaders), RunnerUp: t.RunnerUp,
		Declined: list(t.Record.Declined), Warnings: list(t.Warnings),
	}
	if t.RunnerUp != "" {
		out.Lead = new(newInterval(t.Lead))
	}
	if t.Control != nil {
		out.Control = new(newInterval(*t.Control))
	}
	return out
}

func newScaling(c stats.Comparison, s stats.Scaling) scaling {
	out := scaling{Comparison: c.Record.Name, Sweep: s.Sweep, Growth: []growth{}, Crossovers: []crossover{}}
	for _, i := range s.Tables {
		out.Sizes = append(out.Sizes, c.Tables[i].Record.Size)
	}
	for _, g := range s.Growths {
		entry := growth{Impl: g.Impl, Withheld: g.Withheld}
		if g.Withheld == "" {
			entry.Exponent = new(number(g.Exponent))
		}
		out.Growth = append(out.Growth, entry)
	}
	for _, x := range s.Crossovers {
		out.Crossovers = append(out.Crossovers, crossover(x))
	}
	return out
}

func newInterval(i stats.Interval) interval {
	return interval{Speedup: number(i.Value), Low: number(i.Low), High: number(i.High)}
}

// list makes an empty slice [] in JSON, so that readers need no test for null.
func list[T any](items []T) []T {
	if items == nil {
		return []T{}
	}
	return items
}
