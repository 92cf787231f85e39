package stats

import (
	"slices"
	"strings"

	"example.com/hotpath/bench/internal/record"
)

// pairs judges each named pair on every table that has both of its variants.
func (c *Comparison) pairs() []Pair {
	var pairs []Pair
	for _, named := range c.Record.Pairs {
		pair := Pair{Pair: named}
		for i := range c.Tables {
			if speedup, verdict, ok := c.Tables[i].between(named.Before, named.After); ok {
				if i == c.Record.Headline() {
					pair.Headline = len(pair.Results)
				}
				pair.Results = append(pair.Results, PairResult{Table: i, Speedup: speedup, Verdict: verdict})
			}
		}
		if len(pair.Results) > 0 {
			pairs = append(pairs, pair)
		}
	}
	return pairs
}

// Flips returns the results in which the pair's other variant is the faster.
func (p *Pair) Flips() []PairResult {
	opposite := map[Verdict]Verdict{Faster: Slower, Slower: Faster}[p.Results[p.Headline].Verdict]
	return slices.DeleteFunc(slices.Clone(p.Results), func(r PairResult) bool { return r.Verdict != opposite })
}

// between returns the speed-up of one variant over another, if the table has both.
func (t *Table) between(before, after string) (speedup Interval, verdict Verdict, ok bool) {
	i, j := t.row(before), t.row(after)
	if i < 0 || j < 0 {
		return Interval{}, "", false
	}
	speedup, verdict = t.verdict(&t.Record.Series[i], &t.Record.Series[j], t.rowAlpha())
	return speedup, verdict, true
}

// kernelOf returns the comparison whose variants a whole program swaps in, or nil.
// It looks within the whole's package, where a name may have been qualified to tell
// it from a namesake elsewhere. It prefers the whole's own origin, but shards may part the two.
func (s *Summary) kernelOf(whole *record.Comparison) *Comparison {
	unqualified := func(name string) string { return name[strings.LastIndex(name, ".")+1:] }
	var found *Comparison
	for i := range s.Comparisons {
		c := s.Comparisons[i].Record
		merged := strings.Contains(c.Name, "@") // its name ends in a run's, and the merge has rewritten the link
		named := c.Name == whole.Kernel || !merged && unqualified(c.Name) == unqualified(whole.Kernel)
		if named && whole.Kernel != "" && c != whole && c.Package == whole.Package && (found == nil || c.Origin == whole.Origin) {
			found = &s.Comparisons[i]
		}
	}
	return found
}

// addWorth tells a kernel what its variants, and its pairs, do for a whole program.
func (c *Comparison) addWorth(whole *Comparison) {
	wholeTable := &whole.Tables[whole.Record.Headline()]
	workload := wholeTable.Record.Workload
	// The kernel's own speed-ups are from the same workload if it has that.
	at := slices.IndexFunc(c.Tables, func(t Table) bool {
		return t.Record.Workload == workload && t.Record.Procs == wholeTable.Record.Procs
	})
	if at < 0 {
		at = c.Record.Headline()
	}
	kernelTable := &c.Tables[at]
	worth := func(before, after string) *Worth {
		inKernel, _, kernelHasBoth := kernelTable.between(before, after)
		inWhole, verdict, wholeHasBoth := wholeTable.between(before, after)
		if !kernelHasBoth || !wholeHasBoth {
			return nil
		}
		return &Worth{Impl: after, Workload: workload, Kernel: inKernel, Whole: inWhole, Verdict: verdict}
	}
	for i, pair := range c.Pairs {
		if pair.Whole == nil {
			c.Pairs[i].Whole = worth(pair.Before, pair.After)
		}
	}
	baseline := wholeTable.Rows[0].Impl
	if kernelTable.Rows[0].Impl != baseline {
		return // speed-ups over different baselines cannot be set side by side
	}
	for _, row := range wholeTable.Rows[1:] {
		if w := worth(baseline, row.Impl); w != nil {
			c.Worth = append(c.Worth, *w)
		}
	}
}
