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
		Bisect:     s.Run.Bisect,
		Rows:       []row{},
		Tables:     []table{},
		Scaling:    []scaling{},
		Worth:      []worth{},
		Pairs:      []pair{},
		Unmeasured: list(s.Run.Unmeasured),
		Unaffected: list(s.Run.Unaffected),
		Uncovered:  list(s.Run.Uncovered),
		Warnings:   list(s.Warnings),
	}
	if len(s.Run.Origins) > 0 {
		file.Machine = s.Run.Origins[0].Machine
	}
	if s.Gate != nil {
		file.Gate = newGate(s.Gate)
	}
	for _, c := range s.Comparisons {
		file.add(c)
		if s.Run.Origins[c.Record.Origin].Settings.Kind == record.KindHistory {
			file.addUnitSteps(c)
		}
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
	for _, p := range c.Pairs {
		f.Pairs = append(f.Pairs, newPair(c.Record, p))
	}
	for _, s := range c.Steps {
		f.Steps = append(f.Steps, step{
			Comparison: c.Record.Name, Before: s.Before, After: s.After, result: newResult(&c.Record.Tables[s.Table], s.Speedup, s.Verdict),
		})
	}
	for _, w := range c.Worth {
		f.Worth = append(f.Worth, worth{
			Comparison: c.Record.Name, Impl: w.Impl, Workload: w.Workload,
			Kernel: newInterval(w.Kernel), Whole: newInterval(w.Whole), Verdict: w.Verdict,
		})
	}
}

// addUnitSteps adds the changes from one commit to the next in units other than time.
func (f *summaryFile) addUnitSteps(c stats.Comparison) {
	for _, t := range c.Tables {
		for i, row := range t.Rows[1:] {
			for _, u := range t.Between(t.Rows[i].Impl, row.Impl) {
				if u.Verdict == stats.Better || u.Verdict == stats.Worse {
					f.UnitSteps = append(f.UnitSteps, unitStep{
						Comparison: c.Record.Name, Workload: t.Record.Workload, Procs: t.Record.GOMAXPROCS(),
						Before: t.Rows[i].Impl, After: row.Impl, Unit: u.Unit, ratio: newRatio(u.Ratio), Verdict: u.Verdict,
					})
				}
			}
		}
	}
}

func newRow(c *record.Comparison, t stats.Table, r stats.Row) row {
	out := row{
		Comparison: c.Name, Workload: t.Record.Workload, Procs: t.Record.GOMAXPROCS(),
		Impl: r.Impl, SameAs: r.SameAs, Baseline: t.Rows[0].Impl, NsPerOp: number(r.NsPerOp),
		interval: newInterval(r.Speedup), Verdict: r.Verdict, Settle: r.Settle, Spread: number(r.Spread),
		Method: t.Record.Method, Checked: t.Record.Checked && !r.Reference, Reference: r.Reference,
		Throughput: number(r.Throughput), Metrics: map[record.Unit]number{}, Units: []figure{}, Origin: c.Origin,
	}
	if r.Disturbed != nil {
		out.Disturbed = new(newInterval(*r.Disturbed))
	}
	for _, f := range r.Units {
		out.Units = append(out.Units, figure{
			Unit: f.Unit, Value: number(f.Value), Better: f.Better, Declared: f.Declared, ratio: newRatio(f.Ratio), Verdict: f.Verdict,
		})
		switch f.Unit {
		case record.Time:
		case record.Bytes:
			out.BytesPerOp = number(f.Value)
		case record.Allocs:
			out.AllocsPerOp = number(f.Value)
		default:
			out.Metrics[f.Unit] = number(f.Value)
		}
	}
	return out
}

func newTable(c *record.Comparison, t stats.Table, headline bool) table {
	out := table{
		Comparison: c.Name, Package: c.Package, Kernel: c.Kernel, Workload: t.Record.Workload, Procs: t.Record.GOMAXPROCS(),
		Headline: headline, Origin: c.Origin, Method: t.Record.Method, Why: t.Record.Why, Checked: t.Record.Checked,
		Builds: t.Builds, Inputs: t.Record.Inputs, Rechecked: t.Record.Rechecked,
		Winner: t.Winner, Leaders: list(t.Leaders), RunnerUp: t.RunnerUp,
		Declined: list(t.Record.Declined), Warnings: list(t.Warnings),
	}
	if t.RunnerUp != "" {
		out.Lead = new(newInterval(t.Lead))
	}
	if t.Plain != "" {
		out.Plain, out.OverPlain = t.Plain, new(newInterval(t.OverPlain))
	}
	if t.Control != nil {
		out.Control = new(newInterval(*t.Control))
	}
	return out
}

func newScaling(c stats.Comparison, s stats.Scaling) scaling {
	out := scaling{Comparison: c.Record.Name, Sweep: s.Sweep, Procs: s.Procs, Growth: []growth{}, Crossovers: []crossover{}}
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

func newPair(c *record.Comparison, p stats.Pair) pair {
	headline := p.Results[p.Headline]
	out := pair{Comparison: c.Name, Pair: p.Pair, result: newResult(&c.Tables[headline.Table], headline.Speedup, headline.Verdict), Flips: []result{}}
	for _, flip := range p.Flips() {
		out.Flips = append(out.Flips, newResult(&c.Tables[flip.Table], flip.Speedup, flip.Verdict))
	}
	if w := p.Whole; w != nil {
		out.Whole = &result{Workload: w.Workload, interval: newInterval(w.Whole), Verdict: w.Verdict}
	}
	return out
}

func newResult(t *record.Table, speedup stats.Interval, verdict stats.Verdict) result {
	return result{Workload: t.Workload, Procs: t.GOMAXPROCS(), interval: newInterval(speedup), Verdict: verdict}
}

func newGate(g *stats.Gate) *gate {
	out := &gate{Decision: g.Decision, Strict: g.Strict, Limits: g.Limits, Unreported: g.Unreported, Rows: []gateRow{}}
	for _, r := range g.Rows {
		row := gateRow{Name: r.Name, Comparison: r.Comparison, Workload: r.Workload, Outcome: r.Outcome, Why: r.Why, Cause: r.Cause}
		if r.Table != nil {
			row.gateFigures = &gateFigures{Limit: r.Limit, Better: r.Better, Base: number(r.Base), Head: number(r.Head), ratio: newRatio(r.Ratio)}
		}
		out.Rows = append(out.Rows, row)
	}
	return out
}

func newRatio(i stats.Interval) ratio {
	return ratio{Ratio: number(i.Value), Low: number(i.Low), High: number(i.High)}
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
