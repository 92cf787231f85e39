package stats

import (
	"slices"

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
// A name is unique only within a package, so the link never leaves one. It does
// cross origins where it must: shards may part a kernel from its whole.
func (s *Summary) kernelOf(whole *record.Comparison) *Comparison {
	var found *Comparison
	for i := range s.Comparisons {
		c := s.Comparisons[i].Record
		if c != whole && c.Name == whole.Kernel && c.Package == whole.Package && (found == nil || c.Origin == whole.Origin) {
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
