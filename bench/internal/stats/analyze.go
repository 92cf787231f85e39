package stats

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/stat"

	"example.com/hotpath/bench/internal/record"
)

// Analyze works out all that a run's samples support.
func Analyze(run *record.Run) *Summary {
	s := &Summary{Run: run, Warnings: slices.Clone(run.Warnings)}
	for i := range run.Comparisons {
		s.Comparisons = append(s.Comparisons, AnalyzeComparison(&run.Comparisons[i]))
	}
	for _, whole := range s.Comparisons {
		for i := range s.Comparisons {
			if kernel := &s.Comparisons[i]; kernel.Record.Name == whole.Record.Kernel {
				kernel.Worth = append(kernel.Worth, worth(kernel, &whole)...)
			}
		}
	}
	return s
}

// AnalyzeComparison is Analyze for one comparison, and so leaves out its Worth.
func AnalyzeComparison(c *record.Comparison) Comparison {
	result := Comparison{Record: c}
	for i := range c.Tables {
		result.Tables = append(result.Tables, analyzeTable(c, &c.Tables[i]))
	}
	result.Scalings = scalings(result.Tables)
	return result
}

func analyzeTable(c *record.Comparison, t *record.Table) Table {
	baseline := &t.Series[0]
	table := Table{Record: t, Builds: len(baseline.Builds)}
	for i := range t.Series {
		row := describe(c, t, &t.Series[i])
		if i > 0 {
			table.judge(&row, &t.Series[i])
		}
		table.Rows = append(table.Rows, row)
	}
	if t.Control != nil {
		control := Speedup(t, baseline, t.Control, table.rowAlpha())
		table.Control = &control
	}
	table.rank()
	table.warn()
	return table
}

// rowAlpha shares alpha out among the table's speed-ups (Bonferroni).
func (t *Table) rowAlpha() float64 {
	return alpha / float64(max(1, len(t.Record.Series)-1))
}

func describe(c *record.Comparison, t *record.Table, s *record.Series) Row {
	row := Row{
		Impl:        s.Impl,
		Reference:   slices.ContainsFunc(c.Variants, func(v record.Variant) bool { return v.Name == s.Impl && v.Reference }),
		NsPerOp:     stat.Mean(buildMeans(s), nil),
		BytesPerOp:  s.BytesPerOp,
		AllocsPerOp: s.AllocsPerOp,
		Metrics:     s.Metrics,
		Speedup:     Interval{Value: 1, Low: 1, High: 1},
		Verdict:     Same,
	}
	row.Throughput = t.Bytes / row.NsPerOp * 1e9
	return row
}

func (t *Table) judge(row *Row, s *record.Series) {
	r := compare(t.Record, &t.Record.Series[0], s)
	row.Speedup, row.Verdict = t.verdict(&t.Record.Series[0], s, t.rowAlpha())
	row.Spread = r.spread(len(s.Builds))
	switch {
	case row.Verdict != Unclear:
	case row.Speedup.Verdict() != Unclear:
		row.Settle = "the difference is a rare cost, met too seldom to measure: use more builds (--builds)"
	default:
		row.Settle = settleAdvice(r, t.Builds, t.rowAlpha(), t.Record.Method != record.Unpaired)
	}
}

// verdict compares any two of the table's series. Every claim that one variant
// beats another goes through it.
func (t *Table) verdict(base, variant *record.Series, alpha float64) (Interval, Verdict) {
	speedup := Speedup(t.Record, base, variant, alpha)
	if restsOnRareCost(t.Record, base, variant, speedup) {
		return speedup, Unclear
	}
	return speedup, speedup.Verdict()
}

// rivals returns the indexes of the rows that compete, the fastest first.
func (t *Table) rivals() []int {
	var rivals []int
	for i, row := range t.Rows {
		if !row.Reference {
			rivals = append(rivals, i)
		}
	}
	slices.SortStableFunc(rivals, func(a, b int) int { return cmp.Compare(t.Rows[a].NsPerOp, t.Rows[b].NsPerOp) })
	return rivals
}

func (t *Table) rank() {
	rivals := t.rivals()
	if len(rivals) == 0 {
		return
	}
	fastest := &t.Record.Series[rivals[0]]
	t.Leaders = []string{fastest.Impl}
	for place, i := range rivals[1:] {
		rival := &t.Record.Series[i]
		lead, verdict := t.verdict(rival, fastest, t.rowAlpha())
		if place == 0 {
			t.RunnerUp, t.Lead = rival.Impl, lead
		}
		if verdict != Faster {
			t.Leaders = append(t.Leaders, rival.Impl)
		}
	}
	if len(rivals) > 1 && len(t.Leaders) == 1 {
		t.Winner = fastest.Impl
	}
}

// row returns the index of a variant's row, or -1 if it declined.
func (t *Table) row(impl string) int {
	return slices.IndexFunc(t.Rows, func(r Row) bool { return r.Impl == impl })
}

// worth pairs the whole program's speed-ups with the kernel's own, on the same
// workload if the kernel has it.
func worth(kernel, whole *Comparison) []Worth {
	wholeTable := &whole.Tables[whole.Record.Headline()]
	workload := wholeTable.Record.Workload
	at := slices.IndexFunc(kernel.Tables, func(t Table) bool { return t.Record.Workload == workload })
	if at < 0 {
		at = kernel.Record.Headline()
	}
	kernelTable := &kernel.Tables[at]
	if kernelTable.Rows[0].Impl != wholeTable.Rows[0].Impl {
		return nil // speed-ups over different baselines cannot be set side by side
	}
	var worths []Worth
	for _, row := range wholeTable.Rows[1:] {
		if i := kernelTable.row(row.Impl); i >= 0 {
			worths = append(worths, Worth{
				Impl: row.Impl, Workload: workload,
				Kernel: kernelTable.Rows[i].Speedup, Whole: row.Speedup, Verdict: row.Verdict,
			})
		}
	}
	return worths
}
