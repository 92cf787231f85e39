package stats

import (
	"fmt"
	"math"

	"example.com/hotpath/bench/internal/record"
)

// Solo runs contradict a speed-up if they differ from it beyond chance, and by
// enough to matter: a third of the difference, within these bounds.
const (
	leastBias = 0.01
	mostBias  = 0.05
)

// A soloCheck is what solo runs make of a speed-up that was measured by interleaving. Only older runs have them.
type soloCheck struct {
	ratio       // theirs
	contradicts bool
}

// checkAlone sets the solo runs of two series beside their samples from the same builds.
func checkAlone(t *record.Table, base, variant *record.Series) soloCheck {
	builds := min(len(base.Solo), len(variant.Solo))
	if builds == 0 {
		return soloCheck{}
	}
	soloMeans := func(s *record.Series) []float64 {
		means := make([]float64, builds)
		for i := range means {
			means[i] = meanTime(s.Solo[i])
		}
		return means
	}
	together, alone := logRatio(buildMeans(base)[:builds], buildMeans(variant)[:builds]), logRatio(soloMeans(base), soloMeans(variant))
	bias := jackknife(builds, func(without int) float64 { return together(without) - alone(without) })
	matters := min(mostBias, max(leastBias, math.Abs(together(-1))/3))
	return soloCheck{
		ratio:       jackknife(builds, alone),
		contradicts: math.Abs(bias.log) > max(matters, bias.halfWidth(alpha/float64(max(1, len(t.Series)-1)))),
	}
}

// Contradicted reports whether solo runs contradict any speed-up of a table.
func Contradicted(t *record.Table) bool {
	for i := range t.Series[1:] {
		if checkAlone(t, &t.Series[0], &t.Series[i+1]).contradicts {
			return true
		}
	}
	return false
}

func (t *Table) warnOfSolo() {
	for i, row := range t.Rows[1:] {
		if solo := checkAlone(t.Record, &t.Record.Series[0], &t.Record.Series[i+1]); solo.contradicts {
			t.addWarning(record.Contradicted, row.Impl,
				fmt.Sprintf("running alone, its speed-up is %.3g and not %.3g", math.Exp(solo.log), row.Speedup.Value),
				"measure it again")
		}
	}
}
