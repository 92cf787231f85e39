package stats

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
)

func scalings(tables []Table) []Scaling {
	var all []Scaling
	for i, t := range tables {
		if t.Record.Size == 0 {
			continue
		}
		at := slices.IndexFunc(all, func(s Scaling) bool { return s.Sweep == t.Record.Sweep && s.Procs == t.Record.Procs })
		if at < 0 {
			at, all = len(all), append(all, Scaling{Sweep: t.Record.Sweep, Procs: t.Record.Procs})
		}
		all[at].Tables = append(all[at].Tables, i)
	}
	all = slices.DeleteFunc(all, func(s Scaling) bool { return len(s.Tables) < 2 })
	for i := range all {
		s := &all[i]
		slices.SortStableFunc(s.Tables, func(a, b int) int { return cmp.Compare(tables[a].Record.Size, tables[b].Record.Size) })
		sweep := make([]*Table, len(s.Tables))
		for j, at := range s.Tables {
			sweep[j] = &tables[at]
		}
		for _, impl := range implsOf(sweep) {
			s.Growths = append(s.Growths, growth(sweep, impl))
		}
		s.Crossovers = crossovers(sweep)
	}
	return all
}

func implsOf(sweep []*Table) []string {
	var impls []string
	for _, t := range sweep {
		for _, row := range t.Rows {
			if !slices.Contains(impls, row.Impl) {
				impls = append(impls, row.Impl)
			}
		}
	}
	return impls
}

// maxMisfit is how far, as a factor, a time may lie from the fitted power law.
const maxMisfit = 1.25

// growth fits a straight line to a variant's curve on log-log axes.
func growth(sweep []*Table, impl string) Growth {
	var sizes []int
	var logSizes, logTimes []float64
	for _, t := range sweep {
		if i := t.row(impl); i >= 0 {
			sizes = append(sizes, t.Record.Size)
			logSizes = append(logSizes, math.Log(float64(t.Record.Size)))
			logTimes = append(logTimes, math.Log(t.Rows[i].NsPerOp))
		}
	}
	if len(sizes) < 3 || sizes[0] == sizes[len(sizes)-1] {
		return Growth{Impl: impl, Withheld: "it takes three sizes to test a fit"}
	}
	intercept, slope := stat.LinearRegression(logSizes, logTimes, nil, false)
	worst, misfit := 0, 0.0
	for i := range sizes {
		if off := math.Abs(logTimes[i] - intercept - slope*logSizes[i]); off > misfit {
			worst, misfit = i, off
		}
	}
	if misfit > math.Log(maxMisfit) {
		return Growth{Impl: impl, Withheld: fmt.Sprintf(
			"the curve bends, as at a cache cliff or under a fixed cost: a power law is %.1f times off at size %d", math.Exp(misfit), sizes[worst])}
	}
	return Growth{Impl: impl, Exponent: slope}
}

// crossovers finds where the variants that matter change places: those that are
// the fastest at some size, and the baseline. Each end of a crossover is a
// verdict of its own, at a level shared among all the pairs and sizes tried.
func crossovers(sweep []*Table) []Crossover {
	contenders := []string{sweep[0].Rows[0].Impl}
	for _, t := range sweep {
		if len(t.Leaders) > 0 && !slices.Contains(contenders, t.Leaders[0]) {
			contenders = append(contenders, t.Leaders[0])
		}
	}
	// The contenders were picked by their results, so every pair counts as tried.
	n := len(implsOf(sweep))
	level := alpha / float64(max(1, n*(n-1)/2)*len(sweep))

	var found []Crossover
	for i, a := range contenders {
		for _, b := range contenders[i+1:] {
			found = append(found, crossings(sweep, a, b, level)...)
		}
	}
	slices.SortStableFunc(found, func(a, b Crossover) int { return cmp.Compare(a.From, b.From) })
	return found
}

func crossings(sweep []*Table, a, b string, level float64) []Crossover {
	var found []Crossover
	leader, ledAt := "", 0
	for _, t := range sweep {
		rowA, rowB := t.row(a), t.row(b)
		if rowA < 0 || rowB < 0 {
			continue
		}
		_, verdict := t.verdict(&t.Record.Series[rowA], &t.Record.Series[rowB], level)
		winner := map[Verdict]string{Faster: b, Slower: a}[verdict]
		if winner == "" {
			continue
		}
		if leader != "" && leader != winner {
			found = append(found, Crossover{Before: leader, After: winner, UpTo: ledAt, From: t.Record.Size})
		}
		leader, ledAt = winner, t.Record.Size
	}
	return found
}
