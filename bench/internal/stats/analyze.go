package stats

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/stat"

	"example.com/hotpath/bench/internal/record"
)

// Analyze works out all that a run's samples support.
func Analyze(run *record.Run) *Summary {
	s := &Summary{Run: run, Gate: decide(run), Warnings: slices.Concat(unmeasuredWarnings(run.Unmeasured), run.Warnings)}
	for i := range run.Comparisons {
		s.Comparisons = append(s.Comparisons, AnalyzeComparison(&run.Comparisons[i]))
	}
	for i, c := range s.Comparisons {
		if at := c.Record.Origin; at < len(run.Origins) && run.Origins[at].Settings.Kind == record.KindHistory {
			s.Comparisons[i].Steps = c.steps()
		}
		if kernel := s.kernelOf(c.Record); kernel != nil {
			s.Comparisons[i].Kernel = kernel.Record
			kernel.addWorth(&s.Comparisons[i])
		}
	}
	s.dropFewBuilds()
	return s
}

// AnalyzeComparison is Analyze for one comparison, and so leaves out its Worth.
func AnalyzeComparison(c *record.Comparison) Comparison {
	result := Comparison{Record: c}
	for i := range c.Tables {
		result.Tables = append(result.Tables, analyzeTable(c, &c.Tables[i]))
	}
	result.Scalings, result.Pairs = scalings(result.Tables), result.pairs()
	return result
}

func analyzeTable(c *record.Comparison, t *record.Table) Table {
	baseline := &t.Series[0]
	table := Table{Record: t, Builds: len(baseline.Builds)}
	for i := range t.Series {
		row := describe(c, &t.Series[i])
		if i > 0 {
			table.judge(&row, &t.Series[i])
			row.NsPerOp = table.Rows[0].NsPerOp / row.Speedup.Value // in the same state of the core
		}
		row.Throughput = t.Bytes / row.NsPerOp * 1e9
		row.Units = table.figures(&t.Series[i], row.Verdict)
		table.Rows = append(table.Rows, row)
	}
	if t.Control != nil {
		table.Control = new(controlOf(t).interval(table.rowAlpha()))
	}
	table.rank()
	table.findPlain()
	table.warn()
	return table
}

// NsPerOp returns the time that a variant's row will show, or 0 if it has no samples yet.
func NsPerOp(t *record.Table, impl string) float64 {
	i := slices.IndexFunc(t.Series, func(s record.Series) bool { return s.Impl == impl })
	if i < 0 || len(t.Series[i].Builds) == 0 {
		return 0
	}
	baseline, s := &t.Series[0], &t.Series[i]
	if i == 0 || len(s.Builds) != len(baseline.Builds) {
		return undisturbedMean(s, buildMeans(s))
	}
	return undisturbedMean(baseline, buildMeans(baseline)) / Speedup(t, baseline, s, alpha).Value
}

// rowAlpha shares alpha out among the table's speed-ups (Bonferroni).
func (t *Table) rowAlpha() float64 {
	return alpha / float64(max(1, len(t.Record.Series)-1))
}

func describe(c *record.Comparison, s *record.Series) Row {
	return Row{
		Impl:      s.Impl,
		Reference: slices.ContainsFunc(c.Variants, func(v record.Variant) bool { return v.Name == s.Impl && v.Reference }),
		NsPerOp:   undisturbedMean(s, buildMeans(s)),
		SameAs:    s.SameAs,
		Speedup:   exactly(1),
		Verdict:   Same,
	}
}

func (t *Table) judge(row *Row, s *record.Series) {
	r := compare(t.Record, &t.Record.Series[0], s)
	row.Speedup, row.Verdict = t.verdict(&t.Record.Series[0], s, t.rowAlpha())
	row.Spread = r.spread(len(s.Builds))
	if r.disturbed != nil {
		row.Disturbed = new(r.disturbed.interval(t.rowAlpha()))
	}
	switch {
	case row.Verdict != Unclear:
	case row.Speedup.Verdict() == Unclear:
		row.Settle = t.settleAdvice(s)
	case r.onlyDisturbed:
		row.Settle = "another program shared the core throughout, which could explain the difference: run it at a quieter time"
	case r.dependsOnState():
		row.Settle = "which is faster depends on whether another program shares the core"
	case checkAlone(t.Record, &t.Record.Series[0], s).contradicts:
		row.Settle = "runs of each variant alone contradict it: measure it again"
	default:
		row.Settle = "the difference is a rare cost, met too seldom to measure: use more builds (--builds)"
	}
}

// verdict compares any two of the table's series. Every claim that one variant
// beats another goes through it.
func (t *Table) verdict(base, variant *record.Series, alpha float64) (Interval, Verdict) {
	r, solo := compare(t.Record, base, variant), checkAlone(t.Record, base, variant)
	speedup := r.interval(alpha)
	if (r.dependsOnState() || r.onlyDisturbed) && speedup.Verdict() != Same || solo.contradicts && solo.interval(alpha).Verdict() != speedup.Verdict() || restsOnRareCost(t.Record, base, variant, speedup) {
		return speedup, Unclear
	}
	return speedup, speedup.Verdict()
}

// rivals returns the indexes of the rows that compete, the fastest first.
func (t *Table) rivals() []int {
	var rivals []int
	for i, row := range t.Rows {
		if !row.Reference && t.owner(i) == i {
			rivals = append(rivals, i)
		}
	}
	slices.SortStableFunc(rivals, func(a, b int) int { return cmp.Compare(t.Rows[a].NsPerOp, t.Rows[b].NsPerOp) })
	return rivals
}

// owner returns the row that competes for the code that row i runs: two names for
// one code are one rival. Where delegates go round in a circle, it is the first.
func (t *Table) owner(i int) int {
	var trail []int
	for !slices.Contains(trail, i) {
		trail = append(trail, i)
		next := t.row(t.Rows[i].SameAs)
		if t.Rows[i].SameAs == "" || next < 0 || t.Rows[next].Reference {
			return i
		}
		i = next
	}
	return slices.Min(trail[slices.Index(trail, i):])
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

// plainName is how a comparison marks its competent but unremarkable variant.
const plainName = "plain"

// findPlain finds the rival that keeps a large speed-up in proportion, since much
// of that may be the baseline's weakness.
func (t *Table) findPlain() {
	if t.RunnerUp == "" {
		return
	}
	rival := t.RunnerUp
	if i := t.row(plainName); i > 0 && slices.Contains(t.rivals()[1:], i) {
		rival = plainName
	}
	if baseline := t.Rows[0].Impl; rival != baseline && t.Leaders[0] != baseline {
		t.Plain = rival
		t.OverPlain, _, _ = t.between(rival, t.Leaders[0])
	}
}

// mean is zero for no values.
func mean(values []float64) float64 {
	if len(values) == 0 {
		return 0
	}
	return stat.Mean(values, nil)
}
